"""The Progress tab's figures: how far each agent has come, and whether it has learned."""

from pygame import Rect, Surface

from game.learn.brain import Brain
from game.play.lab.performance import Performance
from game.play.lab.session import Session
from game.play.lab.timeline import Moment
from game.scenes.context import Context
from game.scenes.lab.boards import LANE_COLOURS, LANE_LETTERS
from game.ui import palette
from game.ui.events import Command
from game.ui.font import LINE_HEIGHT, draw_paragraph, draw_text, wrap
from game.ui.palette import Colour
from game.world.numerals import short

FIGURES_HEIGHT, _BRIEF_HEIGHT = 4 * LINE_HEIGHT + 4, 3 * LINE_HEIGHT + 4
_MOST_ADVICE_LINES = 4
# A measurement from before this share of the steps says how old it is.
_FRESH = 0.8


def advice_of(session: Session, chosen: int) -> str:
    """The chosen agent's trouble, or else the other's."""
    lanes = list(enumerate(session.lanes))
    for number, lane in lanes[chosen:] + lanes[:chosen]:
        if (moment := session.shown(lane)[1]) and moment.advice:
            return f"{LANE_LETTERS[number]}: " * (len(lanes) > 1) + moment.advice
    return ""


def height_of(session: Session, advice: str, width: int) -> int:
    lines = min(len(wrap(advice, width)), _MOST_ADVICE_LINES)
    return _figures_height(session) + lines * LINE_HEIGHT + 2 * bool(lines)


def draw_progress(canvas: Surface, rect: Rect, session: Session, advice: str) -> None:
    for number, lane in enumerate(session.lanes):
        letter = f"{LANE_LETTERS[number]}: " * (len(session.lanes) > 1)
        place = rect.move(0, number * _BRIEF_HEIGHT)
        draw_figures(canvas, place, *session.shown(lane), letter, LANE_COLOURS[number])
    top = rect.y + _figures_height(session)
    room = (rect.x, top, rect.w, _MOST_ADVICE_LINES * LINE_HEIGHT)
    draw_paragraph(canvas, advice, room, palette.BAD)


def draw_figures(
    canvas: Surface,
    rect: Rect,
    shown: Performance,
    moment: Moment | None,
    letter: str = "",
    colour: Colour = LANE_COLOURS[0],
    *,
    exploring: bool = True,
) -> None:
    brain = shown.brain
    agent, progress = brain.agent, brain.progress
    room = rect.w
    if moment and moment.learned:
        room -= draw_text(canvas, "✓ Learned", rect.topright, palette.GOOD, anchor="topright").w + 3
    title = letter + agent.title + " (reads the rules)" * agent.reads_rules
    draw_text(canvas, title, rect.topleft, colour, max_width=room)
    counts = [
        f"{'Sweeps' if agent.planner else 'Episodes'} {short(progress.episodes)}",
        f"steps {short(progress.steps)}",
    ]
    if exploring and not agent.planner:
        softmax = brain.settings.selection == "softmax" and "selection" in agent.options
        counts.append(f"{'heat' if softmax else 'ε'} {short(progress.exploration, 2)}")
    lines = [" · ".join(counts), *_worth(moment, shown, brief=bool(letter))]
    for number, line in enumerate(lines, 1):
        draw_text(canvas, line, (rect.x, rect.y + number * LINE_HEIGHT + 1), max_width=rect.w)


def draw_tips(
    canvas: Surface, rect: Rect, context: Context, brain: Brain, *, learned: bool
) -> None:
    step, watch = context.key_name(Command.WAIT), context.key_name(Command.WATCH)
    tips = f"Point at a cell to see what it knows, or press {step} to take one step at a time."
    if learned:
        tips = f"It has learned the level. {watch} watches it play without exploring. {tips}"
    top = draw_paragraph(canvas, brain.agent.summary, rect).bottom + 6
    draw_paragraph(canvas, tips, (rect.x, top, rect.w, rect.bottom - top), palette.TEXT_DIM)


def _figures_height(session: Session) -> int:
    return FIGURES_HEIGHT if len(session.lanes) == 1 else 2 * _BRIEF_HEIGHT


def _worth(moment: Moment | None, shown: Performance, *, brief: bool) -> list[str]:
    size = short(shown.brain.size)
    subject = "Its arrows" if shown.brain.size else "Its moves"
    if moment is None or not moment.measured:
        worth = "Measuring…"
    elif moment.steps < _FRESH * shown.brain.progress.steps - shown.brain.table.n_states:
        value = "never finishing" if moment.value is None else f"worth {short(moment.value)}"
        worth = f"{'At' if brief else subject + ' at'} step {short(moment.steps)}: {value}"
    elif moment.value is None:
        worth = f"{subject} may never finish"
    else:
        value, best = (short(round(each, 8)) for each in (moment.value, shown.solution.start_value))
        worth = f"{subject} are worth {value}; the best is {best}"
        worth = f"{subject.split()[1].title()} worth {value}, best {best}" if brief else worth
    table = f"Its table holds {size} numbers" if shown.brain.size else "It keeps no table"
    return [f"{worth} · table {size}"] if brief else [table, worth]
