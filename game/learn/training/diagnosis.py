"""Why learning is going badly, in one sentence that says what to try.

Nothing is guessed from the curve. Each cause rests on what the solver's policy does, what the
agent's greedy policy does, or what the agent has counted.
"""

from typing import Literal, NamedTuple

import numpy as np

from game.learn.agents.registry import in_effect
from game.learn.exact.evaluation import states_visited, with_rules
from game.learn.exact.problems import Topic, learning_problems
from game.learn.exact.verdict import Verdict, best_outcome, remembered
from game.learn.settings import Settings
from game.learn.solver import Solution, Unsolved, solve
from game.learn.training.brain import Brain
from game.learn.training.feature_brain import FeatureBrain
from game.learn.training.sampling import SampledVerdict
from game.world.level import LevelError

Trouble = Literal[
    "level", "discount", "blind", "no-exit", "stopped-exploring", "short", "overshoot", "features"
]

# Patience before speaking, in steps for each (state, action).
_FIRST_LOOK, _FAIR_TRY, _LONG_SEARCH = 2, 20, 500
_FIRST_LOOK_AT_WEIGHTS = 1_000  # In steps.
_RUNAWAY = 1e15  # No level's rewards add up to this.
# A move is neglected if it has had this share of many visits, and has this chance of another.
_MANY_VISITS, _NEGLECTED_SHARE, _NEGLECTED_CHANCE = 50, 0.05, 0.002
_DISCOUNTS_TO_SUGGEST = (0.99, 0.999, 0.9999)
# The level's faults that can keep an agent from learning, and those that it learns to exploit.
_OBSTACLES: tuple[Topic, ...] = ("idle", "limit")
_BAD_BARGAINS: tuple[Topic, ...] = ("loop", "hole", "ice")


class Diagnosis(NamedTuple):
    cause: Trouble
    sentence: str


_ONLY_RANDOM = Diagnosis("short", "It only moves at random: choose an agent that learns.")
_TOO_LITTLE = Diagnosis("short", "It has trained too little: give it longer.")


def diagnose(
    brain: Brain,
    solution: Solution | Unsolved,
    verdict: Verdict | SampledVerdict,
    *,
    is_over: bool = False,
) -> Diagnosis | None:
    """None while all is well, or it is too soon to say. Once training `is_over`, it never is.

    The first call for a solution, or for a discount, may solve the level again. After that, a
    run that is still exploring with default settings costs next to nothing.
    """
    if isinstance(brain, FeatureBrain):
        return _with_no_table(brain, solution, verdict, is_over)
    assert isinstance(solution, Solution)
    if not (is_over or _has_had(brain, _FIRST_LOOK)):
        return None
    obstacle, bargain = (_level_fault(solution, each) for each in (_OBSTACLES, _BAD_BARGAINS))
    if obstacle or verdict.learned:
        return obstacle or bargain
    if brain.agent.keeps == "nothing":
        return _ONLY_RANDOM if is_over else None
    for find in (_wrong_discount, _blindness, _no_exit, _neglect):
        if found := find(brain, solution):
            return found
    return _shortfall(brain) if is_over else bargain


def prepare_diagnosis(solution: Solution) -> None:
    """Does the work of the first verdict and `diagnose` now, as behind a loading screen."""
    learning_problems(solution)
    _teaches(solution, solution.table.level.discount)


def _with_no_table(
    brain: FeatureBrain,
    solution: Solution | Unsolved,
    verdict: Verdict | SampledVerdict,
    is_over: bool,
) -> Diagnosis | None:
    if brain.agent.keeps == "nothing":
        return _ONLY_RANDOM if is_over else None
    if not (abs(brain.action_values(int(brain.world.starts[0]))) < _RUNAWAY).all():
        sentence = "Each step overshoots, so its weights have run away: lower α, and start again."
        return Diagnosis("overshoot", sentence)
    if not (is_over or brain.progress.steps >= _FIRST_LOOK_AT_WEIGHTS):
        return None
    if isinstance(solution, Solution) and isinstance(verdict, Verdict):
        return _short_of_best(brain, solution, verdict, is_over)
    return _seldom_exits(brain, verdict) if is_over else None


