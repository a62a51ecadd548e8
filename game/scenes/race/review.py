"""Replays both routes, and shows what each wrong move cost."""

from collections.abc import Sequence

from pygame import Rect, Surface

from game.play.race.controllers import Replay, recording
from game.play.race.course import BEATS_A_SECOND
from game.play.race.race import Race
from game.play.race.racer import Racer
from game.play.race.review import Comparison, Mistake, Review, noise_of
from game.play.race.setup import Face
from game.scenes.context import Context
from game.scenes.race.arena import Arena
from game.scenes.race.hud import FOOT, TOP, draw_strip
from game.scenes.race.tags import draw_tag
from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.board.camera import Camera
from game.ui.input.events import Command, InputEvent, pressed_at
from game.ui.layout import GAP, columns
from game.ui.overlays.arrows import SIZES, arrow_stamp, cross_stamp
from game.ui.overlays.route import draw_frames, draw_route
from game.ui.scene import Scene, Shortcut
from game.ui.widgets.panels import draw_chevron, draw_meter
from game.world.episode import Move
from game.world.level import Cell, Level
from game.world.numerals import counted
from game.world.table import ACTION_NAMES, OFFSETS

_BEAT_SECONDS = 1 / (2 * BEATS_A_SECOND)
_MOST_MARKED = 12
_APART = 0.12
_ABOUT_WITH_NO_TABLE = (
    "This level is too large to solve, so no move can be called right or wrong. The marks are the "
    "moves that lost points as you made them. The top line compares your score with that of the "
    "best run found, which you can replay in the rival's place."
)


