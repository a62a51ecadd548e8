"""The settings that the training screen opens with: on a classic, an agent with no aids."""

import tomllib
from functools import cache

from msgspec.structs import replace

from game.learn.agents.registry import traits_of
from game.learn.settings import Settings, with_agent
from game.world.bundled import bundled
from game.world.catalogue import built_in_levels
from game.world.level import Level
from game.world.reading import read_level


def carried_to(settings: Settings, chosen: Settings) -> Settings:
    """The settings, for another agent. Each agent with weights needs a step size of its own."""
    carried = with_agent(settings, chosen)
    return replace(carried, alpha=None) if starts_afresh(settings, chosen) else carried


def starts_afresh(old: Settings, new: Settings) -> bool:
    """Weights are of no use to any other agent, nor a table to an agent with weights."""
    return old.agent != new.agent and "weights" in (traits_of(old).keeps, traits_of(new).keeps)


def opening_settings(level: Level) -> Settings:
    """A classic is known by its rules, with its random walls placed or not."""
    rules = level.rules_only()
    for classic, settings in _classics():
        if rules == classic or _has_walls_placed(rules, classic):
            return settings
    return Settings()


@cache
def _classics() -> list[tuple[Level, Settings]]:
    given = tomllib.loads((bundled("assets") / "classics.toml").read_text("utf-8"))
    return [
        (read_level(path).rules_only(), Settings(aids=(), **given[name]))
        for name, pack, path in built_in_levels()
        if pack == "classics"
    ]


def _has_walls_placed(level: Level, classic: Level) -> bool:
    if (level.width, level.height) != (classic.width, classic.height):
        return False
    chars = [(classic.char_at(cell), level.char_at(cell)) for cell in level.cells()]
    changes = [(old, new) for old, new in chars if old != new]
    placed = replace(classic, grid=level.grid, random_walls=0)
    return level == placed and changes == [(".", "#")] * classic.random_walls
