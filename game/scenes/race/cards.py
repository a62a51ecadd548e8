"""A rival's card: who it is, how long it trained, its pace and its mistake rate."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Rect, Surface

from game.play.race.course import BEATS_A_SECOND, Course
from game.play.race.results import SavedRun
from game.play.race.rivals import Ghost, Rival
from game.play.race.setup import Face, face_of
from game.play.race.training import RivalTraining
from game.scenes.race.hud import PORTRAIT, portrait
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_text, wrap
from game.ui.art.sprites import sprite
from game.ui.scene import Action, Transition
from game.ui.widgets.controls import Button
from game.ui.widgets.panels import draw_figure, draw_meter, draw_panel, draw_well
from game.world.numerals import short

_CAPTIONS = ("Clumsy", "Quick", "Sharp", "Near perfect")
_CAPTIONS_WITH_NO_TABLE = (*_CAPTIONS[:-1], "Sharpest")
_LIFT = 4
_ROW = LINE_HEIGHT + 3


class Facts(NamedTuple):
    """What a card says: rows of figures, or words, or a meter while its rival trains."""

    help: str
    figures: tuple[tuple[str, str], ...] = ()
    words: str = ""
    progress: float | None = None


def facts_of(rival: Rival, course: Course) -> Facts:
    trained, stand_in = rival.trained, "planner" if course.found else "solver"
    figures = (
        ("Trained", f"{short(trained.steps, 2)} moves") if trained else ("Uses", f"the {stand_in}"),
        ("Pace", f"{rival.pace:.0%}"),
        ("Mistakes", f"{rival.mistake_rate:.0%}"),
    )
    if trained and trained.on_small_version:
        past = f"{trained.learner}, after {trained.steps:,} moves on a small version of this level."
    elif trained:
        past = f"{trained.learner}, after {trained.steps:,} moves of practice."
    elif course.found:
        past = "A learner could not master this level, so it follows a route planner."
    else:
        past = "A learner could not master this level in time, so it follows the exact solver."
    speed = f"{rival.pace * BEATS_A_SECOND:.1f} moves to your {BEATS_A_SECOND}"
    errs = (
        f", and 1 in {round(1 / rival.mistake_rate)} is a wrong turn" if rival.mistake_rate else ""
    )
    return Facts(f"{past} It makes {speed}{errs}.", figures)


class RivalCard(Button):
    def __init__(
        self,
        face: Face,
        caption: str,
        facts: Callable[[], Facts],
        action: Action,
        *,
        beaten: bool = False,
        enabled: bool = True,
    ) -> None:
        super().__init__(face.name, action, enabled=enabled)
        self._face, self._caption, self._facts, self._beaten = face, caption, facts, beaten

    @property
    def help_line(self) -> str:
        return self._facts().help

    def draw(self, canvas: Surface, focused: bool) -> None:
        rect = self.rect.move(0, -_LIFT * focused)
        inside = draw_panel(canvas, rect, edge=palette.GOLD if focused else palette.EDGE)
        frame = Rect(0, 0, PORTRAIT + 6, PORTRAIT + 6).move_to(midtop=inside.midtop)
        draw_well(canvas, frame, palette.RIVAL if focused else palette.PANEL_LIGHT)
        picture = portrait(self._face.portrait)
        if not self.enabled:
            picture = sprite(self._face.portrait, 2, tint=palette.SLATE, alpha=150)
        canvas.blit(picture, picture.get_rect(center=frame.center))
        if self._beaten:
            canvas.blit(sprite("crown"), (frame.right + 5, frame.y + 4))
            pos = (frame.right + 13, frame.y + 22)
            draw_text(canvas, "WON", pos, palette.GOLD, anchor="midtop", tiny=True)
        x, y = inside.centerx, frame.bottom + 3
        name = f"▶ {self.label} ◀" if focused else self.label
        colour = palette.GOLD if focused else palette.TEXT if self.enabled else palette.STEEL
        draw_text(canvas, name, (x, y), colour, anchor="midtop", shadow=True)
        draw_text(canvas, self._caption, (x, y + 11), palette.RIVAL, anchor="midtop")
        self._draw_facts(canvas, Rect(inside.x, y + 26, inside.w, 3 * _ROW))

    def _draw_facts(self, canvas: Surface, rect: Rect) -> None:
        facts = self._facts()
        canvas.fill(palette.PANEL_LIGHT, (rect.x, rect.y - 3, rect.w, 1))
        for number, figure in enumerate(facts.figures):
            draw_figure(canvas, rect.move(0, number * _ROW), *figure, palette.TEXT)
        for number, line in enumerate(wrap(facts.words, rect.w)):
            pos = (rect.centerx, rect.y + number * (LINE_HEIGHT + 1))
            draw_text(canvas, line, pos, palette.TEXT_DIM, anchor="midtop")
        if facts.progress is not None:
            meter = Rect(rect.x, rect.bottom - 12, rect.w, 8)
            draw_meter(canvas, meter, facts.progress, palette.RIVAL)


def named_card(training: RivalTraining, index: int, action: Action, *, beaten: bool) -> RivalCard:
    def facts() -> Facts:
        if index < len(training.rivals):
            return facts_of(training.rivals[index], training.course)
        line = "It is still learning this level. Choose it now, and it finishes in the countdown."
        return Facts(line, words="Training…", progress=training.progress)

    captions = _CAPTIONS_WITH_NO_TABLE if training.course.found else _CAPTIONS
    return RivalCard(face_of(index), captions[index], facts, action, beaten=beaten)


def brain_card(course: Course, brain: Rival | None, saved: int, action: Action) -> RivalCard:
    if brain:
        facts = facts_of(brain, course)
    elif saved:
        facts = Facts("Race an agent that you trained and saved.", words=f"{saved} saved")
    else:
        facts = Facts("Train an agent on this level, and then race it.", words="Train one first")
    return RivalCard(Face("Your brain", "brain"), "Home-made", lambda: facts, action)


def ghost_card(
    course: Course, run: SavedRun | None, race: Callable[[Ghost, int], Transition]
) -> RivalCard:
    """`race` is given the ghost and the seed of the board that it ran on."""
    face, ghost = Face(Ghost.name, Ghost.portrait), Ghost.decode(run.moves) if run else None
    if not (run and ghost):
        facts = Facts("Your best run comes back to race you.", words="Finish a race first")
        return RivalCard(face, "Your best run", lambda: facts, lambda: None, enabled=False)
    figures = (("Score", course.show(run.score)), ("Beats", f"{len(ghost.moves):,}"))
    facts = Facts("Your best run, move for move, on the same board and the same ice.", figures)
    return RivalCard(face, "Your best run", lambda: facts, lambda: race(ghost, run.seed))
