"""What is odd about a level that can be played. These are warnings: none of them refuses it."""

from typing import Literal, NamedTuple

import numpy as np
from msgspec.structs import replace

from game.learn.exact.evaluation import policy_outcome, states_visited, with_rules
from game.learn.exact.mdp import Mdp
from game.learn.exact.verdict import FINISHES_AS_OFTEN, best_outcome, percent, remembered
from game.learn.solver import Solution, Unsolved, solve
from game.world.graph import moves_to
from game.world.jobs import stop_if_cancelled
from game.world.level import Cell, place_of
from game.world.reach import cells_reached
from game.world.rules import Rules
from game.world.table import Bools, Table
from game.world.tiles import MoveEvent, TileEffect, TileKind
from game.world.world import World

Topic = Literal[
    "door", "treat", "exit", "key", "box", "loop", "hole", "ice", "idle", "limit", "luck", "long"
]

_MOST = 0.5
_NEARLY_ONE = 0.9999
_NOISE, _RUINOUS = 1e-7, -1e18
_LINGERING = 8  # In usual step limits.
_MESSES_TO_LEARN_FROM = 5


class Problem(NamedTuple):
    topic: Topic
    message: str
    cells: tuple[Cell, ...]

    def with_place(self) -> str:
        if not self.cells:
            return self.message
        more = f" and {len(self.cells) - 1} more" if len(self.cells) > 1 else ""
        return f"{place_of(self.cells[0])}{more}: {self.message}"


def find_problems(solution: Solution | Unsolved) -> list[Problem]:
    """All but those of the race, which `game.play.race.fairness` finds."""
    return out_of_reach(solution.world) + learning_problems(solution)


@remembered
def learning_problems(solution: Solution | Unsolved) -> list[Problem]:
    """Those that lead a learner astray, however good it is. Most need the best play."""
    level = solution.world.level
    odd = _odd_best_play(solution) if isinstance(solution, Solution) else None
    problems = [odd] if odd else []
    if level.mess_every > level.step_limit:
        fix = f"raise the move limit to {_MESSES_TO_LEARN_FROM * level.mess_every:,}"
        problems.append(Problem("limit", f"episodes end before the first mess; {fix}", ()))
    return problems


def out_of_reach(world: World) -> list[Problem]:
    """These need no solution, and no table."""
    level = world.level
    reached = np.zeros((level.height, level.width), bool)
    if isinstance(world, Table):
        reached.put(world.landing, True)
    else:
        reached.put(np.flatnonzero(cells_reached(Rules(level))), True)

    def unreached(kind: TileKind | TileEffect) -> tuple[Cell, ...]:
        return tuple((x, y) for x, y in level.find(kind) if not reached[y, x])

    def reaches(kind: TileKind | TileEffect) -> bool:
        return any(reached[y, x] for x, y in level.find(kind))

    locked = () if reaches(TileEffect.GIVES_KEY) else tuple(level.find(TileEffect.NEEDS_KEY))
    candidates = [
        Problem("door", "a door with no key within reach; add a key before it", locked),
        Problem("key", "an unreachable key; open a way to it", unreached(TileEffect.GIVES_KEY)),
        Problem(
            "treat", "an unreachable treat; open a way to it", unreached(TileEffect.GIVES_TREAT)
        ),
        Problem("exit", "a sealed exit; open a way to it", unreached(TileEffect.WINS)),
    ]
    problems = [problem for problem in candidates if problem.cells]
    # Only a table tells whether the hero can be at a box on the right move.
    if level.mess_every and not (
        world.has_event(MoveEvent.MESS_OK).any()
        if isinstance(world, Table)
        else reaches(TileKind.MESS)
    ):
        message = "no mess box can be reached when the timer runs out; add one, or change the timer"
        problems.append(Problem("box", message, tuple(level.find(TileKind.MESS))))
    return problems


