"""Reading the rules: what an action is worth, given the values of the states that it may reach."""

from typing import Any

from game.learn.memory import Flat, Run, World
from game.world.table import HEADINGS


def look_ahead(world: World, run: Run, values: Flat, state: Any, action: int) -> tuple[Any, Any]:
    """The mean reward and the mean next value, for one state or an array of them."""
    straight, left, right = HEADINGS[action]
    first, slip = state * run.n_actions, world.slip[state]
    straight, left, right = first + straight, first + left, first + right
    reward, successor, row_of = world.reward, world.successor, world.row_of
    aside = values[row_of[successor[left]]] + values[row_of[successor[right]]]
    return (
        (1 - slip) * reward[straight] + slip / 2 * (reward[left] + reward[right]),
        (1 - slip) * values[row_of[successor[straight]]] + slip / 2 * aside,
    )
