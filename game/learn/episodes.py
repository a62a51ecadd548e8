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
        dice, row_of, slip = world.dice, world.row_of, world.slip
        successor, pays, tries = world.successor, world.reward, mind.tries
        n_actions, end, forced, fuel = run.n_actions, run.n_states, run.forced_action, run.fuel
        roll = run.steps % DICE_BLOCK * DICE_A_STEP
        last_roll = roll + (run.stop_step - run.steps) * DICE_A_STEP
        while fuel > 0:
            if run.walking_back:
                walk_back(mind, run)
                run.walking_back = run.trail_length > 0
                fuel -= 1
                continue
            if roll >= last_roll or run.episodes >= run.stop_episode:
                break
            state = run.state
            row = row_of[state]
            if forced != NONE:
                action = forced
            elif run.scouting:
                action = scout(mind, run, row, dice[roll])
            elif choose is None:
                action = pick(run, mind.q, row * n_actions, mind.value[row], dice[roll])
            else:
                action = choose(world, mind, run, state, dice[roll])
            heading = run.heading = veer(action, slip[state], dice[roll + 1])
            if run.reporting:
                note_move(state, action, heading, run.explored)
            move = state * n_actions + heading
            next_state, reward, die = successor[move], pays[move], dice[roll + 2]
            if reward == 0.0 and next_state != end:
                run.discount = run.free_step_discount

            tries[row * n_actions + action] += 1
            fuel -= learn(mind, run, row, action, reward, row_of[next_state], die)
            if run.scouting:
                learn_novelty(mind, run, row, action, row_of[next_state])
            run.state = next_state
            run.score += reward
            run.steps += 1
            run.moves += 1
            roll += DICE_A_STEP
            if next_state == end or run.moves >= run.step_limit:
                _next_episode(world, run, move, die)
            if reward > run.best_reward:
                run.best_reward = reward
                break  # So that the trainer can raise its hopes.
        run.fuel = fuel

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
