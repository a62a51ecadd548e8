"""Choosing a rival, while the four of them learn the level."""

from collections.abc import Sequence

from pygame import Rect, Surface

from game.play.race.results import MEDALS, Result
from game.play.race.training import RivalTraining
from game.scenes.context import Context
from game.scenes.race.cards import RivalCard
from game.scenes.race.hud import medal_sprite
from game.scenes.race.rival_overlay import TRAINING_SECONDS, draw_training, training_line
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_paragraph, draw_text
from game.ui.board.view import BoardView
from game.ui.input.events import Command
from game.ui.layout import BODY, GAP, columns, inset, rows
from game.ui.scene import Shortcut, Transition
from game.ui.widgets.controls import Controls, ControlScene
from game.ui.widgets.panels import clear, draw_figure, draw_panel, draw_title_bar, draw_well

_CARD_HEIGHT, _PANEL_WIDTH = 118, 226


_ABOUT_WITH_NO_TABLE = (
    "The four rivals are one learner at four stages of its training, on a small version of this "
    "level. They pass up the treats that the best run found leaves. Each is given a pace and a "
    "rate of mistakes, and none ever catches up by cheating. Medals depend on your score alone. "
    "The best found is a route planner's, and you may be able to beat it."
)


class RivalSelect(ControlScene):
    about = (
        "The four rivals are one learner at four stages of its training on this level. Each is "
        "then given a pace and a rate of mistakes, and nothing else: none of them ever catches up "
        "by cheating. Medals depend on your score alone, whoever you race."
    )

    def __init__(
        self,
        context: Context,
        title: str,
        training: RivalTraining,
        best: Result,
        cards: Sequence[RivalCard],
        chosen: int,
        shortcuts: Sequence[Shortcut],
    ) -> None:
        self._title, self._training, self._best = title, training, best
        self._course, self._shortcuts = training.course, shortcuts
        if self._course.found:
            self.about = _ABOUT_WITH_NO_TABLE
        self.tune = self._course.level.theme
        top, card_row, self._help = rows(
            inset(BODY, GAP), None, _CARD_HEIGHT + GAP, LINE_HEIGHT + 2
        )
        self._well, self._panel = columns(top, None, _PANEL_WIDTH)
        self._view = BoardView(self._course.level, inset(self._well, 1))
        self._view.camera.show_all()
        for card, rect in zip(cards, columns(card_row, *[None] * len(cards), gap=2), strict=True):
            card.rect = Rect(rect.x, rect.y + GAP, rect.w, _CARD_HEIGHT)
        self.controls = Controls(context.sound, cards)
        self.controls.focus(cards[chosen])
        self._first_choice = cards[chosen]
        self._clock = 0.0

    @property
    def ready(self) -> bool:
        return self._training.done

    def posed(self) -> Transition:
        return self._first_choice.action()

    def shortcuts(self) -> list[Shortcut]:
        return [
            Shortcut(Command.CONFIRM, "Race!"),
            Shortcut((Command.LEFT, Command.RIGHT), "Choose a rival"),
            *self._shortcuts,
        ]

    def update(self, dt: float) -> None:
        self._clock += dt
        self._training.spend(TRAINING_SECONDS)

    def draw(self, canvas: Surface) -> None:
        clear(canvas)
        draw_title_bar(canvas, self._title, "Choose your rival")
        self._draw_board(canvas)
        self._draw_targets(canvas)
        self.controls.draw(canvas)
        line, place = self.controls.help_line, self._help
        draw_text(canvas, line, place.center, palette.TEXT_DIM, anchor="center", max_width=place.w)

    def _draw_board(self, canvas: Surface) -> None:
        view, course, trainer = self._view, self._course, self._training.trainer
        draw_well(canvas, self._well, palette.EDGE)
        view.draw_terrain(canvas)
        view.draw_items(canvas, self._clock)
        view.draw_patrols(canvas, 0, self._clock)
        start = course.world.cell_of(course.start)
        view.draw_hero(canvas, start, clock=self._clock, outline=palette.YOU)
        if trainer and not self._training.done:
            draw_training(canvas, view, trainer, self._clock, self._training.practice.corner)
            pos, words = self._well.move(0, -2).midbottom, f"Training: {training_line(trainer)}"
            draw_text(canvas, words, pos, palette.RIVAL, anchor="midbottom", outline=True)

    def _draw_targets(self, canvas: Surface) -> None:
        course, best = self._course, self._best
        hint, medals, scores = rows(draw_panel(canvas, self._panel), None, 66, 2 * LINE_HEIGHT + 4)
        words = course.level.hint or "Finish with a higher score than your rival."
        if course.scoring.pays_once:
            words += " In a race here, only treats and the exit add points."
        if course.found:
            words += " This level is too large to solve, so medals go by the best run found."
        draw_paragraph(canvas, words, inset(hint, 2), palette.CREAM)
        for medal, rect in enumerate(columns(medals, None, None, None), 1):
            won = best.medal >= medal
            x, y = draw_well(canvas, rect, palette.GOLD if won else palette.PANEL_LIGHT).midtop
            picture = medal_sprite(medal, 2)
            canvas.blit(picture, picture.get_rect(midtop=(x, y + 4)))
            name = MEDALS[medal].capitalize() + " ✓" * won
            draw_text(canvas, name, (x, y + 39), palette.TEXT_DIM, anchor="midtop")
            draw_text(canvas, course.show(course.medals[medal - 1]), (x, y + 51), anchor="midtop")
        figures = {
            "Your best": course.show(best.run.score) if best.run else "none yet",
            course.best_name + ", on average" * course.world.has_slips: course.show(course.best),
        }
        for figure, row in zip(figures.items(), rows(scores, None, None, gap=0), strict=True):
            draw_figure(canvas, inset(row, 2), *figure, palette.TEXT)
