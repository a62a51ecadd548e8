"""Why learning is going badly, in one sentence that says what to try.

Nothing is guessed from the curve. Each cause rests on what the solver's policy does, what the
agent's greedy policy does, or what the agent has counted.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Literal, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import msgspec
import numpy as np

from game.learn.brain import Brain
from game.learn.defaults import in_effect
from game.learn.evaluation import policy_value, states_visited
from game.learn.problems import find_problems
from game.learn.solver import Solution, solve
from game.world.graph import moves_from
from game.world.table import (
    CELL_MASK,
    KEY_SHIFT,
    TICK_MASK,
    TICK_SHIFT,
    TREATS_SHIFT,
    Bools,
    Event,
    Floats,
    Table,
)

Cause = Literal[
    "no-exit", "stopped-exploring", "blind", "farming", "drowning", "idling", "discount", "short"
]
T = TypeVar("T")

LEARNED_WITHIN = 0.02

# Patience before speaking, in steps for each (state, action).
_FIRST_LOOK, _FAIR_TRY, _LONG_SEARCH = 2, 20, 500
# A move is neglected if it has had this share of many visits, and has this chance of another.
_MANY_VISITS, _NEGLECTED_SHARE, _NEGLECTED_CHANCE = 50, 0.05, 0.002
_FAR_SIGHTED = 0.999
_EPISODES_WATCHED = 4
_ON_POLICY = ("td-value", "monte-carlo", "sarsa", "expected-sarsa", "sarsa-lambda")


class Diagnosis(NamedTuple):
    cause: Cause
    sentence: str


_BAD_BARGAINS: dict[Cause, str] = {
    "farming": "It is farming a reward that pays better than leaving: make that pay less, or the "
    "exit more.",
    "drowning": "Drowning is cheaper than finishing here: make the holes cost more, or each step "
    "less.",
    "idling": "Staying is cheaper than finishing here: make the exit pay more, or each step cost "
    "something.",
}


def is_learned(value: float | None, optimum: float) -> bool:
    return value is not None and value >= optimum - LEARNED_WITHIN * abs(optimum) - 1e-9


def has_learned(brain: Brain, solution: Solution, value: float | None) -> bool:
    """Given its greedy `value`, which under a heavy discount can be close enough from the start."""
    progress = brain.progress
    if not (progress.episodes and is_learned(value, solution.start_value)):
        return False
    if progress.exits or brain.agent.planner or brain.table.level.is_shift:
        return True
    return bool(_best_vice(solution)) or not _vice(solution, brain.greedy())


def diagnose(brain: Brain, solution: Solution) -> Diagnosis | None:
    """None while all is well, or it is too soon to say.

    The first call for a solution, or for a discount, may solve the level again. After that, a
    run that is still exploring with default settings costs next to nothing.
    """
    if not _has_had(brain, _FIRST_LOOK):
        return None
    for find in (_bad_bargain, _short_sight, _blindness, _no_exit, _neglect):
        if found := find(brain, solution):
            return found
    return None


def shortfall(brain: Brain) -> Diagnosis:
    """What to try when a whole run has not been enough, and `diagnose` finds no cause."""
    given, level = in_effect(brain.settings), brain.table.level
    is_slippery = level.slip or any(tile.slip for tile in level.legend.values())
    if brain.agent.keeps == "nothing":
        fix = "choose an agent that learns"
    elif given.alpha is not None and is_slippery:
        fix = "lower alpha, as each slip shakes its values"
    elif brain.agent.name in _ON_POLICY and brain.progress.exploration:
        fix = "let it explore less, as it learns the best way for one who explores"
    else:
        fix = "raise the speed to give it longer, or compare another agent"
    return Diagnosis("short", f"A whole run has left it short of the best: {fix}.")


def prepare_diagnosis(solution: Solution) -> None:
    """Does the work of the first `diagnose` now, as behind a loading screen."""
    _best_vice(solution)


def _bad_bargain(brain: Brain, solution: Solution) -> Diagnosis | None:
    """The best play itself spurns the exit, and the agent has come to do as it does."""
    vice = _best_vice(solution)
    if not vice or brain.agent.keeps == "nothing" or _vice(solution, brain.greedy()) != vice:
        return None
    discount = solution.table.level.discount
    if discount < _FAR_SIGHTED and not _outlook(solution, _FAR_SIGHTED).vice:
        fix = "raise it in the editor"
        return Diagnosis("discount", f"The level's discount of {discount:g} hides the exit: {fix}.")
    return Diagnosis(vice, _BAD_BARGAINS[vice])


def _short_sight(brain: Brain, solution: Solution) -> Diagnosis | None:
    """Even a perfect learner would fall short with this discount."""
    discount, wanted = in_effect(brain.settings).discount, solution.table.level.discount
    if discount is None or discount >= wanted:
        return None
    outlook = _outlook(solution, discount)
    if outlook.is_learned or _has_learned(brain, solution):
        return None
    hidden = "the exit" if outlook.vice else "the rewards that are further off"
    fix = f"raise it towards {wanted:g}"
    return Diagnosis("discount", f"A discount of {discount:g} hides {hidden}: {fix}.")


def _blindness(brain: Brain, solution: Solution) -> Diagnosis | None:
    if not (in_effect(brain.settings).position_only and _has_had(brain, _FAIR_TRY)):
        return None
    unseen = _needed_besides_position(solution)
    if not unseen or _has_learned(brain, solution):
        return None
    fix = "turn off “Sees position only”"
    return Diagnosis("blind", f"It cannot see {unseen}, which the best move depends on: {fix}.")


def _no_exit(brain: Brain, solution: Solution) -> Diagnosis | None:
    table, progress = brain.table, brain.progress
    if progress.exits or brain.agent.planner or table.level.is_shift or _best_vice(solution):
        return None
    if not _has_had(brain, _LONG_SEARCH) and progress.steps < brain.agent.default_steps(table) / 2:
        return None
    if _has_learned(brain, solution):
        return None
    if _fewest_moves_out(solution) > table.level.step_limit:
        fix = f"raise the level's limit of {table.level.step_limit} moves"
    elif brain.agent.keeps == "nothing":
        fix = "choose an agent that learns"
    else:
        fix = "start again with a high first guess, or take the controls and show it"
    return Diagnosis("no-exit", f"It has never reached the exit: {fix}.")


def _neglect(brain: Brain, solution: Solution) -> Diagnosis | None:
    """On its own route there is a better move, which it hardly tried and now never will."""
    given, table = in_effect(brain.settings), brain.table
    softmax = given.selection == "softmax"
    explores = not softmax and brain.progress.exploration / table.n_actions > _NEGLECTED_CHANCE
    if explores or brain.agent.planner or _has_learned(brain, solution):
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
        fix = "let it choose epsilon-greedy"
    elif given.decay is not None and given.decay < 1:
        fix += ", and let it decay more slowly"
    return Diagnosis("stopped-exploring", f"It stopped exploring too soon: {fix}.")


def _has_had(brain: Brain, steps_a_pair: int) -> bool:
    """Counts the entries that the agent has to fill, which are fewer if it sees only position."""
    return brain.progress.steps >= steps_a_pair * int(brain.row_of[-1]) * brain.table.n_actions


def _has_learned(brain: Brain, solution: Solution) -> bool:
    return has_learned(brain, solution, brain.greedy_value())


def _remembered(find: Callable[..., T]) -> Callable[..., T]:
    """For as long as the solution lives. `functools.cache` would keep it alive."""
    answers: WeakKeyDictionary[Solution, dict[tuple[float, ...], T]] = WeakKeyDictionary()

    @wraps(find)
    def recall(solution: Solution, *numbers: float) -> T:
        known = answers.setdefault(solution, {})
        if numbers not in known:
            known[numbers] = find(solution, *numbers)
        return known[numbers]

    return recall


def _with_rules(table: Table, discount: float, reward: Floats) -> Table:
    level = msgspec.structs.replace(table.level, discount=discount)
    return replace(table, level=level, reward=reward)


def _counting(table: Table, moves: Bools) -> Table:
    """A table whose values count these moves, over the length of a few episodes."""
    horizon = _EPISODES_WATCHED * max(table.level.step_limit, 100)
    return _with_rules(table, 1 - 1 / horizon, moves.astype(float))


def _vice(solution: Solution, policy: Bools) -> Cause | None:
    """What a policy does in place of leaving, if it leaves less than half as often as it could."""
    table = solution.table

    def count(moves: Bools) -> float:
        return policy_value(_counting(table, moves), policy) or 0.0

    if table.level.is_shift:
        pays = any(problem.topic == "hole" for problem in find_problems(solution))
        return "drowning" if pays and count(table.has_event(Event.PIT)) > 0.5 else None
    exits = count(table.has_event(Event.EXIT))
    if exits >= 0.5 or exits >= _best_chance_of_leaving(solution) / 2:
        return None
    once_only = table.has_event(Event.TREAT | Event.KEY | Event.EXIT | Event.PIT)
    if count((table.reward > 0) & ~once_only) > 2:
        return "farming"
    return "drowning" if count(table.has_event(Event.PIT)) > (1 - exits) / 2 else "idling"


@_remembered
def _best_vice(solution: Solution) -> Cause | None:
    return _vice(solution, solution.policy)


@_remembered
def _best_chance_of_leaving(solution: Solution) -> float:
    return solve(_counting(solution.table, solution.table.has_event(Event.EXIT))).start_value


class _Outlook(NamedTuple):
    vice: Cause | None
    is_learned: bool


@_remembered
def _outlook(solution: Solution, discount: float) -> _Outlook:
    """How the best policy under another discount does on the level as it is."""
    table = solution.table
    # With every tie, since a learner cannot break those that the discount has left it.
    policy = solve(_with_rules(table, discount, table.reward)).optimal
    value = policy_value(table, policy)
    return _Outlook(_vice(solution, policy), is_learned(value, solution.start_value))


@_remembered
def _fewest_moves_out(solution: Solution) -> int:
    table = solution.table
    moves = moves_from(table.starts, table.successor, np.ones(table.successor.shape, bool))
    return 1 + int(moves[:-1][table.has_event(Event.EXIT).any(axis=1)].min())


@_remembered
def _needed_besides_position(solution: Solution) -> str:
    """What tells apart states of the best play that share a cell, but no best move."""
    table, level = solution.table, solution.table.level
    states = states_visited(table, solution.policy)
    codes, optimal = table.codes[states], solution.optimal[states]

    def clashes_without(bits: int) -> bool:
        alike, group = np.unique(codes & ~bits, return_inverse=True)
        shared = np.ones((len(alike), table.n_actions), bool)
        np.logical_and.at(shared, group, optimal)
        return not shared.any(axis=1).all()

    if not clashes_without(~CELL_MASK):
        return ""
    parts = {
        "which treats it holds": -1 << TREATS_SHIFT,
        "whether it holds the key": 1 << KEY_SHIFT,
        "the timer" if level.mess_every else "where the ghosts are": TICK_MASK << TICK_SHIFT,
    }
    varying = [name for name, bits in parts.items() if (codes & bits).any()]
    return next((name for name in varying if clashes_without(parts[name])), " or ".join(varying))
