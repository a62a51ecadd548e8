"""A hero on a board, acting out the moves made there."""

import math
from collections.abc import Callable
from typing import NamedTuple, Unpack

from pygame import Surface

from game.ui.art.heroes import FACING_DOWN, Pose
from game.ui.art.sprites import Style
from game.ui.audio.sound import Effect, Sound
from game.ui.board.camera import Point
from game.ui.board.effects import Effects
from game.ui.board.view import BoardView, glide
from game.world.episode import Move
from game.world.table import OFFSETS, WAIT
from game.world.tiles import MoveEvent
from game.world.world import World

OnArrival = Callable[[Move], None] | None

_LEAN = 0.3
_WALK_LINGERS, _FLINCH_SECONDS = 0.08, 0.2


class _Reaction(NamedTuple):
    sound: Effect
    burst: str = ""
    pose: Pose = "stand"


# On arrival. Every one that applies plays its burst, and the first gives the sound and the pose.
_REACTIONS = {
    MoveEvent.MESS_BAD: _Reaction("disgrace", "mess", "squat"),
    MoveEvent.MESS_OK: _Reaction("praise", "heart", "squat"),
    MoveEvent.EXIT: _Reaction("exit", "sparkle", "cheer"),
    MoveEvent.PIT: _Reaction("fall", "puff", "hurt"),
    MoveEvent.CLIFF: _Reaction("fall", "puff", "hurt"),
    MoveEvent.GHOST | MoveEvent.PATROL: _Reaction("ghost", "fright", "hurt"),
    MoveEvent.TREAT: _Reaction("treat", "sparkle"),
    MoveEvent.KEY: _Reaction("key", "sparkle"),
    MoveEvent.DOOR: _Reaction("door"),
    MoveEvent.BED: _Reaction("bed", pose="sleep"),
}
_SPLASH = _Reaction("splash", "splash", "hurt")
_SCORED = MoveEvent.PATROL | MoveEvent.MESS_OK | MoveEvent.MESS_BAD


class Actor:
    """With no `sound` it is silent."""

    def __init__(
        self, world: World, state: int, sound: Sound | None = None, **style: Unpack[Style]
    ) -> None:
        self.world, self.sound, self._style = world, sound, style
        self.alpha = style.get("alpha", 255)
        self.effects = Effects(style.get("tint"))
        self.clock = 0.0
        # A hero who runs straight on would otherwise show a fright for no time at all.
        self._flinch: tuple[Pose, float] = ("stand", 0.0)
        self.place(state)

    def place(self, state: int) -> None:
        """Stands in a state at once, as at the start of an episode."""
        self.situation = self.world.situation_of(state)
        self.position: Point = self.world.cell_of(state)
        self.facing = FACING_DOWN
        self.pose: Pose = "stand"
        self.visible = True
        self._tick = self.situation.tick
        self._move: Move | None = None
        self._path: list[Point] = []
        self._elapsed = self._seconds = 0.0

    def play(self, move: Move, seconds: float, on_arrival: OnArrival = None) -> None:
        """Acts the move out over this time. One that is still under way takes effect at once."""
        partway = self.position
        self._arrive(on_arrival)
        dozing = self.pose == "sleep"
        self.place(move.state)
        self._move, self._seconds, self._path = move, seconds, _path_of(move)
        if math.dist(partway, move.origin) < 1:
            self.position = self._path[0] = partway
        self.facing = move.action
        self.pose = "walk" if move.action != WAIT else "sleep" if dozing else "stand"
        if move.events & MoveEvent.SLIPPED:
            self.effects.burst("dust", move.origin)
            self._play("skid")
        elif move.events & MoveEvent.BLOWN:
            self._play("wind")
        elif move.action != WAIT:
            self._play("bump" if move.events & MoveEvent.BUMPED else "step")

    def freeze(self) -> None:
        """The episode has been cut off."""
        self._arrive()
        if self.world.level.theme == "lake":
            self.pose = "frozen"
            self._play("freeze")

    @property
    def busy(self) -> bool:
        return self._move is not None

    @property
    def tick(self) -> float:
        """The move count for `draw_patrols`, fractional while a move is under way."""
        return self._tick + (self._elapsed / self._seconds if self._move and self._seconds else 0)

    def update(self, dt: float, on_arrival: OnArrival = None) -> None:
        self.clock += dt
        self._elapsed += dt
        self.effects.update(dt)
        if self._move and self._elapsed < self._seconds:
            leg, share = divmod(self._elapsed / self._seconds * (len(self._path) - 1), 1)
            self.position = glide(self._path[int(leg)], self._path[int(leg) + 1], share)
            return
        self._arrive(on_arrival)
        if self.pose == "walk" and self._elapsed > self._seconds + _WALK_LINGERS:
            self.pose = "stand"

    def draw_world(self, canvas: Surface, view: BoardView) -> None:
        """The items and the patrols of this hero's own copy of the level."""
        view.draw_items(canvas, self.clock, self.situation.taken, self.situation.has_key)
        view.draw_patrols(canvas, self.tick, self.clock)

    def draw(self, canvas: Surface, view: BoardView) -> None:
        self.draw_hero(canvas, view)
        self.effects.draw(canvas, view)

    def draw_hero(self, canvas: Surface, view: BoardView) -> None:
        flinch, until = self._flinch
        if self.visible:
            pose = flinch if self.clock < until else self.pose
            style = self._style | Style(alpha=self.alpha)
            view.draw_hero(canvas, self.position, self.facing, pose, self.clock, **style)

    def _arrive(self, on_arrival: OnArrival = None) -> None:
        move, self._move = self._move, None
        if move is None:
            return
        self.position = move.landing
        self._tick += 1
        if move.next_state != self.world.end:
            self.situation = self.world.situation_of(move.next_state)
            self.position = self.world.cell_of(move.next_state)
        self.visible = not (move.events & MoveEvent.PIT and move.next_state == self.world.end)
        reactions = [self._reaction(events) for events in _REACTIONS if events & move.events]
        for reaction in reactions:
            if reaction.burst:
                self.effects.burst(reaction.burst, move.landing)
        if reactions:
            self.pose = reactions[0].pose
            if self.pose in ("hurt", "squat"):
                self._flinch = (self.pose, self.clock + _FLINCH_SECONDS)
            self._play(reactions[0].sound)
        if move.reward and (move.events & _SCORED or not move.events & MoveEvent.PAID_STEP):
            self.effects.points(move.reward, move.landing)
        if on_arrival:
            on_arrival(move)

    def _reaction(self, events: MoveEvent) -> _Reaction:
        wet = events == MoveEvent.PIT and self.world.level.theme == "lake"
        return _SPLASH if wet else _REACTIONS[events]

    def _play(self, effect: Effect) -> None:
        if self.sound:
            self.sound.play(effect)


def _path_of(move: Move) -> list[Point]:
    """The corners of the hero's way. A slip starts as the move that was meant."""

    def towards(action: int, distance: float) -> Point:
        (x, y), (dx, dy) = move.origin, OFFSETS[action]
        return x + dx * distance, y + dy * distance

    path: list[Point] = [move.origin]
    if move.events & MoveEvent.SLIPPED:
        path.append(towards(move.action, _LEAN))
    if move.events & MoveEvent.BUMPED:
        path.append(towards(move.heading, _LEAN))
    elif move.events & MoveEvent.BLOWN:
        path.append(towards(move.heading, 1))
    return [*path, move.landing]
