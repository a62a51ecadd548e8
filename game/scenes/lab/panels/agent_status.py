"""What is always said of a training session: its aids, and any trouble with a user's agent."""

from pygame import Rect, Surface

from game.learn.settings import AIDS
from game.play.lab.session import TrainingSession
from game.scenes.lab.board.boards import RUN_LETTERS
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_paragraph, draw_text, text_width, wrap
from game.ui.layout import GAP, TITLE_BAR, rows
from game.ui.widgets.panels import PADDING, draw_panel, draw_title_bar, draw_well

_HEADING_HEIGHT, _CODE_HEIGHT, _MOST_LINES = 22, 16, 6


def draw_title(canvas: Surface, title: str, session: TrainingSession) -> None:
    draw_title_bar(canvas, "", f"seed {session.seed}")
    seed = text_width(f"seed {session.seed}")
    right, y = TITLE_BAR.right - seed - 4 * PADDING, TITLE_BAR.centery
    aids = draw_text(canvas, _aids_in_use(session), (right, y), palette.TEAL, anchor="midright")
    room = aids.left - 3 * PADDING
    draw_text(
        canvas, title, (PADDING, y), palette.GOLD, anchor="midleft", shadow=True, max_width=room
    )


def _aids_in_use(session: TrainingSession) -> str:
    """One that only one of two agents has is marked with that agent's letter."""
    names = []
    for aid in AIDS:
        users = [RUN_LETTERS[n] for n, run in enumerate(session.runs) if aid in run.trainer.aids]
        if users:
            names.append(aid + f" ({users[0]})" * (len(users) < len(session.runs)))
    return f"Aids: {', '.join(names)}" if names else "No aids"


def divide(area: Rect, session: TrainingSession) -> list[Rect]:
    """Into the card for a fault, which has no height if there is none, and the boards' room."""
    height = 0
    if fault := session.fault:
        lines = min(len(wrap(fault.sentence, area.w - 2 * PADDING)), _MOST_LINES) + 1
        code = (_CODE_HEIGHT + GAP) * bool(fault.code)
        height = _HEADING_HEIGHT + code + lines * LINE_HEIGHT + GAP + 2 * PADDING
    return rows(area, height, None, gap=0)


def draw_trouble(canvas: Surface, area: Rect, session: TrainingSession) -> None:
    if session.fault:
        _draw_fault(canvas, divide(area, session)[0], session)
    elif delay := session.delay:
        place = Rect(0, 0, min(text_width(delay) + 4 * PADDING, area.w), 20)
        inside = draw_panel(canvas, place.move_to(center=area.center), edge=palette.GOLD)
        draw_text(canvas, delay, inside.center, palette.GOLD, anchor="center", max_width=inside.w)


def _draw_fault(canvas: Surface, card: Rect, session: TrainingSession) -> None:
    fault = session.fault
    assert fault
    inside = draw_panel(canvas, card, edge=palette.BAD)
    heading, words, foot = rows(inside, _HEADING_HEIGHT, None, LINE_HEIGHT, gap=0)
    draw_text(canvas, fault.place, heading.topleft, palette.BAD, scale=2, max_width=heading.w)
    if fault.code:
        well, words = rows(words, _CODE_HEIGHT, None)
        code = draw_well(canvas, well).inflate(-2 * GAP, 0)
        draw_text(
            canvas, fault.code, code.midleft, palette.CREAM, anchor="midleft", max_width=code.w
        )
    draw_paragraph(canvas, fault.sentence, words)
    fix = "Press G to choose an agent."
    if any(run.fault is fault and run.file for run in session.runs):
        fix = "Save the file, and it tries again."
    draw_text(canvas, fix, foot.topleft, palette.GOLD)