def _odd_best_play(solution: Solution) -> Problem | None:
    table = solution.table
    # By (state, heading): the moves that some optimal play from a start can make.
    taken = np.zeros(table.successor.shape, bool)
    visited = states_visited(table, solution.optimal)
    taken[visited] = (Mdp.of(table).heading_chances(solution.optimal.T.astype(float)) > 0).T[
        visited
    ]

    def starts_all_lead_to(event: MoveEvent) -> bool:
        last = np.flatnonzero((taken & table.has_event(event)).any(axis=1))
        return bool((moves_to(last, table.successor, taken)[table.starts] >= 0).all())

    def landings(moves: Bools) -> tuple[Cell, ...]:
        return tuple(map(table.cell_at, np.unique(table.landing[moves])))

    holes = landings(taken & table.has_event(MoveEvent.PIT))
    if table.level.is_shift:
        if not holes or best_outcome(solution).fall_rate <= _MOST:
            return None
        return _drowning(solution, holes, on_purpose=solution.start_value < 0)
    if _idling_pays(solution):
        return _idling(table)
    if leaves := starts_all_lead_to(MoveEvent.EXIT):
        # `optimal` is at hand, where `policy` may cost as much as solving again.
        if policy_outcome(table, solution.optimal).exit_rate >= _MOST:
            return None
        best = best_outcome(solution)
        if best.exit_rate >= _MOST:
            return None
        if best.fall_rate > (1 - best.exit_rate) / 2:
            return _drowning(solution, holes, on_purpose=False)
    elif starts_all_lead_to(MoveEvent.EXIT | MoveEvent.PIT):
        return _drowning(solution, holes, on_purpose=True)
    paying = (table.reward > 0) & ~table.has_event(
        MoveEvent.TREAT | MoveEvent.KEY | MoveEvent.EXIT | MoveEvent.PIT
    )
    if (taken & paying).any() and (not leaves or _farms(solution, paying)):
        message = "a loop pays better than leaving; make it pay less, or the exit pay more"
        return Problem("loop", message, landings(taken & paying))
    if leaves and (limit := _limit_needed(solution)):
        fault = "episodes end before the best play gets out"
        return Problem("limit", f"{fault}; raise the move limit to {limit:,}", ())
    return _idling(table)


def _drowning(solution: Solution, holes: tuple[Cell, ...], *, on_purpose: bool) -> Problem:
    """Other rewards are a cure only if a hero who was paid for nothing but safety stays dry."""
    table, is_shift = solution.table, solution.table.level.is_shift
    event, pays = (MoveEvent.PIT, -1.0) if is_shift else (MoveEvent.EXIT, 1.0)
    safety = np.where(table.has_event(event), pays, 0.0)
    careful = solve(with_rules(table, min(table.level.discount, _NEARLY_ONE), safety))
    rate = best_outcome(solution).fall_rate
    fault = f"the best play drowns in {percent(rate)} of runs"
    if rate and best_outcome(careful).fall_rate > _MOST:
        return Problem("ice", f"{fault}; put less ice beside the holes", holes)
    if on_purpose:
        fault = f"a hole is cheaper than {'the shift' if is_shift else 'finishing'}"
    fix = "make holes cost more" + ", or the exit pay more" * (not is_shift)
    return Problem("hole", f"{fault}; {fix}", holes)


def _idling(table: Table) -> Problem:
    fix = "add a step cost" if table.level.rewards.step >= 0 else "raise the discount"
    if table.level.rewards.step < 0 and table.level.discount == 1:
        fix = "give every tile a cost"
    return Problem("idle", f"standing still beats leaving; {fix}, or make the exit pay more", ())


def _idling_pays(solution: Solution) -> bool:
    """With discount 1 the solver keeps to play that ends, but a learner may idle for free."""
    table = solution.table
    if table.level.discount < 1 or (solution.values >= 0).all():
        return False
    mdp, is_free = Mdp.of(table), np.arange(table.n_states + 1) < table.end
    while True:
        stays = ~mdp.may((table.reward.T != 0) | ~is_free[mdp.successor])
        if np.array_equal(stays.any(axis=0), is_free[:-1]):
            break
        is_free[:-1] = stays.any(axis=0)
    # Value iteration from the solution, with idling on offer for 0.
    values = np.nan_to_num(solution.values, nan=_RUINOUS)
    values[is_free] = values[is_free].clip(min=0)
    while values[table.starts].mean() <= solution.start_value + _NOISE:
        stop_if_cancelled()
        raised = np.maximum(mdp.backup(values).max(axis=0), values[:-1])
        if np.allclose(raised, values[:-1], rtol=1e-12, atol=_NOISE / 100):
            return False
        values[:-1] = raised
    return True


def _farms(solution: Solution, paying: Bools) -> bool:
    """Whether the best play comes back to these moves, rather than passing over them."""
    table = solution.table
    counting = with_rules(table, 1, paying.astype(float))
    times = policy_outcome(counting, solution.policy).mean_score
    return times > 2 * len(np.unique(table.landing[paying]))


def _limit_needed(solution: Solution) -> int | None:
    """None if the best play lingers far longer than any route could take."""
    table, level = solution.table, solution.table.level
    limit, longest = level.step_limit, _LINGERING * replace(level, max_steps=None).step_limit
    while (limit := 2 * limit) <= longest:
        outcome = policy_outcome(table, solution.policy, limit)
        if outcome.exit_rate + outcome.fall_rate >= FINISHES_AS_OFTEN:
            return 2 * limit  # A learner wanders, and needs room to spare.
    return None