def _short_of_best(
    brain: FeatureBrain, solution: Solution, verdict: Verdict, is_over: bool
) -> Diagnosis | None:
    obstacle, bargain = (_level_fault(solution, each) for each in (_OBSTACLES, _BAD_BARGAINS))
    if obstacle or verdict.learned:
        return obstacle or bargain
    use_table = "a table can, so choose Q-learning"
    if brain.world.level.mess_every and _needed_besides_position(solution) == "the timer":
        fault = "Its features cannot see the timer, which the best move depends on"
        return Diagnosis("blind", f"{fault}: {use_table}.")
    if (found := _wrong_discount(brain, solution)) or not is_over:
        return found or bargain
    fault = "Its features may not tell the best moves from the rest"
    return _untried_remedy(brain) or Diagnosis("features", f"{fault}: {use_table}.")


def _seldom_exits(brain: FeatureBrain, verdict: Verdict | SampledVerdict) -> Diagnosis | None:
    """With no best play to hold it against, only this is plainly going badly."""
    if brain.world.level.is_shift or verdict.outcome.exit_rate >= 0.5:
        return None
    fix = "make the way there safer, or allow more moves"
    if brain.agent.own:
        fix = "check its learn(), or change alpha and epsilon"
    sentence = f"Most of its sampled runs miss the exit: {fix}."
    return _untried_remedy(brain) or Diagnosis("no-exit", sentence)


def _untried_remedy(brain: FeatureBrain) -> Diagnosis | None:
    if brain.came_from and not brain.arrays["tries"].any():
        return Diagnosis("short", "Its weights come from another level: train it on this one.")
    if brain.progress.steps < brain.agent.default_steps(brain.world):
        return _TOO_LITTLE
    if brain.agent.own or in_effect(brain.settings) == Settings(brain.settings.agent):
        return None
    return Diagnosis("short", "It falls short as it is: start again with every setting on auto.")


def _level_fault(solution: Solution, topics: tuple[Topic, ...]) -> Diagnosis | None:
    """In the words of the level's warning."""
    for problem in learning_problems(solution):
        if problem.topic in topics:
            return Diagnosis("level", f"On this level {problem.message.replace(';', ':')}.")
    return None


def _wrong_discount(brain: Brain, solution: Solution) -> Diagnosis | None:
    """Even a perfect learner would fall short with this discount."""
    discount, levels = brain.progress.discount, solution.table.level.discount
    if _teaches(solution, discount):
        return None
    better = next((d for d in (levels, *_DISCOUNTS_TO_SUGGEST) if _teaches(solution, d)), None)
    if better is None:
        return None
    if discount < better:
        fault = "hides the rewards that are further off"
    else:
        fault = "leaves it in no hurry" if discount == 1 else "looks further than the level does"
    return Diagnosis("discount", f"A discount of {discount:g} {fault}: set it to {better:g}.")


def _blindness(brain: Brain, solution: Solution) -> Diagnosis | None:
    if not (in_effect(brain.settings).position_only and _has_had(brain, _FAIR_TRY)):
        return None
    if not (unseen := _needed_besides_position(solution)):
        return None
    fix = "turn off “position only”"
    return Diagnosis("blind", f"It cannot see {unseen}, which the best move depends on: {fix}.")


def _no_exit(brain: Brain, solution: Solution) -> Diagnosis | None:
    table, progress = brain.table, brain.progress
    if progress.exits or brain.agent.planner or table.level.is_shift:
        return None
    if not _has_had(brain, _LONG_SEARCH) and progress.steps < brain.agent.default_steps(table) / 2:
        return None
    if best_outcome(solution).exit_rate < 0.5:
        return None
    return Diagnosis("no-exit", f"It has never reached the exit: {_next_try(brain)}.")


