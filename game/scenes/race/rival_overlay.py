"""A rival's arrows, and its training as it happens."""

import time

import numpy as np
from pygame import Surface

from game.learn.trainer import Trainer
from game.play.race.rivals import Rival
from game.ui import palette
from game.ui.board.view import BoardView
from game.ui.overlays.arrows import draw_arrows
from game.ui.overlays.cells import on_screen
from game.world.level import Cell
from game.world.state import Situation
from game.world.table import Table
from game.world.world import World

# What is left of a frame once it is drawn.
TRAINING_SECONDS = 0.012
_ARROW_SECONDS = 0.004


class RivalArrows:
    """What a rival would do on each cell, in the player's situation.

    Where moves must be worked out, a frame renews a few, from the player outwards.
    """

    def __init__(self, world: World, rival: Rival) -> None:
        self._world, self._rival = world, rival
        self._treats = set(world.treat_cells)
        self._situation: Situation | None = None
        cells = world.level.width * world.level.height
        self.marks = np.zeros((cells, world.n_actions), bool)
        self._shown, self._fresh = np.zeros(cells, bool), np.zeros(cells, bool)

    def draw(self, canvas: Surface, view: BoardView, situation: Situation, hero: Cell) -> None:
        if situation != self._situation:
            self._situation, self._states = situation, self._world.states_in(situation)
            self._cells = self._world.cells_of(self._states)
            # Nobody can stand on a treat without taking it, so those cells get no arrow.
            self._fresh[:], width = False, self._world.level.width
            untaken = [y * width + x for x, y in self._treats - situation.taken]
            self._fresh[untaken], self._shown[untaken] = True, False
        cells = self._cells
        if self._rival.works_out_moves:
            self._renew(view, hero)
            cells = cells[self._shown[cells]]
        else:
            self.marks[cells] = self._rival.policy[self._states]
        # The smallest size, which leaves the board readable at speed.
        draw_arrows(canvas, view, cells, self.marks[cells], np.zeros(len(cells)), palette.RIVAL)

    def _renew(self, view: BoardView, hero: Cell) -> None:
        deadline = time.perf_counter() + _ARROW_SECONDS
        places, _ = on_screen(view.camera, self._cells)
        places = places[~self._fresh[self._cells[places]]]
        y, x = np.divmod(self._cells[places], self._world.level.width)
        for place in places[np.argsort(abs(x - hero[0]) + abs(y - hero[1]))].tolist():
            cell = self._cells[place]
            self.marks[cell] = self._rival.policy[self._states[place]]
            self._shown[cell] = self._fresh[cell] = True
            if time.perf_counter() >= deadline:
                return


def draw_training(
    canvas: Surface, view: BoardView, trainer: Trainer, clock: float, corner: Cell = (0, 0)
) -> None:
    """The learner and, from a table, its arrows spreading back from the prizes to the start.

    `corner` is where its level lies on the board.
    """
    world, brain = trainer.world, trainer.brain
    if isinstance(world, Table):
        informed = np.flatnonzero(brain.state_values() > (trainer.settings.initial_value or 0))
        if informed.size:
            # States are numbered from the fewest treats held, so this slice is nearest the start.
            shown = informed[informed < world.states_in(world.situation_of(int(informed[0]))).stop]
            draw_arrows(canvas, view, world.cells[shown], brain.greedy(shown), colour=palette.RIVAL)
    x, y = world.cell_of(trainer.loop.state)
    cell = x + corner[0], y + corner[1]
    view.draw_hero(
        canvas, cell, pose="walk", clock=clock, outline=palette.RIVAL, tint=palette.RIVAL
    )


def training_line(trainer: Trainer) -> str:
    return f"{trainer.steps:,} moves of practice so far"
