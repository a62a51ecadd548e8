"""What the editor's tests share."""

from game.world.level import Level

ROOM = Level(name="Room", grid=("S.....", "......", "......", ".....E"))


def at(editor, x, y):
    return editor.board.view.camera.centre_of((x, y))


def paint(game, editor, *cells, button=1):
    game.drag(*(at(editor, *cell) for cell in cells), button=button)


def level_of(editor):
    return editor.tools.document.level


def answered(game, editor):
    game.until(lambda: editor.ready)
    return game.text


def open_saved(game, level=ROOM):
    entry = game.context.levels.save(level)
    return game.open("edit", entry), entry.path


def fill_in(game, label, text):
    """Types over a form's text or number."""
    game.click(label)
    game.press("ctrl+a")
    game.type(text)
    game.press("enter")


def name_it(game, name):
    game.type(name)
    game.press("enter")
    game.settle()
