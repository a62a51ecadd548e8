"""A rival's arrows, and its training as it happens."""

import numpy as np
from pygame import Surface

from game.learn.trainer import Trainer
from game.play.race.rivals import Rival
from game.ui import palette
from game.ui.board.view import BoardView
from game.ui.overlays.arrows import draw_arrows
from game.world.state import Situation
from game.world.table import Table

# What is left of a frame once it is drawn.
TRAINING_SECONDS = 0.012


def draw_rival_arrows(
    canvas: Surface, view: BoardView, table: Table, rival: Rival, situation: Situation
) -> None:
    """What the rival would do on each cell, in this situation."""
    states = table.states_in(situation)
    rows = slice(states.start, states.stop)
    cells = table.cells[rows]
    # The smallest size, which leaves the board readable at speed.
    draw_arrows(canvas, view, cells, rival.policy[rows], np.zeros(len(cells)), palette.RIVAL)


def draw_training(canvas: Surface, view: BoardView, trainer: Trainer, clock: float) -> None:
    """The learner, and its arrows spreading back from the prizes towards the start."""
    table, brain = trainer.brain.table, trainer.brain
    informed = np.flatnonzero(brain.state_values() > (trainer.settings.initial_value or 0))
    if informed.size:
        # States are numbered from the fewest treats held, so this slice is the nearest the start.
        shown = informed[informed < table.states_in(table.situation_of(int(informed[0]))).stop]
        draw_arrows(canvas, view, table.cells[shown], brain.greedy(shown), colour=palette.RIVAL)
    cell = table.cell_of(trainer.loop.state)
    view.draw_hero(
        canvas, cell, pose="walk", clock=clock, outline=palette.RIVAL, tint=palette.RIVAL
    )


def training_line(trainer: Trainer) -> str:
    return f"{trainer.steps:,} moves of practice so far"
