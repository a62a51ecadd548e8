"""One line on how the hero is doing: warmth, the mess timer, and what it holds."""

from pygame import Rect, Surface

from game.ui import palette
from game.ui.art.font import draw_text
from game.ui.art.sprites import frames, sprite
from game.ui.layout import GAP
from game.ui.widgets.panels import draw_meter
from game.world.state import Situation
from game.world.table import ACTION_NAMES
from game.world.world import World

HEIGHT = 16
_METER_WIDTH, _METER_HEIGHT = 44, 8
_COLD_BELOW = 0.25
_SPACING = 10


def ticks_to_mess(world: World, situation: Situation) -> int:
    """The number of moves up to and including the one that ends in a mess."""
    return world.level.mess_every - situation.tick % world.level.mess_every


def draw_hero_status(
    canvas: Surface,
    rect: Rect,
    world: World,
    situation: Situation,
    moves: int | None = None,
    action: int | None = None,
    *,
    move_limit: int | None = None,
) -> int:
    """Draws what applies to this level from the left of `rect`, and returns where it ended.

    `moves`, those made in this episode, gives Billy his warmth meter. `action` is the last one.
    `move_limit` gives any hero the meter, with this many moves in place of the level's.
    """
    level, x, y = world.level, rect.left, rect.centery
    before = canvas.get_clip()
    canvas.set_clip(before.clip(rect))

    def show(icon: str, words: str, share: float | None = None, urgent: bool = False) -> None:
        nonlocal x
        if icon:
            picture = sprite(frames(icon)[0])
            x = canvas.blit(picture, picture.get_rect(midleft=(x, y))).right + 1
        if share is not None:
            meter = Rect(x, y - _METER_HEIGHT // 2, _METER_WIDTH, _METER_HEIGHT)
            draw_meter(canvas, meter, share, palette.SKY if urgent else palette.ACCENT)
            x = meter.right + GAP
        colour = palette.BAD if urgent else palette.TEXT
        x = draw_text(canvas, words, (x, y), colour, anchor="midleft").right + _SPACING

    cold = level.theme == "lake"
    if moves is not None and (cold or move_limit):
        limit = move_limit or level.step_limit
        left = max(0, limit - moves)
        icon, words = ("thermometer", f"Warmth {left}") if cold else ("", f"Moves left {left}")
        show(icon, words, left / limit, left / limit < _COLD_BELOW)
    if level.mess_every:
        ticks = ticks_to_mess(world, situation)
        show("clock", f"Mess in {ticks}", ticks / level.mess_every, ticks <= 3)
    if world.treat_cells:
        needed = f", {level.treats_needed} needed" if level.treats_needed else ""
        show(f"{level.theme}_treat", f"{len(situation.taken)}/{len(world.treat_cells)}{needed}")
    if situation.has_key:
        show("key", "Key")
    if level.mess_every and action is not None:
        show("", f"Action: {ACTION_NAMES[action]}")
    canvas.set_clip(before)
    return x
