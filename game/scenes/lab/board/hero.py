"""The hero of a lab board, who walks, teleports, retraces an episode, or is a blur."""

from pygame import Surface

from game.learn.training.runner import Step
from game.play.lab.agent_view import AgentView
from game.play.lab.pace import STROLL
from game.play.lab.slices import home_state
from game.ui.audio.sound import Sound
from game.ui.board.actor import Actor
from game.ui.board.camera import Point
from game.ui.board.view import BoardView, glide
from game.world.world import World

_LONGEST_MOVE = 0.3
_ENDING_SECONDS = 0.9
_BLUR_SECONDS = 0.08
_LOUDEST_RATE = 10
_SOLID, _FAINT = 255, 130


class Hero:
    def __init__(self, world: World, sound: Sound | None) -> None:
        self.actor = Actor(world, home_state(world))
        self.action: int | None = None
        self._sound = sound
        self._step: Step | None = None
        self._walked_back = 0
        self._age = _BLUR_SECONDS
        self._awaits_restart = False
        self._retracing: tuple[Point, Point, float] | None = None

    @property
    def is_acting(self) -> bool:
        """Whether a move, or the end of an episode, is still playing."""
        return self.actor.busy or self._awaits_restart

    def update(self, shown: AgentView, dt: float, rate: float) -> None:
        """`rate` is in steps a second, and 0 while it is paused."""
        actor, step = self.actor, shown.step
        seconds = min(_LONGEST_MOVE, 0.9 / (rate or STROLL))
        actor.sound = self._sound if rate <= _LOUDEST_RATE else None
        if step is None:
            self._blur(shown, rate)
        elif step is not self._step:
            self._begin(shown, step, seconds)
        elif shown.update and shown.walked_back != self._walked_back:
            self._retrace(shown.update.state, seconds)
        self._step, self._walked_back = step, shown.walked_back
        self._age += dt
        was_busy = actor.busy
        actor.update(dt)
        if self._retracing:
            start, end, seconds = self._retracing
            actor.position = glide(start, end, min(1, self._age / seconds))
        if step and step.move and step.episode_over:
            if was_busy and not actor.busy and step.move.next_state != actor.world.end:
                actor.freeze()
            has_lingered = self._age > _ENDING_SECONDS and not shown.walking_back
            if self._awaits_restart and has_lingered and shown.state is not None:
                self._stand(shown.state)
                self._awaits_restart = False

    def draw(self, canvas: Surface, view: BoardView, *, faint: bool) -> None:
        self.actor.alpha = _FAINT if faint or self._retracing else _SOLID
        self.actor.draw(canvas, view)

    def _stand(self, state: int) -> None:
        self.actor.place(state)
        self._age, self._retracing = 0, None

    def _blur(self, shown: AgentView, rate: float) -> None:
        self.action, self._awaits_restart = None, False
        if self._step:
            self.actor.effects.clear()
        if shown.state is not None and (self._step or not rate or self._age >= _BLUR_SECONDS):
            self._stand(shown.state)

    def _begin(self, shown: AgentView, step: Step, seconds: float) -> None:
        actor, left = self.actor, self.actor.position
        self._age, self._retracing, self._awaits_restart = 0, None, step.episode_over
        self.action = step.move.action if step.move else None
        if step.move:
            actor.play(step.move, seconds)
            return
        actor.place(step.state)
        if shown.brain.agent.teleports:
            actor.effects.burst("puff", left)
            actor.effects.burst("sparkle", actor.position)
            if actor.sound:
                actor.sound.play("teleport")

    def _retrace(self, state: int, seconds: float) -> None:
        start = self.actor.position
        self._stand(state)
        self._retracing = start, self.actor.position, seconds
        if self.actor.sound:
            self.actor.sound.play("tally")
