"""One agent's board, with the hero's status above it and the slice's caption below."""

from functools import lru_cache, partial
from itertools import groupby

from pygame import Rect, Surface

from game.learn.solver import Solution, Unsolved
from game.learn.training.brain import Brain
from game.learn.training.feature_brain import FeatureBrain
from game.play.lab.agent_view import AgentView
from game.play.lab.feature_slices import SliceReader
from game.play.lab.pace import FASTEST_ACTED, FLAT_OUT
from game.play.lab.route import Route
from game.play.lab.slices import Slice, caption_of, has_slices
from game.play.lab.timeline import table_states
from game.play.lab.true_values import TrueValues
from game.scenes.lab.board.hero import Hero
from game.scenes.lab.board.layers import Wash, draw_figures, draw_moves, draw_wash, wash_of
from game.scenes.lab.frame_budget import PaintCache
from game.scenes.lab.viewpoint import Viewpoint
from game.ui import palette
from game.ui.art.font import draw_text, text_width
from game.ui.art.sprites import FRAMES_A_SECOND
from game.ui.audio.sound import Sound
from game.ui.board.hero_status import HEIGHT as STATUS_HEIGHT
from game.ui.board.hero_status import draw_hero_status
from game.ui.board.view import BoardView
from game.ui.input.events import Point
from game.ui.layout import GAP, columns, rows
from game.ui.overlays.route import draw_frames, draw_route
from game.ui.overlays.scale import Scale
from game.ui.palette import Colour
from game.ui.widgets.panels import draw_chevron
from game.world.level import Cell
from game.world.numerals import short
from game.world.state import Situation
from game.world.table import Bools
from game.world.tiles import BARE_KINDS, TileKind

_LINE = 12
UPDATED, LOOKED_AT, ALSO_UPDATED = palette.GOLD, palette.TEAL, palette.LILAC
# Numbers that change faster than this cannot be read anyway.
_REFRESH_SECONDS = 0.08
_FASTEST_EXPLAINED, _FASTEST_READ = 2, 10
_QUICK_SLICE = 1_000
_MOST_FRAMES = 200
_NOTICEABLE_FRAMES = 15
_ROOM_FOR_MINIMAP, _ROOM_FOR_ONE_LINE = 180, 400
_FURNITURE = [kind for kind in TileKind if kind.facts.drawn == "flat" and kind not in BARE_KINDS]


