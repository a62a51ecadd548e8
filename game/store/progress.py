"""Medals, personal bests and how far the campaign has been opened."""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from itertools import pairwise
from pathlib import Path

import msgspec
from msgspec.structs import replace

from game.play.race.results import Result
from game.store.levels import LevelEntry, built_in_entry
from game.store.records import Record, Stored
from game.world.catalogue import BuiltIn, built_in_levels
from game.world.level import Level, Theme
from game.world.reading import read_level

WORLDS: tuple[Theme, ...] = ("mansion", "lake", "yard")


class CampaignProgress(Record, frozen=True, kw_only=True):
    results: dict[str, Result] = {}  # noqa: RUF012
    """By `rules_key`, so a result never outlives the rules that it was earned under."""
    cleared: tuple[str, ...] = ()
    """The campaign levels that have opened the next one."""

    def best(self, level: Level) -> Result:
        return self.results.get(rules_key(level), Result())

    def with_result(self, entry: LevelEntry, result: Result) -> "CampaignProgress":
        cleared = set(self.cleared)
        if entry.built_in and number_in_world(entry) and result.clears:
            cleared.add(entry.built_in)
        best = {rules_key(entry.level): self.best(entry.level).merged(result)}
        return replace(self, results=self.results | best, cleared=tuple(sorted(cleared)))

    def has_cleared(self, name: str) -> bool:
        """A result on a copy of the campaign level counts, as it shows on the level's card."""
        return name in self.cleared or any(
            result.clears and _campaign_names().get(key) == name
            for key, result in self.results.items()
        )

    @property
    def worlds_left(self) -> int:
        return sum(not all(self.has_cleared(level.name) for level in campaign(w)) for w in WORLDS)

    def is_open(self, entry: LevelEntry) -> bool:
        """Only campaign levels are ever locked, and never a world's first or a cleared one."""
        number = number_in_world(entry) or 1
        world = (entry.built_in or "").partition("-")[0]
        return number == 1 or any(self.has_cleared(f"{world}-{n:02}") for n in (number - 1, number))


def stored_progress(data_folder: Path, warn: Callable[[str], None]) -> Stored[CampaignProgress]:
    return Stored(data_folder / "progress.json", CampaignProgress, warn)


def number_in_world(entry: LevelEntry) -> int | None:
    """3 for "lake-03", and None outside the campaign."""
    in_campaign = entry.pack == "campaign"
    return int(entry.built_in.partition("-")[2]) if entry.built_in and in_campaign else None


def rules_key(level: Level) -> str:
    """The same for two levels that play alike, whatever they are called and wherever they are."""
    # The round trip makes a reward of 1 and a reward of 1.0 the same.
    plain = msgspec.convert(msgspec.to_builtins(level.rules_only()), Level)
    return sha256(msgspec.json.encode(plain, order="sorted")).hexdigest()[:16]


def campaign(*worlds: str) -> list[BuiltIn]:
    """The levels of these worlds, in the order in which they are played."""
    levels = [level for level in built_in_levels() if level.pack == "campaign"]
    return [level for world in worlds for level in levels if level.name.startswith(f"{world}-")]


@cache
def _campaign_names() -> dict[str, str]:
    """By `rules_key`."""
    return {rules_key(read_level(level.path)): level.name for level in campaign(*WORLDS)}


def next_in_campaign(entry: LevelEntry) -> LevelEntry | None:
    """After a world's last level comes the next world's first."""
    pairs = pairwise(campaign(*WORLDS))
    return next((built_in_entry(b) for a, b in pairs if a.name == entry.built_in), None)
