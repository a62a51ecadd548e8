"""Wording that the editor's dialogs share."""

from game.world.level import Theme

THEME_NAMES: dict[Theme, str] = {
    "mansion": "Haunted Mansion",
    "lake": "Frozen Lake",
    "yard": "Back Yard",
    "lab": "Robot Lab",
}
LONGEST_NAME = 32


def brief(name: str) -> str:
    """A name may be any length, and must leave room for the sentence that it is in."""
    name = " ".join(name.split())
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"
