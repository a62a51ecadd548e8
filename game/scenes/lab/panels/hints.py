"""What the side panel says about each command of its last tab, by the command's key."""

from game.ui.input.events import Command

HELP: dict[object, str] = {
    "h": "Steer the hero yourself. The agent learns from every move that you make.",
    "e": "Drop or lift walls and move the exit. The agent keeps what it has learned, and adapts.",
    "b": "Two agents on the same level and seed, both starting from nothing.",
    Command.RETRY: "Starts from nothing again, with the same settings and seed.",
    Command.WATCH: "It plays as well as it can, without exploring or learning. This works for any "
    "moment of the timeline too.",
    Command.TRAIN: "Goes on teaching this brain.",
    Command.RACE: "You against the brain on show, just as it is.",
    Command.EDIT: "Opens this level in the editor.",
    "ctrl+s": "Saves the brain on show to a new file, with its level and settings.",
    "ctrl+o": "One that you saved, or one that was kept when you left. You can also drop its file "
    "on the window.",
    "ctrl+e": "Writes the table, and any learning curves, as files for a spreadsheet.",
    "f12": "Writes this view as a PNG file.",
}