def _neglect(brain: Brain, solution: Solution) -> Diagnosis | None:
    """On its own route there is a better move, which it hardly tried and now never will."""
    given, table = in_effect(brain.settings), brain.table
    softmax = given.selection == "softmax"
    explores = not softmax and brain.progress.exploration / table.n_actions > _NEGLECTED_CHANCE
    if explores or brain.agent.planner or brain.agent.own:
        return None
    states = states_visited(table, brain.greedy())
    better, visits = solution.optimal[states], brain.visits(states)
    neglected = (
        (visits >= _MANY_VISITS)
        & (np.where(better, brain.tries(states), 0).max(axis=1) <= _NEGLECTED_SHARE * visits)
        & (np.where(better, brain.chances(states), 0).max(axis=1) <= _NEGLECTED_CHANCE)
    )
    if not neglected.any():
        return None
    fix = f"raise {'the temperature' if softmax else 'epsilon'}"
    if given.selection == "greedy":
        fix = "let it choose epsilon-greedy, with a high epsilon"
    elif given.decay is not None and given.decay < 1:
        fix += ", and let it decay more slowly"
    return Diagnosis("stopped-exploring", f"It stopped exploring too soon: {fix}.")


def _shortfall(brain: Brain) -> Diagnosis:
    """What to try when no cause stands out."""
    if brain.progress.steps < brain.agent.default_steps(brain.table) or brain.agent.planner:
        return _TOO_LITTLE
    fault = "A whole run has left it short of the best"
    if brain.agent.own:
        # We cannot tell a sound on-policy learner from a faulty one.
        reason = "SARSA rightly does, to be safe as it explores. Otherwise, check learn()"
        return Diagnosis("short", f"It ends short of the best. {reason}.")
    if brain.agent.on_policy and brain.progress.exploration:
        fault = "It allows for its own exploring, so it ends short of the best"
    if in_effect(brain.settings).alpha and brain.table.slip.any():
        fault = "With a fixed alpha, each slip shakes its values"
    return Diagnosis("short", f"{fault}: {_next_try(brain)}.")


def _next_try(brain: Brain) -> str:
    """From nothing, since what it believes now is what holds it back."""
    if brain.agent.own:
        return "check its learn(), or change alpha and epsilon"
    if in_effect(brain.settings) != Settings(brain.settings.agent):
        return "start again with Q-learning, and every setting on auto"
    if "planning_steps" in brain.agent.options:
        return "give it longer"
    return "start again with Prioritised sweeping, which plans"


def _has_had(brain: Brain, steps_a_pair: int) -> bool:
    """Counts the entries that the agent has to fill, which are fewer if it sees only position."""
    return brain.progress.steps >= steps_a_pair * int(brain.row_of[-1]) * brain.table.n_actions


@remembered
def _teaches(solution: Solution, discount: float) -> bool:
    """Whether the best moves under this discount would count as having learned the level."""
    table, taught = solution.table, solution
    try:
        if discount != table.level.discount:
            taught = solve(with_rules(table, discount, table.reward))
    except LevelError:
        return False
    # With every tie, since a learner cannot break those that the discount has left it.
    return Verdict(solution, taught.optimal).learned


@remembered
def _needed_besides_position(solution: Solution) -> str:
    """What tells apart states of the best play that share a cell, but no best move."""
    table, level = solution.table, solution.table.level
    states = states_visited(table, solution.policy)
    timer = "the timer" if level.mess_every else "where the ghosts are"
    cell, tick, key, treats = table.layout.unpack(table.codes[states])
    parts = {"which treats it holds": treats, "whether it holds the key": key, timer: tick}

    def clashes_without(*unseen: str) -> bool:
        seen = [cell, *(part for name, part in parts.items() if name not in unseen)]
        alike, group = np.unique(np.stack(seen, axis=1), axis=0, return_inverse=True)
        shared = np.ones((len(alike), table.n_actions), bool)
        np.logical_and.at(shared, group.ravel(), solution.optimal[states])
        return not shared.any(axis=1).all()

    if not clashes_without(*parts):
        return ""
    varying = [name for name, part in parts.items() if part.any()]
    return next((name for name in varying if clashes_without(name)), " or ".join(varying))
