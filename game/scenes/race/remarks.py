"""The words that appear by the hero: what has just happened, and what is about to."""

from game.play.race.racer import Racer
from game.ui import palette
from game.ui.board.hero_status import ticks_to_mess
from game.ui.palette import Colour
from game.world.episode import Move
from game.world.state import Situation
from game.world.table import OFFSETS
from game.world.tiles import MoveEvent, TileEffect, TileKind

_URGENT, _COLD = 3, 9


def warning(racer: Racer, situation: Situation) -> tuple[str, Colour] | None:
    """The moves left to the next mess, or before freezing."""
    course = racer.course
    if racer.done:
        return None
    if course.level.mess_every:
        ticks = ticks_to_mess(course.world, situation)
        return (f"{ticks}!", palette.BAD) if ticks <= _URGENT else (str(ticks), palette.WHITE)
    if racer.warmth <= _COLD and not course.is_shift:
        return f"{racer.warmth} left", palette.FROST
    return None


def remark_on(racer: Racer, index: int, move: Move) -> tuple[str, Colour] | None:
    """A word for whatever might otherwise look like a fault in the game."""
    level, events = racer.course.level, move.events
    if racer.log[index].froze:
        return ("Frozen!" if level.theme == "lake" else "Out of moves!"), palette.FROST
    if racer.restarted(index):
        lost = racer.course.world.situation_of(move.state).taken
        fall = "Splash!" if level.theme == "lake" else "Down you go!"
        return (
            "Treats lost!" if lost else fall if events & MoveEvent.PIT else "Trapped!"
        ), palette.BAD
    dog = level.theme == "yard"
    remarks: dict[MoveEvent, tuple[str, Colour]] = {
        MoveEvent.MESS_OK: ("Good dog!" if dog else "Well done!", palette.GOOD),
        MoveEvent.MESS_BAD: ("Bad dog!" if dog else "What a mess!", palette.BAD),
        MoveEvent.GHOST | MoveEvent.PATROL: ("Boo!", palette.WHITE),
        MoveEvent.KEY: ("Key!", palette.GOLD),
        MoveEvent.SLIPPED: ("Slip!", palette.FROST),
        MoveEvent.BLOWN: ("Whoosh!", palette.FROST),
    }
    found = next((remark for event, remark in remarks.items() if events & event), None)
    return found or (_why_shut(racer, move) if events & MoveEvent.BUMPED else None)


def _why_shut(racer: Racer, move: Move) -> tuple[str, Colour] | None:
    level = racer.course.level
    (x, y), (dx, dy) = move.origin, OFFSETS[move.heading]
    kind = (
        level.tile_at((x + dx, y + dy)).tile if level.contains((x + dx, y + dy)) else TileKind.WALL
    )
    if kind.is_any(TileEffect.WINS):
        short_by = level.treats_needed - len(racer.course.world.situation_of(move.state).taken)
        return f"Need {short_by} more", palette.GOLD
    return ("Need the key", palette.GOLD) if kind.is_any(TileEffect.NEEDS_KEY) else None