class Pane:
    slice: Slice
    _edition: object
    _sliced: Situation
    _reader: SliceReader | None

    def __init__(self, shown: AgentView, sound: Sound | None) -> None:
        self.shown, self.viewpoint, self._sound = shown, Viewpoint(), sound
        self.view = BoardView(shown.solution.world.level, Rect(0, 0, 1, 1))
        self.view.camera.snug = True
        self.rect = self.header = self.caption = Rect()
        self.name = ""
        """Shown above the board, where there are two."""
        self.situation = Situation()
        self.scale = Scale(0, 1)
        self.truth = TrueValues()
        self._true_scale: tuple[object, Scale] = (None, self.scale)
        self._wanted_scale: tuple[object, Scale] = (None, self.scale)
        self._route = Route()
        self._board = PaintCache()
        self._is_slow = self.is_explaining = False
        self.has_changed = False
        """Whether this frame has to paint the board afresh."""
        self._age = self._rate = 0.0
        self._enter(shown.solution)

    @property
    def wanted_scale(self) -> Scale:
        """That of the true values, widened if many of the agent's own lie outside it."""
        part, wedges = self.slice, "wedges" in self.viewpoint.layers
        if not part.has_truth:
            low, high = (float(f"{end:.3g}") for end in part.own_range(of_actions=wedges))
            return Scale(low, high).widened(low, high)
        if self._true_scale[0] != (key := (part.solution, part.states, wedges)):
            self._true_scale = key, Scale(*part.true_range(of_actions=wedges))
        if self._wanted_scale[0] != (part, wedges):
            scale = self._true_scale[1].widened(*part.spread)
            self._wanted_scale = (part, wedges), scale.down_to(part.least(of_actions=wedges))
        return self._wanted_scale[1]

    @property
    def wash(self) -> Wash:
        """An agent with no table has only its visits to show."""
        has_values = self.shown.brain.agent.keeps != "nothing"
        layers = self.viewpoint.layers
        return wash_of(layers if has_values else layers & {"visits"}, self.view.camera.cell_size)

    @property
    def most_visits(self) -> int:
        return max(2, int(self.slice.visits.max(initial=0)))

    @property
    def brain(self) -> Brain:
        """To ask about states of the slice on show."""
        brain = self.shown.brain
        return (
            self._reader.reading(brain)
            if self._reader and isinstance(brain, FeatureBrain)
            else brain
        )

    def state_at(self, cell: Cell) -> int | None:
        if self._reader:
            return self._reader.state_at(cell)
        return self.shown.brain.world.state_at(cell, self.situation)

    def divide(self, rect: Rect) -> list[Rect]:
        """Into the header, the board's area and the caption."""
        sliced = self.has_slices
        header = STATUS_HEIGHT if sliced or self.view.level.theme == "lake" else 0
        header = max(_LINE, header + _LINE * bool(self.name and rect.w < _ROOM_FOR_ONE_LINE))
        return rows(rect, header, None, _LINE * sliced, gap=0)

    def place(self, rect: Rect) -> None:
        if rect == self.rect and self.header == self.divide(rect)[0]:
            return
        self.rect, camera = rect, self.view.camera
        self.header, area, self.caption = self.divide(rect)
        self.view.set_area(area)
        camera.reset_zoom()
        camera.centre_on(self.hero.actor.position)

    def update(self, shown: AgentView, viewpoint: Viewpoint, dt: float, rate: float) -> None:
        previous, self.shown, self.viewpoint = self.shown, shown, viewpoint
        if shown.solution is not previous.solution or type(shown.brain) is not type(previous.brain):
            self._enter(shown.solution)
        self._rate, before = rate, (self.slice, self._beat)
        self._is_slow = rate <= _FASTEST_EXPLAINED or bool(shown.step and shown.step.forced)
        self.is_explaining = shown.step is not None and self._is_slow
        self.hero.update(shown, dt, rate)
        actor, pinned = self.hero.actor, viewpoint.pinned
        if pinned and self._exists(pinned):
            self.situation = pinned
        elif shown.state is not None:
            # At speed the hero's slice would flicker, so the one where episodes begin is shown.
            self.situation = Situation() if self._is_fast else actor.situation
        if not self._exists(self.situation):
            self.situation = Situation()
        if reader := self._reader:
            reader.turn_to(self.situation)
            if reader.read_some(*self.view.camera.visible(), actor.position):
                self._edition = None
        self._age += dt
        is_cheap = len(self.slice.states) <= _QUICK_SLICE and rate <= _FASTEST_READ
        is_due = is_cheap or not (rate or (reader and reader.frames_behind))
        is_due |= self._age > _REFRESH_SECONDS * (1 + (rate == FLAT_OUT))
        is_stale = self._is_fast or shown.edition != self._edition
        truth = self.truth.at(shown.solution, shown.brain.progress.discount)
        if (
            (is_due and is_stale)
            or self.situation != self._sliced
            or truth is not self.slice.solution
        ):
            self._read_slice(truth)
        self.has_changed = before != (self.slice, self._beat)
        if "route" in self.viewpoint.layers:
            self._route.update(shown, dt)
        if shown.step and not viewpoint.cursor and (rate or actor.busy or not shown.step.move):
            self.view.camera.follow(actor.position, dt)

    def slice_step_at(self, pos: Point) -> int | None:
        """What a click on the caption means: back, on, or 0 to follow the hero or stop."""
        places = zip((-1, 0, 1), self._caption_parts(), strict=True)
        return next((step for step, rect in places if rect.collidepoint(pos)), None)

    def draw(self, canvas: Surface, colour: Colour = palette.TEXT) -> None:
        view, part, layers = self.view, self.slice, self.viewpoint.layers
        actor, situation, camera = self.hero.actor, self.situation, self.view.camera
        with_hero = situation == actor.situation and not self._is_fast
        # A hero at rest would hide the very arrow that it is about to follow.
        rests = with_hero and self._is_slow and actor.visible and not actor.busy
        x, y = actor.position
        spot = y * view.level.width + x if rests and self.shown.state is not None else -1
        underfoot = part.cells == spot
        places = (*camera.area, *camera.board_rect)
        look = (part, places, layers, self.scale, self._route.moves, self._beat, spot)
        paint = partial(self._paint_board, among=~underfoot)
        self._board.draw(canvas, camera.area, look if self._rate else None, paint)
        view.draw_patrols(canvas, actor.tick if with_hero else situation.tick, actor.clock)
        self._draw_highlights(canvas)
        if self.shown.state is not None:
            self.hero.draw(canvas, view, faint=not with_hero)
        if underfoot.any():
            draw_moves(canvas, view, part, layers, self.scale, underfoot, over_figure=True)
            draw_figures(canvas, view, part, layers, underfoot)
        if self.viewpoint.cursor:
            draw_frames(canvas, view, [self.viewpoint.cursor], palette.WHITE)
        if camera.area.h >= _ROOM_FOR_MINIMAP:
            view.draw_minimap(canvas, [(actor.position, palette.YOU)], situation.taken)
        self._draw_header(canvas, colour)
        if self.caption.h:
            self._draw_caption(canvas)

    def _paint_board(self, canvas: Surface, among: Bools) -> None:
        view, part, layers = self.view, self.slice, self.viewpoint.layers
        view.draw_terrain(canvas)
        if wash := self.wash:
            most = self.most_visits if wash == "visits" else 0
            draw_wash(canvas, view, part, wash, self.scale, most)
            for picture, cell in self._furniture:
                view.draw_sprite(canvas, picture, cell, alpha=160)
        taken, has_key, _ = self.situation
        view.draw_items(canvas, self.hero.actor.clock, taken, has_key)
        if "route" in layers:
            states = set(part.states)
            for in_slice, moves in groupby(self._route.moves, lambda m: m.state in states):
                draw_route(canvas, view, list(moves), dotted=not in_slice)
        draw_moves(canvas, view, part, layers, self.scale, among)
        draw_figures(canvas, view, part, layers, among)

    @property
    def _is_fast(self) -> bool:
        return self._rate > FASTEST_ACTED

    @property
    def _beat(self) -> int:
        """The frame of the items' animation. At speed they move only when the numbers do."""
        return int(self.hero.actor.clock * FRAMES_A_SECOND) if self._rate <= _FASTEST_READ else 0

    def _enter(self, solution: Solution | Unsolved) -> None:
        world, level = solution.world, solution.world.level
        self.view.set_level(level)
        self.hero = Hero(world, self._sound)
        self.has_slices = has_slices(world)
        self._caption_of = lru_cache(maxsize=1)(partial(caption_of, world))
        self._states_in = lru_cache(maxsize=2)(world.states_in)
        self._furniture = [
            (kind.facts.sprite.format(theme=level.theme), cell)
            for kind in _FURNITURE
            for cell in level.find(kind)
        ]
        self.situation, self._reader = Situation(), None
        if isinstance(self.shown.brain, FeatureBrain):
            self._reader = SliceReader(world)
            self._reader.turn_to(self.situation)
        self._read_slice(self.truth.at(solution, self.shown.brain.progress.discount))

    def _exists(self, situation: Situation) -> bool:
        world = self.shown.brain.world
        # With no table, listing the states would be slow.
        return bool((self._states_in if table_states(world) else world.layout.codes_in)(situation))

    def _read_slice(self, truth: Solution | Unsolved) -> None:
        brain = self.shown.brain
        if self._reader and isinstance(brain, FeatureBrain):
            self.slice = self._reader.slice_of(brain, truth)
        else:
            self.slice = Slice(brain, truth, self._states_in(self.situation))
        self._age, self._edition, self._sliced = 0, self.shown.edition, self.situation

    def _draw_highlights(self, canvas: Surface) -> None:
        shown, world = self.shown, self.shown.brain.world
        step, update = shown.step, shown.update
        if not (step and update and (self.is_explaining or shown.walked_back or not step.move)):
            return
        others = step.updates[shown.walked_back :][:_MOST_FRAMES]
        draw_frames(canvas, self.view, {world.cell_of(u.state) for u in others}, ALSO_UPDATED)
        if step.move is None:
            table = shown.brain.table
            ahead = set(table.landing[update.state].tolist()) - {table.cells[update.state]}
            looked_at = [table.cell_at(cell) for cell in ahead]
        elif update.next_state in (None, world.end):
            looked_at = [step.move.landing]
        else:
            looked_at = [world.cell_of(update.next_state or 0)]
        here = world.cell_of(update.state)
        draw_frames(canvas, self.view, set(looked_at) - {here}, LOOKED_AT, "s'")
        draw_frames(canvas, self.view, [here], UPDATED, "s = s'" if here in looked_at else "s")

    def _draw_header(self, canvas: Surface, colour: Colour) -> None:
        shown, actor, room = self.shown, self.hero.actor, self.header.inflate(-2 * GAP, 0)
        canvas.fill(palette.PANEL, self.header)
        if self.name:
            middle = room.y + _LINE // 2 if room.h > STATUS_HEIGHT else room.centery
            name = draw_text(canvas, self.name, (room.x, middle), colour, anchor="midleft")
            if room.h > STATUS_HEIGHT:
                room = rows(room, _LINE, None, gap=0)[1]
            else:
                room = columns(room, name.w, None)[1]
        if shown.state is None or shown.brain.agent.planner:
            return
        if self._is_fast:
            words = "Too fast to follow"
            draw_text(
                canvas, words, room.midright, palette.TEXT_DIM, anchor="midright", max_width=room.w
            )
            return
        world, action = actor.world, self.hero.action
        left = draw_hero_status(canvas, room, world, actor.situation, shown.moves, action)
        noun = "Practice score" if shown.explores and not self.name else "Score"
        score = f"Move {shown.moves}   {noun} {short(shown.score)}"
        explored = "Scouting!" if shown.scouted else "Exploring!"
        explored *= bool(shown.step and shown.step.explored)
        right = room.right
        for words, ink in ((score, palette.TEXT_DIM), (explored, LOOKED_AT)):
            if left + text_width(words) <= right:
                pos = (right, room.centery)
                right = draw_text(canvas, words, pos, ink, anchor="midright").left - 3 * GAP

    def _caption_parts(self) -> list[Rect]:
        return columns(self.caption, 16, None, 16, gap=0)

    def _draw_caption(self, canvas: Surface) -> None:
        canvas.fill(palette.PANEL, self.caption)
        back, middle, on = self._caption_parts()
        draw_chevron(canvas, back.center, (-1, 0), palette.GOLD)
        draw_chevron(canvas, on.center, (1, 0), palette.GOLD)
        words = self._caption_of(self.situation)
        if self.shown.brain.row_of[-1] < table_states(self.shown.brain.world):
            note = "it cannot see this"
        elif self._reader and self._reader.frames_behind > _NOTICEABLE_FRAMES:
            note = "far cells lag"
        elif self.viewpoint.pinned:
            note = "your pick"
        else:
            note = "held still" if self._is_fast or self.shown.state is None else "follows the hero"
        full = f"Showing: {words} ({note})"
        text = full if text_width(full) <= middle.w else words
        draw_text(canvas, text, middle.center, palette.CREAM, anchor="center", max_width=middle.w)
