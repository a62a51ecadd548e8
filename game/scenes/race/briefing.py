"""What the player is told before and at the start of a race."""

import math

from pygame import Rect, Surface

from game.play.race.course import Course
from game.play.race.race import Race
from game.play.race.verdict import in_a_sentence
from game.scenes.context import Context
from game.scenes.race.arena import RIVAL_STYLE, Arena
from game.scenes.race.hud import TOP
from game.scenes.race.tags import draw_tag
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_text, text_width, wrap
from game.ui.art.heroes import hero_sprite
from game.ui.input.events import DIRECTIONS, Command
from game.ui.layout import centred
from game.ui.widgets.panels import CAP_HEIGHT, PADDING, draw_key_cap, draw_panel, key_cap_width
from game.world.table import OFFSETS
from game.world.tiles import TileEffect, TileKind

_EXITS = {"mansion": "door", "lake": "sweeties", "yard": "gate", "lab": "exit"}
_THE_BAR = "Both scores drain alike, so the bar shows who can still get more."
_ARROWS = "↑→↓←"
_MOST_MARKED = 8
_IDLE_BEATS = 4
_NARROWEST_NOTICE, _WIDEST_NOTICE = 360, 560


def goal_of(context: Context, course: Course, rival_name: str) -> str:
    level, rival = course.level, in_a_sentence(rival_name)
    if course.is_shift:
        resting = f" Hold {context.key_name(Command.WAIT)} to wait or rest."
        return f"Outscore {rival} before time is up." + resting * level.wait
    way_out = _EXITS[level.theme]
    if course.world.treat_cells or level.patrols or level.find(TileEffect.SCARES):
        return f"The clock eats your score. Reach the {way_out} with more than {rival}."
    return f"Beat {rival} to the {way_out}."


def advice(context: Context, race: Race, rival_name: str) -> str:
    """What matters more than the level's hint just now, if anything does."""
    player, rival = race.player, race.rival
    if player.done:
        return "" if rival.done else f"▶▶ {rival_name} is finishing"
    if rival.out:
        return f"{rival_name} finished with {race.course.show(rival.score)}. {_outlook(race)}"
    if context.settings.turn_based and not player.log:
        return "Turn-based: nothing moves until you do."
    idle = player.beat - player.log[-1].beat if player.log else 0
    if race.course.is_shift and race.course.level.wait and idle > _IDLE_BEATS:
        return f"Standing still earns nothing: hold {context.key_name(Command.WAIT)} to wait."
    return ""


def _outlook(race: Race) -> str:
    reach = round(race.player.reach, race.course.digits)
    if reach >= race.rival.score:
        return "You may still win!" if race.course.found else "You can still win!"
    return "Go for a medal!" if race.course.medals.earned_by(reach) else "You have fallen behind."


def draw_notice(canvas: Surface, title: str, text: str) -> None:
    """Over the idle lead bar, since the countdown is the time to read the whole board."""
    width = min(max(text_width(text) + 4 * PADDING, _NARROWEST_NOTICE), _WIDEST_NOTICE)
    inside = draw_panel(canvas, centred(width, TOP.h, TOP))
    for words, colour, edge in ((title, palette.GOLD, "midtop"), (text, palette.TEXT, "midbottom")):
        pos = getattr(inside.inflate(0, -2), edge)
        draw_text(canvas, words, pos, colour, anchor=edge, max_width=inside.w)


def mark_goals(canvas: Surface, arena: Arena) -> None:
    level = arena.view.level
    goals: dict[TileKind | TileEffect, str] = (
        {TileEffect.RESTS: "BED", TileKind.MESS: "BOX"}
        if level.is_shift
        else {TileEffect.WINS: "GOAL"}
    )
    for kind, label in goals.items():
        for cell in level.find(kind)[:_MOST_MARKED]:
            draw_tag(canvas, arena.view, cell, label, palette.WHITE, (0, -1), tiny=True)


def draw_key_prompts(canvas: Surface, arena: Arena) -> None:
    """The four arrow keys, bobbing round the hero."""
    camera = arena.view.camera
    x, y = camera.centre_of(arena.you.position)
    reach = camera.cell_size // 2 + CAP_HEIGHT + round(2 * math.sin(6 * arena.you.clock))
    # The YOU tag is below the hero, or on the right if there is no room there.
    tag_side = (0, 1) if y + camera.cell_size // 2 + CAP_HEIGHT <= camera.area.bottom else (1, 0)
    with arena.view.clipped(canvas):
        for arrow, (dx, dy) in zip(_ARROWS, OFFSETS, strict=False):
            centre = (x + dx * reach, y + dy * reach)
            if (dx, dy) == tag_side:
                centre = (centre[0] + 2 * CAP_HEIGHT * dx, centre[1] + CAP_HEIGHT * dy)
            cap = Rect(0, 0, key_cap_width(arrow), CAP_HEIGHT).move_to(center=centre)
            draw_key_cap(canvas, arrow, cap.topleft, lit=True)


def draw_how_to_race(canvas: Surface, context: Context, arena: Arena, rival_name: str) -> None:
    """The card that a first race opens with."""
    course = arena.race.course
    inside = draw_panel(canvas, centred(380, 148, arena.view.camera.area), "How to race")
    theme, clock = course.level.theme, arena.you.clock
    you = hero_sprite(theme, clock=clock, scale=2, outline=palette.YOU)
    rival = hero_sprite(theme, scale=2, **RIVAL_STYLE)
    x, y = inside.x + 6, inside.y + 18
    for picture, words, colour in (
        (you, "This is you", palette.YOU),
        (rival, f"This is {in_a_sentence(rival_name)}, who cannot touch you", palette.RIVAL),
    ):
        x = canvas.blit(picture, picture.get_rect(midleft=(x, y))).right + 4
        x = draw_text(canvas, words, (x, y), colour, anchor="midleft").right + 24

    x, y = inside.x + 8, inside.y + 46
    for cap in ["D-pad"] if context.input.on_pad else "←↑↓→":
        x = draw_key_cap(canvas, cap, (x, y), lit=True).right + 2
    others = "the stick" if context.input.on_pad else "".join(_letter_keys(context))
    words = f"or {others}, or the mouse: tap for one step, hold to run."
    draw_text(canvas, words, (x + 4, y + CAP_HEIGHT // 2), anchor="midleft")
    bar = _THE_BAR.replace("shows", "estimates") if course.found else _THE_BAR
    rules = goal_of(context, course, rival_name) + ("" if course.is_shift else f"\n{bar}")
    for number, line in enumerate(wrap(rules, inside.w - 16)):
        draw_text(canvas, line, (inside.x + 8, y + 20 + number * (LINE_HEIGHT + 1)))
    prompt = "Press a direction or click when you are ready"
    draw_text(canvas, prompt, (inside.centerx, inside.bottom - 2), palette.GOLD, anchor="midbottom")


def _letter_keys(context: Context) -> list[str]:
    up, right, down, left = (context.input.bindings.keys[command] for command in DIRECTIONS)
    keys = [key.upper() for key in (up, left, down, right)]
    return keys if all(len(key) == 1 for key in keys) else [" ".join(keys)]
