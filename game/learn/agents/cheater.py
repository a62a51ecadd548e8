"""Asynchronous value iteration: teleport to a random state and apply one Bellman update.

Only states that the hero can stand in are drawn, so a hole is never updated and stays worth 0.
"""

import math

from game.learn.agent import PLANNER_OPTIONS, Agent
from game.learn.lookahead import look_ahead
from game.learn.memory import DICE_A_STEP, DICE_BLOCK, NONE, Mind, Run, World
from game.learn.updating import BACKUP, towards


def loop(world: World, mind: Mind, run: Run) -> None:
    while run.fuel > 0 and run.steps < run.stop_step and run.episodes < run.stop_episode:
        state = int(world.dice[run.steps % DICE_BLOCK * DICE_A_STEP] * run.n_states)
        best, best_reward, best_ahead = -math.inf, 0.0, 0.0
        for action in range(run.n_actions):
            reward, ahead = look_ahead(world, run, mind.value, state, action)
            if reward + run.discount * ahead > best:
                best, best_reward, best_ahead = reward + run.discount * ahead, reward, ahead
        old = mind.value[state]
        mind.value[state] = towards(
            run, BACKUP, state, NONE, NONE, old, best_reward, best_ahead, 1.0
        )
        mind.updates[state] += 1

        run.state = state
        run.steps += 1
        run.fuel -= 1
        # As many backups as there are states count as one sweep.
        run.moves = (run.moves + 1) % run.n_states
        if run.moves == 0:
            run.episodes += 1


AGENT = Agent(
    name="cheater",
    title="Cheater",
    summary="Reads the rules and teleports about, so that values spread out from the goal.",
    rule="V(s) = max over a of (mean of r + discount * V(s')), at a random s",
    loop=loop,
    keeps="V",
    reads_rules=True,
    planner=True,
    options=PLANNER_OPTIONS,
    least_steps=50_000,
)
