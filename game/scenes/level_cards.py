"""The level select's grid of pictures, and the panel that describes the selected level."""

from collections.abc import Hashable, Sequence
from functools import cached_property

import pygame
from pygame import Rect, Surface

from game.play.race.results import MEDALS, RIVALS, Result
from game.scenes.context import Context
from game.store.levels import BrokenLevel, LevelEntry
from game.store.progress import number_in_world
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_paragraph, draw_text
from game.ui.art.sprites import sprite
from game.ui.audio.sound import Sound
from game.ui.board.thumbnails import thumbnail
from game.ui.input.events import (
    STEPS,
    Command,
    InputEvent,
    Press,
    Wheel,
    clicked,
    command_of,
    pressed_at,
)
from game.ui.layout import GAP, columns, grid, inset, rows
from game.ui.scene import Action, Transition
from game.ui.widgets.controls import Widget
from game.ui.widgets.menu import SCROLL_BAR, draw_scroll_bar
from game.ui.widgets.panels import draw_bevel, draw_chevron, draw_figure, draw_well
from game.world.numerals import short

ACROSS, DOWN = 4, 3
LOCKED_LIGHT = (80, 70, 110)
KEPT_PICTURES = 100


class LevelCard:
    """A level, and how the player stands with it."""

    def __init__(self, context: Context, entry: LevelEntry | BrokenLevel) -> None:
        self.entry = entry
        self._progress = context.progress
        number = number_in_world(entry) if isinstance(entry, LevelEntry) else None
        self.label = f"{number}. {entry.title}" if number else entry.title
        self.playable = isinstance(entry, LevelEntry) and context.is_open(entry)
        self.locked = isinstance(entry, LevelEntry) and not self.playable

    @cached_property
    def best(self) -> Result:
        """Looked up only once the card is in view."""
        entry = self.entry
        return self._progress.best(entry.level) if isinstance(entry, LevelEntry) else Result()

    @cached_property
    def look(self) -> Hashable:
        """The same for two cards with the same picture."""
        return (repr(self.entry.level), self.locked) if isinstance(self.entry, LevelEntry) else None


class Pictures:
    """Thumbnails, made one a frame so that a full tab never stalls one."""

    def __init__(self) -> None:
        self._made: dict[Hashable, Surface] = {}
        self.complete = False

    def make(self, places: Sequence[tuple[LevelCard, Rect]]) -> None:
        wanted = {(card.look, rect.size): card for card, rect in places}
        missing = [key for key in wanted if key not in self._made]
        self.complete = not missing
        if missing:
            if len(self._made) >= KEPT_PICTURES:
                del self._made[next(key for key in self._made if key not in wanted)]
            _, size = key = missing[0]
            self._made[key] = _picture(wanted[key], size)

    def draw(self, canvas: Surface, card: LevelCard, rect: Rect) -> None:
        draw_well(canvas, rect.inflate(2, 2), palette.INK)
        if picture := self._made.get((card.look, rect.size)):
            canvas.blit(picture, rect)


def _picture(card: LevelCard, size: tuple[int, int]) -> Surface:
    if isinstance(card.entry, BrokenLevel):
        picture = Surface(size)
        picture.fill(palette.BACKGROUND)
        draw_text(picture, "✗", picture.get_rect().center, palette.BAD, anchor="center", scale=3)
        return picture
    picture = thumbnail(card.entry.level, size)
    if card.locked:
        picture.fill(LOCKED_LIGHT, special_flags=pygame.BLEND_RGB_MULT)
        padlock = sprite("padlock", 2)
        picture.blit(padlock, padlock.get_rect(center=picture.get_rect().center))
    return picture


