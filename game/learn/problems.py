"""What is odd about a level that can be played. These are warnings: none of them refuses it."""

from typing import Literal, NamedTuple

import numpy as np

from game.learn.evaluation import states_visited
from game.learn.mdp import Mdp
from game.learn.solver import Solution
from game.world.graph import moves_to
from game.world.level import Cell, place_of
from game.world.table import Bools, Event, Table
from game.world.tiles import Kind

Topic = Literal["door", "treat", "exit", "key", "box", "loop", "hole"]


class Problem(NamedTuple):
    topic: Topic
    message: str
    cells: tuple[Cell, ...]

    def with_place(self) -> str:
        if not self.cells:
            return self.message
        more = f" and {len(self.cells) - 1} more" if len(self.cells) > 1 else ""
        return f"{place_of(self.cells[0])}{more}: {self.message}"


def find_problems(solution: Solution) -> list[Problem]:
    return out_of_reach(solution.table) + _odd_best_play(solution)


def out_of_reach(table: Table) -> list[Problem]:
    level = table.level
    reached = np.zeros((level.height, level.width), bool)
    reached.put(table.landing, True)

    def unreached(kind: Kind) -> tuple[Cell, ...]:
        return tuple((x, y) for x, y in level.find(kind) if not reached[y, x])

    locked = () if table.has_event(Event.KEY).any() else tuple(level.find(Kind.DOOR))
    candidates = [
        Problem("door", "a door with no key within reach; add a key before it", locked),
        Problem("key", "an unreachable key; open a way to it", unreached(Kind.KEY)),
        Problem("treat", "an unreachable treat; open a way to it", unreached(Kind.TREAT)),
        Problem("exit", "a sealed exit; open a way to it", unreached(Kind.EXIT)),
    ]
    problems = [problem for problem in candidates if problem.cells]
    if level.mess_every and not table.has_event(Event.MESS_OK).any():
        message = "no mess box can be reached when the timer runs out; add one, or change the timer"
        problems.append(Problem("box", message, tuple(level.find(Kind.MESS))))
    return problems


def _odd_best_play(solution: Solution) -> list[Problem]:
    table = solution.table
    # By (state, heading): the moves that some optimal play from a start can make.
    taken = np.zeros(table.successor.shape, bool)
    visited = states_visited(table, solution.optimal)
    taken[visited] = (Mdp.of(table).heading_chances(solution.optimal.T.astype(float)) > 0).T[
        visited
    ]

    def starts_all_lead_to(event: Event) -> bool:
        last = np.flatnonzero((taken & table.has_event(event)).any(axis=1))
        return bool((moves_to(last, table.successor, taken)[table.starts] >= 0).all())

    def landings(moves: Bools) -> tuple[Cell, ...]:
        return tuple(map(table.cell_at, np.unique(table.landing[moves])))

    falls = taken & table.has_event(Event.PIT)
    if table.level.is_shift:
        if (taken & (table.successor == table.end)).any() and solution.start_value < 0:
            message = "a hole is cheaper than the shift; make holes cost more"
            return [Problem("hole", message, landings(falls))]
        return []
    if starts_all_lead_to(Event.EXIT):
        return []
    if starts_all_lead_to(Event.EXIT | Event.PIT):
        message = "a hole is cheaper than finishing; make holes cost more, or the exit pay more"
        return [Problem("hole", message, landings(falls))]
    repeatable = taken & ~table.has_event(Event.TREAT | Event.KEY)
    paying = landings(repeatable & (table.reward > 0) & (table.successor != table.end))
    if paying:
        message = "a loop pays better than leaving; make it pay less, or the exit pay more"
    else:
        message = "the best play never leaves; make the exit pay more, or raise the discount"
    return [Problem("loop", message, paying)]
