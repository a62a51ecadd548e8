"""The built-in levels, and what a `LEVEL` argument names."""

from pathlib import Path
from typing import NamedTuple

from game.world.bundled import bundled
from game.world.files.fields import suggestion
from game.world.level import LevelError

FOUNDING_WORLDS = ("mansion", "billy", "dog", "gridworld", "russell-norvig")


class BuiltIn(NamedTuple):
    name: str
    pack: str
    path: Path


def built_in_levels() -> list[BuiltIn]:
    """The classics, founding worlds first, and then each folder of `levels/` as a pack."""
    root = bundled("levels")
    founding = [root / f"{name}.json" for name in FOUNDING_WORLDS]
    classics = founding + sorted(set(root.glob("*.json")) - set(founding))
    return [BuiltIn(path.stem, "classics", path) for path in classics] + [
        BuiltIn(path.stem, path.parent.name, path) for path in sorted(root.glob("*/*.json"))
    ]


def find_level(name_or_path: str) -> Path:
    """A file that exists comes before a built-in level of the same name."""
    path = Path(name_or_path)
    if path.exists() and not path.is_dir():
        return path
    built_in = {level.name: level.path for level in built_in_levels()}
    name = name_or_path.lower()
    if name in built_in:
        return built_in[name]
    hint = suggestion(name, built_in)
    fix = hint if hint.endswith("?") else "check the path, or see `trick-or-retreat levels`"
    raise LevelError(f"{name_or_path}: no such level file or built-in level; {fix}")