class CardGrid(Widget):
    """A click selects a card, and a second click or Enter opens it.

    The pointer alone selects nothing, or the level would change on the way to its buttons.
    """

    def __init__(self, rect: Rect, pictures: Pictures, open_selected: Action) -> None:
        super().__init__(rect)
        self.cards: list[LevelCard] = []
        self.index = self._top_row = 0
        self._pictures, self._open_selected = pictures, open_selected
        area, self._track = columns(rect, None, SCROLL_BAR, gap=2)
        self._slots = grid(area, ACROSS, DOWN)
        self._dragging_bar = False

    @property
    def selected(self) -> LevelCard | None:
        return self.cards[self.index] if self.cards else None

    def select(self, index: int) -> None:
        self.index = max(min(index, len(self.cards) - 1), 0)
        row = self.index // ACROSS
        self._scroll_to(max(min(self._top_row, row), row - DOWN + 1))

    def picture_places(self) -> list[tuple[LevelCard, Rect]]:
        return [(card, _parts(slot)[0]) for card, slot in self._visible()]

    def uses(self, press: Press) -> bool:
        leaves = press.command is Command.UP and self.index < ACROSS
        return press.command is Command.CONFIRM or (press.command in STEPS and not leaves)

    def handle(self, event: InputEvent, sound: Sound) -> Transition:
        before, command = self.index, command_of(event)
        if command is Command.CONFIRM:
            return self._open_selected()
        if command in STEPS:
            across, down = STEPS[command]
            if self.index // ACROSS + down < self._rows:
                self.select(self.index + across + down * ACROSS)
        elif isinstance(event, Wheel):
            self._scroll_to(self._top_row - event.steps)
        elif pos := clicked(event):
            self._dragging_bar = self._track.collidepoint(pos)
            card = next((card for card, slot in self._visible() if slot.collidepoint(pos)), None)
            if card is self.selected:
                return self._open_selected()
            if card:
                self.select(self.cards.index(card))
        if self._dragging_bar and (pos := pressed_at(event)):
            share = (pos[1] - self.rect.y) / self.rect.h
            self._scroll_to(round(share * self._rows - DOWN / 2))
        if self.index != before:
            sound.play("move")
        return None

    def draw(self, canvas: Surface, focused: bool) -> None:
        for card, slot in self._visible():
            self._draw_card(canvas, card, slot, focused)
        if self._rows > DOWN:
            draw_scroll_bar(canvas, self._track, self._top_row, DOWN, self._rows)

    def _draw_card(self, canvas: Surface, card: LevelCard, slot: Rect, focused: bool) -> None:
        picture, caption = _parts(slot)
        if card is self.selected:
            draw_bevel(canvas, slot, palette.ACCENT, palette.WHITE if focused else palette.INK)
            pointer, caption = columns(caption, 6, None, gap=1)
            draw_chevron(canvas, (pointer.x + 1, pointer.centery), (1, 0), palette.INK)
            ink = palette.INK
        else:
            draw_bevel(canvas, slot, palette.SHADE if card.locked else palette.PANEL_LIGHT)
            ink = palette.STEEL if card.locked else palette.TEXT
        self._pictures.draw(canvas, card, picture)
        draw_text(canvas, card.label, caption.midleft, ink, anchor="midleft", max_width=caption.w)
        if card.best.medal:
            medal = sprite(f"medal_{MEDALS[card.best.medal]}", outline=palette.INK)
            canvas.blit(medal, medal.get_rect(topright=picture.topright))

    @property
    def _rows(self) -> int:
        return -(-len(self.cards) // ACROSS)

    def _scroll_to(self, row: int) -> None:
        self._top_row = max(min(row, self._rows - DOWN), 0)

    def _visible(self) -> list[tuple[LevelCard, Rect]]:
        first = self._top_row * ACROSS
        return list(zip(self.cards[first : first + len(self._slots)], self._slots, strict=False))


def _parts(slot: Rect) -> list[Rect]:
    """A card's picture and its caption."""
    return rows(inset(slot, GAP), None, LINE_HEIGHT, gap=3)


def draw_details(canvas: Surface, card: LevelCard, rect: Rect) -> None:
    """Below the large picture: what the level is, and the player's best on it."""
    if isinstance(card.entry, BrokenLevel):
        problem = card.entry.problem.replace(str(card.entry.path), card.entry.path.name)
        draw_paragraph(canvas, problem, rect, palette.BAD)
        return
    level, best = card.entry.level, card.best
    facts, hint, standing = rows(rect, LINE_HEIGHT, None, 36, gap=2)
    size = f"{level.width} × {level.height}" + (f" · by {level.author}" if level.author else "")
    draw_text(canvas, size, facts.topleft, palette.TEXT_DIM, max_width=facts.w)
    draw_paragraph(canvas, level.hint, hint)
    badge, words = columns(inset(draw_well(canvas, standing), 1), 32, None)
    if card.locked:
        canvas.blit(sprite("padlock", 2), badge)
        line = "Locked. Win a race or a medal on the level before it."
        draw_paragraph(canvas, line, words.move(0, 6), palette.CREAM)
        return
    canvas.blit(sprite(f"medal_{MEDALS[best.medal] or 'none'}", 2), badge)
    lines = {
        "Medal": MEDALS[best.medal].title() or "None yet",
        "Best score": short(best.run.score, 5) if best.run else "–",
        "Top rival beaten": f"{best.rival_beaten} of {RIVALS}" if best.rival_beaten else "–",
    }
    for (name, value), line_rect in zip(lines.items(), grid(words, 1, 3, gap=1), strict=True):
        draw_figure(canvas, line_rect.move_to(w=line_rect.w - 2), name, value)
