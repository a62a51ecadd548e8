"""The list of lessons."""

from functools import partial

from pygame import Rect, Surface

from game.scenes.context import Context
from game.scenes.lessons.flow import LessonFlow
from game.scenes.loading import Loading, Refusal
from game.store.lessons import BrokenLesson, LessonEntry, Lessons
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_paragraph
from game.ui.board.thumbnails import thumbnail
from game.ui.input.events import Command
from game.ui.layout import BODY, GAP, columns, inset, rows
from game.ui.scene import Push, Scene, Shortcut, Transition
from game.ui.widgets.controls import Controls, ControlScene, Widget
from game.ui.widgets.menu import Menu
from game.ui.widgets.panels import clear, draw_panel, draw_title_bar, draw_well, panel_inside
from game.ui.widgets.rows import Heading, Item

Listing = list[LessonEntry | BrokenLesson]
_LIST_WIDTH, _ROW_HEIGHT, _PICTURE_HEIGHT = 296, 21, 196


def open_lessons(context: Context) -> Scene:
    lessons = Lessons(context.folder, context.toast)
    return Loading(context, "Lessons", lessons.all, partial(LessonList, context, lessons))


class LessonList(ControlScene):
    tune = "title"

    def __init__(self, context: Context, lessons: Lessons, listing: Listing) -> None:
        self._context, self._lessons = context, lessons
        self.about = (
            "Short experiments in the training screen, best taken in order. "
            f"Lesson files of your own go in {lessons.folder}"
        )
        self.entries = [each for each in listing if isinstance(each, LessonEntry)]
        self._left, self._right = columns(inset(BODY, GAP), _LIST_WIDTH, None)
        self._picture, self._words = rows(
            panel_inside(self._right, titled=True), _PICTURE_HEIGHT, None, gap=2 * GAP
        )
        self._pictured: tuple[LessonEntry, Surface] | None = None
        self._items = {self._item(each): each for each in listing}
        lines: list[Widget] = list(self._items)
        if (ours := sum(entry.built_in for entry in self.entries)) < len(lines):
            lines.insert(ours, Heading("Added lessons"))
        self._menu = Menu(panel_inside(self._left), lines, row_height=_ROW_HEIGHT, wrap=True)
        self.controls = Controls(context.sound, [self._menu])
        self._completed = -1
        self.resumed()

    @property
    def selected(self) -> LessonEntry | BrokenLesson:
        item = self._menu.selected
        assert isinstance(item, Item)
        return self._items[item]

    def resumed(self) -> None:
        """Each new tick moves the selection on to the first lesson that has none."""
        waiting = []
        for item, each in self._items.items():
            if isinstance(each, LessonEntry):
                done, pages = self._lessons.is_completed(each), len(each.lesson.pages)
                item.detail = "✓ Done" if done else f"{pages} page{'s' * (pages > 1)}"
                waiting += [item] * (not done)
        completed = len(self.entries) - len(waiting)
        if waiting and completed != self._completed:
            self._menu.select(self._menu.rows.index(waiting[0]))
        self._completed = completed
        self.update(0)

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut((Command.UP, Command.DOWN), "Select"), Shortcut(Command.CONFIRM, "Start")]

    def update(self, dt: float) -> Transition:
        entry = self.selected
        if isinstance(entry, LessonEntry) and not (self._pictured and self._pictured[0] is entry):
            level = entry.lesson.pages[0].level
            self._pictured = entry, thumbnail(level, inset(self._picture, 1).size)
        return None

    @property
    def idle(self) -> bool:
        return True

    def draw(self, canvas: Surface) -> None:
        clear(canvas)
        draw_title_bar(canvas, "Lessons", f"{self._completed} of {len(self.entries)} done")
        draw_panel(canvas, self._left)
        self.controls.draw(canvas)
        entry = self.selected
        if isinstance(entry, BrokenLesson):
            draw_paragraph(canvas, entry.problem, draw_panel(canvas, self._right, entry.path.name))
            return
        draw_panel(canvas, self._right, entry.lesson.title)
        well = draw_well(canvas, self._picture)
        if self._pictured:
            canvas.blit(self._pictured[1], well)
        top = draw_paragraph(canvas, entry.lesson.summary, self._words).bottom + LINE_HEIGHT // 2
        if terms := entry.lesson.terms:
            rest = Rect(self._words.x, top, self._words.w, self._words.bottom - top)
            draw_paragraph(canvas, f"Explains: {', '.join(terms)}", rest, palette.GOLD)

    def _item(self, each: LessonEntry | BrokenLesson) -> Item:
        if isinstance(each, BrokenLesson):
            return Item(each.path.name, partial(self._refuse, each), detail="✗ Cannot be read")
        place = next(n for n, entry in enumerate(self.entries) if entry is each)
        return Item(f"{place + 1}. {each.lesson.title}", partial(self._begin, place))

    def _refuse(self, broken: BrokenLesson) -> Transition:
        return Push(Refusal(self._context, broken.problem))

    def _begin(self, place: int) -> Transition:
        return Push(LessonFlow(self._context, self._lessons, self.entries[place:]).begin())
