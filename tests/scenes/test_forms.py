from functools import partial

import pytest

from game.scenes.dialogs import Form, Pick
from game.ui.input.clipboard import copy_text, paste_text
from game.ui.widgets.fields import NumberField, TextField
from game.ui.widgets.rows import Choice, Heading, Item, Slider, Toggle, evenly


@pytest.fixture
def values(game):
    """Opens a form with one row of each kind, and gives what the rows hold."""
    values = {"wait": False, "theme": "lake", "slip": 0.25, "name": "Old", "width": 5}

    def field(name):
        return partial(values.get, name), partial(values.__setitem__, name)

    rows = [
        Heading("Rules"),
        Toggle("Wait", *field("wait")),
        Choice("Theme", {"lake": "Lake", "yard": "Yard", "lab": "Lab"}, *field("theme")),
        Slider("Slip", evenly(0, 1, 0.1), *field("slip")),
        TextField("Name", *field("name"), limit=12),
        NumberField("Width", *field("width"), low=1, high=100, whole=True, help="In cells."),
    ]
    game.push(Form(game.context, "Level", rows))
    return values


@pytest.mark.parametrize("device", ["", "pad "])
def test_directions_change_every_row(game, values, device):
    for key in ("right", "down", "left", "down", "right", "down", "down", "right"):
        game.press(device + key)
    assert values == {"wait": True, "theme": "lab", "slip": 0.3, "name": "Old", "width": 6}


def test_the_mouse_changes_them_too(game, values):
    game.click("Wait")
    game.click("Lake")
    game.click("Slip")
    assert values["slip"] == 0.25
    game.drag(game.find("0.25").move(-60, 0).center, (639, 0))
    assert (values["wait"], values["theme"], values["slip"]) == (True, "yard", 1)


def test_text_is_edited_and_kept_on_leaving(game, values):
    game.click("Old")
    game.type("er")
    game.press("home", "delete")
    game.move("Wait")
    copy_text("Bo\n")
    game.press("ctrl+v", "end", "backspace")
    game.type("r and wiser")
    assert values["name"] == "Old"
    game.press("escape")
    assert values["name"] == "Bolder and w"


@pytest.mark.parametrize(("name", "copied"), [("a\0b", "a b"), ("a\udcffb", "a?b"), ("é語", "é語")])
def test_any_name_from_a_file_can_be_copied(game, values, name, copied):
    values["name"] = name
    game.move("Name")
    game.press("ctrl+c")
    assert (paste_text(), values["name"]) == (copied, name)


@pytest.mark.parametrize("typed", ["0", "101", "2.5", "-", "1e999", "1x"])
def test_a_bad_number_says_what_is_wanted_and_changes_nothing(game, values, typed):
    game.move("Width")
    game.type(typed)
    game.press("enter")
    assert "whole number from 1 to 100" in game.text
    game.press("up")
    assert values["width"] == 5


def test_a_number_is_set_once_it_is_whole(game, values):
    game.move("Width")
    game.type("42")
    assert values["width"] == 5
    game.press("enter")
    assert repr(values["width"]) == "42"


def test_a_long_list_of_long_names_scrolls_and_stays_in_its_panel(game):
    chosen = []
    items = [Item(f"{n} " + "Ẅ語" * 200, partial(chosen.append, n)) for n in range(300)]
    pick = game.push(Pick(game.context, "T" * 500, items))
    game.move("3 Ẅ")
    game.wheel(-50)
    assert all(pick.rect.contains(rect) for text, rect in game.drawn() if len(text) > 100)
    game.click("105 Ẅ")
    assert chosen == [105]


def test_opening_a_number_and_typing_nothing_keeps_every_digit(game):
    changes = []
    field = NumberField("Discount", lambda: 0.9999999999999, changes.append, low=0, high=1)
    game.push(Form(game.context, "Level", [field]))
    game.press("enter", "enter")
    assert not changes and not field.busy
