"""Patrol routes as they are drawn on the board."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.play.editor.shapes import Box
from game.world.level import Cell, Level

Route = tuple[Cell, ...]


def shifted(routes: Iterable[Route], offset: Cell, bounds: Box) -> tuple[Route, ...]:
    """Stops that land outside the bounds are dropped, and so is a route that has none left."""
    moved = (((x + offset[0], y + offset[1]) for x, y in route) for route in routes)
    return tuple(kept for route in moved if (kept := tuple(filter(bounds.holds, route))))


def extended(trail: Route, cell: Cell) -> Route:
    """One step further. Stepping back rubs the last step out."""
    if trail[-2:-1] == (cell,):
        return trail[:-1]
    return trail if cell == trail[-1] else (*trail, cell)


def route_along(trail: Route) -> Route:
    """A loop if the trail ends where it began, and otherwise there and back."""
    if len(trail) > 1 and trail[0] == trail[-1]:
        return trail[:-1]
    return trail + trail[-2:0:-1]


def trail_to(level: Level, cell: Cell) -> tuple[int, Route]:
    """The patrol that turns back at this cell and its trail, or else a new patrol from here."""
    for number, route in enumerate(level.patrols):
        trail = route[: len(route) // 2 + 1]
        if trail[-1] == cell and route_along(trail) == route:
            return number, trail
    return len(level.patrols), (cell,)


def with_route(level: Level, number: int, route: Route) -> Level:
    """Replaces that patrol, or adds one after the last. An empty route removes it."""
    routes = (*level.patrols[:number], route, *level.patrols[number + 1 :])
    return replace(level, patrols=tuple(filter(None, routes)))


def patrol_through(level: Level, cell: Cell) -> int | None:
    """Of the patrols that pass this cell, the one drawn last."""
    numbers = reversed(range(len(level.patrols)))
    return next((number for number in numbers if cell in level.patrols[number]), None)
