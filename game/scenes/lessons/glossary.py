"""The field's words, for looking up in the middle of any lesson."""

from pygame import Surface

from game.scenes.context import Context
from game.scenes.dialogs import BUTTON_HEIGHT, Dialog
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.layout import GAP
from game.ui.widgets.controls import Controls

GLOSSARY = {
    "agent": "The learner. It chooses the hero's moves.",
    "environment": "The world that the agent acts in: the level and its rules.",
    "state": "All that the agent sees as it chooses: its cell, and any treats, key or timer.",
    "action": "One move that it can choose: up, right, down, left, and sometimes wait.",
    "reward": "The points, good or bad, that the environment pays for one move.",
    "episode": "One go, from the start until the exit, a hole or the limit on moves.",
    "value": "All the reward that is expected from here on, from a state or after an action.",
    "discount (γ)": "What a reward is multiplied by for each move that it is delayed.",
    "policy": "A choice of action for every state. The arrows show the agent's.",
    "exploring (ε)": "The chance of a random move. The opposite, exploiting, follows the arrows.",
    "step size (α)": "How far one experience moves a value: 0 is not at all, and 1 is all the way.",
    "feature": "One number that describes a move, such as how far it leaves the hero from candy.",
    "weight": "What a feature is multiplied by. An agent with no table learns these.",
    "optimal": "The best that is possible. The game works it out exactly, to mark the agent.",
}
_WIDTH, _TERM_WIDTH, _ROW_HEIGHT = 500, 78, 15


class Words(Dialog):
    def __init__(self, context: Context) -> None:
        height = len(GLOSSARY) * _ROW_HEIGHT + GAP + BUTTON_HEIGHT
        super().__init__(context, "Words", "", _WIDTH, height)
        self.controls = Controls(context.sound, self.button_row(self.body, {"OK": None}))

    def draw(self, canvas: Surface) -> None:
        super().draw(canvas)
        for row, (term, meaning) in enumerate(GLOSSARY.items()):
            x, y = self.body.x, self.body.y + 2 + row * _ROW_HEIGHT
            draw_text(canvas, term, (x, y), palette.GOLD)
            draw_text(canvas, meaning, (x + _TERM_WIDTH, y))
