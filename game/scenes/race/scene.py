"""The race itself."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Surface

from game.play.race.controllers import Replay
from game.play.race.course import BEATS_A_SECOND
from game.play.race.live import SLOW_RIVAL_BEATS, LiveRace
from game.play.race.race import Race
from game.play.race.racer import Controller
from game.play.race.rivals import Rival
from game.play.race.setup import RaceSetup, face_of
from game.play.race.steering import Steering
from game.play.race.verdict import in_a_sentence
from game.scenes.context import Context
from game.scenes.race import briefing
from game.scenes.race.arena import BOARD, Arena
from game.scenes.race.countdown import Countdown, draw_shout
from game.scenes.race.hud import Hud
from game.scenes.race.pause import Pause
from game.scenes.race.rival_overlay import (
    TRAINING_SECONDS,
    RivalArrows,
    draw_training,
    training_line,
)
from game.scenes.race.steering_input import SteeringInput
from game.ui import palette
from game.ui.audio.sound import Sound
from game.ui.input.events import DIRECTIONS, Command, FocusLost, InputEvent, Press, clicked
from game.ui.scene import Action, Push, Scene, Shortcut, Transition

_EARLY_TAP_SECONDS = 0.2
_LINGER_SECONDS = 0.8
_PROMPTED_MOVES = 3
_POSED_SECONDS = 1.0


_ABOUT = (
    "You and the rival each move once a beat, in your own copy of the level. The clock drains "
    "your score, treats add to it and ghosts take from it. A pit sends you back without your "
    "treats. Finish with the higher score to win: a tie goes to you. {lead} "
    "With the mouse, hold the button on the side that you want to go."
)
_EXACT_LEAD = (
    "The lead is by what each could still get with perfect play, and In reach is your best medal "
    "on the same terms."
)
_ESTIMATED_LEAD = (
    "This level is too large to solve, so the lead and the medal beside it go by an estimate of "
    "each final score."
)


class RaceScene(Scene):
    """With an `autopilot` in the player's place, it is silent and takes no part in steering."""

    def __init__(
        self,
        context: Context,
        setup: RaceSetup,
        on_finish: Callable[[Race], Transition],
        *,
        on_decided: Callable[[Race], None] = lambda race: None,
        on_retry: Action | None = None,
        shortcuts: Sequence[Shortcut] = (),
        autopilot: Controller | None = None,
    ) -> None:
        """`on_decided` comes first, and also if the player leaves after crossing the line."""
        self._on_finish, self._on_decided, self._on_retry = on_finish, on_decided, on_retry
        self._shortcuts = shortcuts
        self.context, self.setup = context, setup
        self.about = _ABOUT.format(lead=_ESTIMATED_LEAD if setup.course.found else _EXACT_LEAD)
        self.tune = setup.course.level.theme
        self._sound: Sound | None = None if autopilot else context.sound
        self._autopilot = autopilot
        self._face = face_of(setup.opponent)
        self._steering = Steering()
        self.race = Race(setup.course, autopilot or self._steering, Replay(""), setup.dice)
        self._live = LiveRace(self.race)
        self.arena = Arena(self.race, self._face.name, self._sound)
        self.arena.your_tag = "CPU" if autopilot else "YOU"
        self.hud = Hud(self._live, self.arena, self._face, self.arena.your_tag)
        self.countdown = Countdown(self._sound, quick=setup.quick_start)
        self._input = SteeringInput(context.input, self.arena.view.camera, self.race.player)
        self.teaching = setup.teach
        """The card that a first race opens with waits for a key."""
        self.arrows: RivalArrows | None = None
        self._decided = False
        self._lingered = 0.0

    @property
    def beat_seconds(self) -> float:
        return 1 / (BEATS_A_SECOND * self.setup.speed * self.context.settings.speed)

    @property
    def ready(self) -> bool:
        return self.countdown.left < -_POSED_SECONDS

    @property
    def idle(self) -> bool:
        return self.teaching and self.setup.rival is not None

    def posed(self) -> None:
        self.teaching = False

    def shortcuts(self) -> list[Shortcut]:
        setup = self.setup
        keys = [Shortcut(DIRECTIONS, "Move", help="Tap for one step, or hold to run")]
        if setup.course.level.wait:
            keys.append(Shortcut(Command.WAIT, "Wait", help="Let one move go by where you stand"))
        if self._live.hurrying:
            keys = [Shortcut(Command.CONFIRM, "Skip", self._skip)]
        keys.append(Shortcut(Command.PAUSE, "Pause", self.pause))
        if self._on_retry:
            keys.append(Shortcut(Command.RETRY, "Retry", self._retry))
        if isinstance(setup.rival, Rival):
            toggle, lit = partial(self._toggle, setup.rival), bool(self.arrows)
            arrows = "Show what the rival would do on each square"
            keys.append(Shortcut(Command.ARROWS, "Rival's arrows", toggle, help=arrows, lit=lit))
        return [*keys, *self._shortcuts]

    def handle(self, event: InputEvent) -> Transition:
        action = self._input.tapped(event)
        if isinstance(event, FocusLost):
            return None if self.race.player.done or self.teaching else self.pause()
        if self.teaching:
            self.teaching = not (clicked(event) or (isinstance(event, Press) and not event.repeat))
        elif action is not None and self.countdown.left < _EARLY_TAP_SECONDS:
            self._steering.press(action)
        return None

    def update(self, dt: float) -> Transition:
        if not self.setup.rival:
            self.setup.training.spend(TRAINING_SECONDS)
        if not self.teaching:
            self.countdown.update(dt, held=not self.setup.rival)
        self._steering.update(dt, self._input.held, self.beat_seconds)
        if not self.countdown.running:
            self._run(dt)
        self.arena.update(dt, self.beat_seconds / self._live.hurry)
        self.hud.update(dt)
        self._lingered += dt * self._live.over
        return self._finish() if self._live.over and self._lingered >= _LINGER_SECONDS else None

    def resumed(self) -> None:
        self._input.pointing = False
        self._steering.forget_taps()
        if not (self.countdown.running or self.race.player.done or self._turn_based):
            self.countdown = Countdown(self._sound, quick=True)

    def removed(self) -> None:
        self._decide()

    def draw(self, canvas: Surface) -> None:
        setup, settings = self.setup, self.context.settings
        self.arena.draw(canvas, lambda: self.draw_overlays(canvas), shake=settings.shake)
        seconds = None if self._turn_based else self.beat_seconds
        self.hud.draw(canvas, self.note(), seconds, flash=settings.shake)
        if self.teaching:
            briefing.draw_how_to_race(canvas, self.context, self.arena, self._face.name)
            return
        if setup.teach and len(self.race.player.log) < _PROMPTED_MOVES:
            briefing.draw_key_prompts(canvas, self.arena)
        self.draw_briefing(canvas)
        self.countdown.draw(canvas, BOARD)
        if self._live.hurrying:
            words = "FINISH!" if self.race.player.out else "TIME UP!"
            colour = palette.GOLD if self.race.player.finished else palette.BAD
            draw_shout(canvas, BOARD.move_to(h=80), words, colour, 4)

    def draw_briefing(self, canvas: Surface) -> None:
        setup = self.setup
        if not setup.rival and setup.training.trainer:
            title = f"{self._face.name} is learning this level"
            briefing.draw_notice(canvas, title, training_line(setup.training.trainer))
        elif self.is_starting and not setup.quick_start:
            goal = briefing.goal_of(self.context, setup.course, self._face.name)
            briefing.draw_notice(canvas, setup.title, goal)

    @property
    def _turn_based(self) -> bool:
        return self.context.settings.turn_based and not self._autopilot

    @property
    def is_starting(self) -> bool:
        return self.countdown.running and not self.race.player.beat

    def _run(self, dt: float) -> None:
        live, race, rival = self._live, self.race, self.setup.rival
        if rival and not race.rival.beat:
            race.rival.controller = rival.controller(race.dice)
            if isinstance(rival, Rival) and rival.works_out_moves:
                live.most_beats = SLOW_RIVAL_BEATS
        leader, moves = live.leader, len(race.player.log)
        if self._turn_based:
            live.take_turn(dt, self.beat_seconds, ready=self._steering.wants_to_move)
        else:
            live.run(dt, self.beat_seconds)
        if len(race.player.log) > moves and race.player.restarted(-1):
            # They were meant for where the player was, not for the start.
            self._steering.forget_taps()
        if live.leader != leader:
            self.hud.lead_changed()
            if leader and self._sound:
                self._sound.play("lead_gained" if live.leader > 0 else "lead_lost")

    def draw_overlays(self, canvas: Surface) -> None:
        setup, arena = self.setup, self.arena
        if not setup.rival and (trainer := setup.training.trainer):
            corner = setup.training.practice.corner
            draw_training(canvas, arena.view, trainer, arena.you.clock, corner)
        elif self.arrows:
            self.arrows.draw(canvas, arena.view, arena.you.situation, self.race.player.cell)
        if self.is_starting:
            briefing.mark_goals(canvas, arena)

    def note(self) -> str:
        name = self._face.name
        arrows = f"Arrows: what {in_a_sentence(name)} would do in your place" * bool(self.arrows)
        advice = briefing.advice(self.context, self.race, name)
        return advice or arrows or self.setup.course.level.hint

    def _toggle(self, rival: Rival) -> None:
        self.arrows = None if self.arrows else RivalArrows(self.setup.course.world, rival)

    def pause(self) -> Transition:
        return Push(Pause(self.context, self._on_retry and self._retry))

    def _retry(self) -> Transition:
        self._decide()
        return self._on_retry() if self._on_retry else None

    def _decide(self) -> None:
        if self.race.player.done and not self._decided:
            self._decided = True
            self._on_decided(self.race.run())

    def _skip(self) -> Transition:
        """A slow rival's whole run would not fit one frame."""
        if self._live.most_beats > SLOW_RIVAL_BEATS or self.race.done:
            return self._finish()
        self._live.hurry_fully()
        self._lingered = _LINGER_SECONDS
        return None

    def _finish(self) -> Transition:
        self._decide()
        return self._on_finish(self.race)
