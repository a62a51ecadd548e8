"""Brings a brain of format 1 up to the present format, with the same greedy policy."""

from collections.abc import Callable
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.learn.agents.registry import in_effect
from game.learn.settings import AIDS, Settings
from game.learn.training.brain import Brain

# From a member's name, type and length, its numbers. None if the file has no such member.
ReadArray = Callable[[str, type, int], NDArray[Any] | None]


def upgraded_header(header: dict[str, Any]) -> dict[str, Any]:
    """In format 1, each aid stayed on until the one setting that it stood for was given."""
    progress = dict(header["progress"], doubts_untried=True)
    progress["first_guess"] = progress.pop("hope")
    given = in_effect(msgspec.convert(header["settings"], Settings))
    if (given.alpha, given.epsilon, given.temperature) != (None, None, None):
        unset = (value is None for value in (given.initial_value, given.alpha, given.discount))
        were_on = zip(AIDS, (progress["scouting_share"], *unset), strict=True)
        header["settings"]["aids"] = [aid for aid, on in were_on if on]
    return header | {"progress": progress}


def upgraded_arrays(read: ReadArray, blank: Brain) -> dict[str, NDArray[Any]]:
    """Flat, by their present names. Format 1 counted an entry's updates beside its reversals."""
    rows, pairs = blank.arrays["tries"].shape[0], blank.arrays["tries"].size
    keeps_v, name = blank.agent.keeps == "V", "v" if blank.agent.keeps == "V" else "q"
    entries, moves = rows if keeps_v else pairs, pairs - blank.table.n_actions
    values = read("value" if keeps_v else "q", float, entries)
    tries, updates = read("tries", np.int64, pairs), read("updates", np.int64, entries)
    if values is None or tries is None or updates is None:
        raise ValueError
    found = {name: values, "tries": tries, "backups": updates, "returns_seen": updates}
    # What counted as learned was what had been updated, whether or not it had been tried.
    found["handed"] = learned = np.repeat(updates > 0, pairs // entries)
    if blank.agent.keeps == "Q":
        found["tries"] = tries * learned
    found["model.tried"] = found["tries"][:moves] > 0

    def add(new: str, old: str, dtype: type, length: int, part: slice = np.s_[:]) -> None:
        if new in blank.arrays and length and (array := read(old, dtype, length)) is not None:
            if new.endswith("reversals"):
                array = (array - 1).clip(0)
            found[new] = array[part]
            if keeps_v:  # A state's step size is that of its first action.
                found[new] = np.kron(array, np.arange(blank.table.n_actions) == 0)

    add("novelty", "novelty", float, blank.arrays["novelty"].size)
    add("step_size.reversals", "updates", np.int64, entries)
    add("step_size.last_sign", "last_error", np.int8, entries)
    for twin, half in (("a", np.s_[::2]), ("b", np.s_[1::2])):
        add(twin, "twins", float, 2 * pairs, half)
        add(f"step_size_{twin}.reversals", "twin_updates", np.int64, 2 * pairs, half)
        add(f"step_size_{twin}.last_sign", "twin_errors", np.int8, 2 * pairs, half)
    add("model.headings", "headings_seen", float, np.size(blank.arrays.get("model.headings", ())))
    add("model.seen", "outcomes_seen", float, moves)
    add("model.next_state", "outcome_row", np.int32, moves)
    add("model.reward", "outcome_reward", float, moves)
    return {name: array for name, array in found.items() if name in blank.arrays}