class ReviewScene(Scene):
    about = (
        "Each cost is exact: the best score that you could expect before the move, less the best "
        "that you could expect after choosing it. A slip is luck, and never counts as a mistake."
    )

    def __init__(
        self,
        context: Context,
        race: Race,
        rival: Face,
        review: Review | Comparison,
        keys: Sequence[Shortcut],
    ) -> None:
        self._context, self._race, self._rival = context, race, rival
        self._review, self._keys = review, keys
        if race.course.found:
            self.about = _ABOUT_WITH_NO_TABLE
        self._mistakes = review.mistakes[:_MOST_MARKED]
        self._yours = Replay(recording(race.player)), _first_passes(race.player)
        self._legend, _, self._timeline = columns(FOOT.inflate(-2 * GAP, -10), 190, 0, None)
        self._chosen, self._phase = 0, 0.0
        self._play_against(race.rival, rival.name)

    def _play_against(self, other: Racer, name: str) -> None:
        self._other, self._other_name = other, name
        self._theirs = Replay(recording(other)), _first_passes(other)
        self._length = max(self._race.player.beat, other.beat)
        self.beat, self._playing, self._replay = 0, True, self._new_replay()
        self.arena = Arena(self._replay, name, None)

    def _new_replay(self) -> Race:
        race = self._race
        replay = Race(race.course, self._yours[0], self._theirs[0], race.dice)
        replay.rival.dice = self._other.dice
        return replay

    def _swap_other(self) -> None:
        race, course = self._race, self._race.course
        if course.found and self._other is race.rival:
            self._play_against(
                Racer(course, Replay(course.found.recording)).run(), course.best_name
            )
        else:
            self._play_against(race.rival, self._rival.name)

    def shortcuts(self) -> list[Shortcut]:
        label, course = "Stop" if self._playing else "Replay", self._race.course
        keys = [Shortcut((Command.CONFIRM, Command.PAUSE), label, self._toggle)]
        if self._mistakes:
            label = "Next loss" if course.found else "Next mistake"
            keys.append(Shortcut(Command.RIGHT, label, lambda: self._turn(1)))
            keys.append(Shortcut(Command.LEFT, "Previous", lambda: self._turn(-1)))
        if course.found:
            words, lit = "Replay the best run found", self._other is not self._race.rival
            keys.append(
                Shortcut(Command.ARROWS, "Best found", self._swap_other, help=words, lit=lit)
            )
        return [*keys, *self._keys]

    def handle(self, event: InputEvent) -> None:
        if (pos := pressed_at(event)) and self._timeline.inflate(8, 12).collidepoint(pos):
            self._playing = False
            share = (pos[0] - self._timeline.x) / self._timeline.w
            self._seek(round(min(max(share, 0), 1) * self._length))

    def update(self, dt: float) -> None:
        self._phase += dt / _BEAT_SECONDS * self._playing
        while self._phase >= 1 and self._playing:
            self._phase -= 1
            if self.beat < self._length:
                self.beat += 1
                self._replay.next_beat()
            else:
                self._turn(0)
        self.arena.your_tag = "YOU" * (self._playing or not self._mistakes)
        self.arena.update(dt, _BEAT_SECONDS)

    def draw(self, canvas: Surface) -> None:
        self.arena.draw(canvas, lambda: self._draw_routes(canvas))
        if self._mistakes:
            self._draw_mistake(canvas, self._mistakes[self._chosen])
        self._draw_head(canvas)
        self._draw_foot(canvas)

    def _toggle(self) -> None:
        self._playing = not self._playing
        if self._playing and self.beat == self._length:
            self._seek(0)

    def _turn(self, step: int) -> None:
        """Stops just before a mistake, with the treats and patrols as they then were."""
        was_playing, self._playing = self._playing, False
        if self._mistakes:
            self._chosen = (self._chosen + step * (not was_playing)) % len(self._mistakes)
            self._seek(self._mistakes[self._chosen].beat - 1)
            self._context.sound.play("move")

    def _seek(self, beat: int) -> None:
        if beat < self.beat:
            self._replay, self.beat = self._new_replay(), 0
        for _ in range(beat - self.beat):
            self._replay.next_beat()
        self.beat = beat
        self.arena.show(self._replay)

    def _draw_routes(self, canvas: Surface) -> None:
        """All of each route while stopped, and as far as it has got while playing."""
        until, view = self.beat if self._playing else self._length + 1, self.arena.view
        yours, theirs = (
            _in_view(view.camera, [move for beat, move in route if beat < until])
            for _, route in (self._yours, self._theirs)
        )
        draw_route(canvas, view, theirs, palette.RIVAL, shift=_APART, dotted=True)
        draw_route(canvas, view, yours, palette.YOU, shift=-_APART)

    def _draw_mistake(self, canvas: Surface, mistake: Mistake) -> None:
        view, course = self.arena.view, self._race.course
        x, y = mistake.made.origin
        draw_frames(canvas, view, [(x, y)], palette.WHITE)
        marks = [(mistake.made, self._points(-mistake.cost), palette.BAD)]
        if mistake.better:
            marks.append((mistake.better, "Better", palette.GOOD))
        cells = [_aimed_at(course.level, move) for move, _, _ in marks]
        taken = [view.camera.rect_of(cell) for cell in ((x, y), *cells)]
        for (move, words, colour), cell in zip(marks, cells, strict=True):
            place = view.camera.rect_of(cell)
            with view.clipped(canvas):
                canvas.blit(arrow_stamp(place.w, 1 << move.action, SIZES - 1, colour), place)
                if move is mistake.made:
                    cross = cross_stamp(place.w)
                    canvas.blit(cross, cross.get_rect(topright=place.topright))
            side = OFFSETS[move.action] if any(OFFSETS[move.action]) else (0, -1)
            taken.append(draw_tag(canvas, view, cell, words, colour, side, avoid=taken))

    def _points(self, points: float, *, signed: bool = True) -> str:
        return self._race.course.show(points, signed=signed, finer=2)

    def _draw_head(self, canvas: Surface) -> None:
        draw_strip(canvas, TOP)
        course, review = self._race.course, self._review
        title, words, gains = (
            self._judged(review) if isinstance(review, Review) else self._compared(review)
        )
        end = draw_text(canvas, title, (2 * GAP, 6), palette.GOLD, shadow=True).right
        draw_text(canvas, words, (end + 2 * GAP, 6))
        noise = noise_of(course)
        parts = [f"{name} {self._points(g)}" for name, g in gains.items() if abs(g) > noise]
        best = f"{course.best_name} {self._points(course.best, signed=False)}"
        line = " · ".join([best, *parts, f"you scored {course.show(self._race.player.score)}"])
        draw_text(canvas, line, (2 * GAP, 21), palette.TEXT_DIM, max_width=TOP.w - 4 * GAP)

    def _compared(self, comparison: Comparison) -> tuple[str, str, dict[str, float]]:
        gaps = {source.value.lower(): gap for source, gap in comparison.gaps.items()}
        if not self._mistakes:
            return (
                "NO MISHAPS",
                "This level has too many ways to play for each move to be judged.",
                gaps,
            )
        loss = self._mistakes[self._chosen]
        title = f"LOSS {self._chosen + 1} BY SIZE" if self._chosen else "YOUR BIGGEST LOSS"
        lost = self._points(loss.cost, signed=False)
        words = f"On beat {loss.beat}, {_doing(loss.made.action)} lost {lost}."
        return title, f"{words} Here the best move is not known.", gaps

    def _judged(self, review: Review) -> tuple[str, str, dict[str, float]]:
        """The title, the sentence, and what lies between the best score and the player's."""
        race = self._race
        title, words = "NO WRONG MOVES", "Every move that you made was a best one."
        if self._mistakes:
            mistake = self._mistakes[self._chosen]
            title = f"MISTAKE {self._chosen + 1} BY COST" if self._chosen else "YOUR COSTLIEST MOVE"
            better = _doing(mistake.better.action) if mistake.better else "standing still"
            average = " on average" * bool(race.course.table.slip.any())
            words = (
                f"On beat {mistake.beat}, {_doing(mistake.made.action)} cost "
                f"{self._points(mistake.cost, signed=False)}{average}: {better} was better."
            )
        costs = {
            counted(len(review.mistakes), "mistake"): sum(m.cost for m in review.mistakes),
            f"{counted(review.idle_beats, 'beat')} standing still": review.idle_cost,
            "freezing": review.freeze_cost,
            "not getting out": review.unfinished_cost,
            "luck": -review.luck,
        }
        return title, words, {name: -cost for name, cost in costs.items()}

    def _draw_foot(self, canvas: Surface) -> None:
        draw_strip(canvas, FOOT)
        x, y = self._legend.midleft
        canvas.fill(palette.YOU, (x, y - 1, 15, 3))
        x = draw_text(canvas, "You", (x + 19, y), palette.YOU, anchor="midleft").right + 10
        for dot in range(3):
            canvas.fill(palette.RIVAL, (x + 6 * dot, y - 1, 3, 3))
        draw_text(canvas, self._other_name, (x + 19, y), palette.RIVAL, anchor="midleft")
        line = self._timeline
        draw_text(canvas, f"Beat {self.beat}", (line.x - GAP, y), anchor="midright")
        draw_meter(canvas, line, self.beat / self._length, palette.VIOLET)
        for number, mistake in reversed(list(enumerate(self._mistakes))):
            at = line.x + round((mistake.beat - 1) / self._length * (line.w - 2))
            canvas.fill(palette.BAD, Rect(at, line.y + 1, 2, line.h - 2))
            if number == self._chosen:
                draw_chevron(canvas, (at, line.y - 2), (0, 1), palette.WHITE)


def _first_passes(racer: Racer) -> list[tuple[int, Move]]:
    """Each stretch of the route once, with the beat in which it was first walked."""
    passes: dict[tuple[int, int], int] = {}
    world = racer.course.world
    for index, entry in enumerate(racer.log):
        passes.setdefault((world.layout.cell(world.code_of(entry.state)), entry.heading), index)
    return [(racer.log[index].beat, racer.move(index)) for index in passes.values()]


def _in_view(camera: Camera, route: list[Move]) -> list[Move]:
    """With its two ends. A long route has too many moves to draw in a frame."""
    xs, ys = (range(span.start - 1, span.stop + 1) for span in camera.visible())
    seen = [move for move in route if move.origin[0] in xs and move.origin[1] in ys]
    return [*route[:1], *seen, *route[-1:]]


def _aimed_at(level: Level, move: Move) -> Cell:
    """The hero's own cell, for a move off the board."""
    (x, y), (dx, dy) = move.origin, OFFSETS[move.action]
    return (x + dx, y + dy) if level.contains((x + dx, y + dy)) else (x, y)


def _doing(action: int) -> str:
    return f"going {ACTION_NAMES[action]}" if any(OFFSETS[action]) else "waiting"
