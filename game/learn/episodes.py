"""The loop that every agent who walks the level shares: choose, move, learn, start again."""

from collections.abc import Callable

from game.learn.choosing import pick
from game.learn.memory import DICE_A_STEP, DICE_BLOCK, NONE, Mind, Run, World
from game.learn.reports import note_move
from game.learn.scouting import learn_novelty, plan_scouting, scout
from game.world.table import Event, veer

Loop = Callable[[World, Mind, Run], None]
Choose = Callable[[World, Mind, Run, int, float], int]
# From (row, action, reward, next row, a die), gives the work done, counted in updates.
Learn = Callable[[Mind, Run, int, int, float, int, float], int]
WalkBack = Callable[[Mind, Run], None]

_EXIT = int(Event.EXIT)


def remember(mind: Mind, run: Run, row: int, action: int, reward: float, next_row: int) -> None:
    """Keeps a move for the walk back, which begins early if the trail is full."""
    mind.trail_pair[run.trail_length] = row * run.n_actions + action
    mind.trail_number[run.trail_length] = reward
    run.trail_length += 1
    run.later_row = next_row
    # A cut-off is not an ending: what was still to come is estimated.
    run.later_return = mind.value[next_row]
    run.walking_back = run.trail_length == len(mind.trail_pair)


def _forget_trail(mind: Mind, run: Run) -> None:
    run.trail_length = 0


def episode_loop(
    learn: Learn, choose: Choose | None = None, walk_back: WalkBack = _forget_trail
) -> Loop:
    """With no `choose` it picks by Q. `walk_back` takes moves off the trail after an episode."""

    def loop(world: World, mind: Mind, run: Run) -> None:
        while run.fuel > 0:
            if run.walking_back:
                walk_back(mind, run)
                run.walking_back = run.trail_length > 0
                run.fuel -= 1
            elif run.steps >= run.stop_step or run.episodes >= run.stop_episode:
                break
            elif walk(world, mind, run):
                break  # So that the trainer can raise its hopes.

    def walk(world: World, mind: Mind, run: Run) -> bool:
        """To the end of the episode at most. Says whether it stopped at a best reward yet."""
        dice, row_of, slip, successor = world.dice, world.row_of, world.slip, world.successor
        pays, q, value, tries = world.reward, mind.q, mind.value, mind.tries
        n_actions, end, forced, fuel = run.n_actions, run.n_states, run.forced_action, run.fuel
        scouting, reporting, best_reward = run.scouting, run.reporting, run.best_reward
        state, score = run.state, run.score
        row = row_of[state]
        first = run.steps % DICE_BLOCK * DICE_A_STEP
        # At least one, as an edit may have lowered the limit below the moves already made.
        most = max(min(run.stop_step - run.steps, run.step_limit - run.moves), 1)
        for roll in range(first, first + most * DICE_A_STEP, DICE_A_STEP):
            if forced != NONE:
                action = forced
            elif scouting:
                action = scout(mind, run, row, dice[roll])
            elif choose is None:
                action = pick(run, q, row * n_actions, value[row], dice[roll])
            else:
                action = choose(world, mind, run, state, dice[roll])
            heading = run.heading = veer(action, slip[state], dice[roll + 1])
            if reporting:
                note_move(state, action, heading, run.explored)
            move = state * n_actions + heading
            state, reward = successor[move], pays[move]
            if reward == 0.0 and state != end:
                run.discount = run.free_step_discount

            next_row = row_of[state]
            tries[row * n_actions + action] += 1
            fuel -= learn(mind, run, row, action, reward, next_row, dice[roll + 2])
            if scouting:
                learn_novelty(mind, run, row, action, next_row)
            row = next_row
            score += reward
            if state == end or fuel <= 0 or reward > best_reward or run.walking_back:
                break
        made = (roll - first) // DICE_A_STEP + 1
        run.state, run.score, run.fuel = state, score, fuel
        run.steps += made
        run.moves += made
        if state == end or run.moves >= run.step_limit:
            _next_episode(world, run, move, dice[roll + 2])
        run.best_reward = max(reward, best_reward)
        return bool(reward > best_reward)

    return loop


def _next_episode(world: World, run: Run, last_move: int, die: float) -> None:
    if world.events[last_move] & _EXIT:
        run.exits += 1
    elif run.state == run.n_states:
        run.falls += 1
    point = (run.episodes - run.curve_start) // run.curve_width
    world.curve_score[point] += run.score
    world.curve_steps[point] = run.steps
    run.episodes += 1
    run.exploration *= run.decay / (1 + run.cooling * run.moves * run.exploration)
    run.exploration = max(run.exploration, run.least_exploration)
    if run.scouting_share:
        plan_scouting(run)
    # By the die's last digits, as the rule has used its first.
    run.state = world.starts[int(die * 2**40) % len(world.starts)]
    run.last_score, run.score, run.moves = run.score, 0.0, 0
    run.next_action = NONE
    run.walking_back = run.trail_length > 0
