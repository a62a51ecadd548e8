"""The Progress tab's figures: how far each agent has come, and whether it has learned."""

from pygame import Rect, Surface

from game.learn.agents.registry import in_effect
from game.learn.training.brain import Brain
from game.play.lab.agent_view import AgentView
from game.play.lab.session import TrainingSession
from game.play.lab.timeline import Moment
from game.scenes.context import Context
from game.scenes.lab.board.boards import RUN_COLOURS, RUN_LETTERS
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_paragraph, draw_text, text_width, wrap
from game.ui.input.events import Command
from game.ui.palette import Colour
from game.world.numerals import short

FIGURES_HEIGHT, _BRIEF_HEIGHT = 5 * LINE_HEIGHT + 4, 4 * LINE_HEIGHT + 2
_MOST_ADVICE_LINES = 4
# A measurement from before this share of the steps says how old it is.
_FRESH = 0.8


def advice_of(session: TrainingSession, chosen: int) -> str:
    """The chosen agent's trouble, or else the other's."""
    runs = list(enumerate(session.runs))
    for number, run in runs[chosen:] + runs[:chosen]:
        if (moment := session.verdict(run)) and moment.advice:
            return f"{RUN_LETTERS[number]}: " * (len(runs) > 1) + moment.advice
    return ""


def height_of(session: TrainingSession, advice: str, width: int) -> int:
    lines = min(len(wrap(advice, width)), _MOST_ADVICE_LINES)
    return _figures_height(session) + lines * LINE_HEIGHT + 2 * bool(lines)


def draw_progress(canvas: Surface, rect: Rect, session: TrainingSession, advice: str) -> None:
    for number, run in enumerate(session.runs):
        letter = f"{RUN_LETTERS[number]}: " * (len(session.runs) > 1)
        place = rect.move(0, number * _BRIEF_HEIGHT)
        draw_figures(canvas, place, *session.shown(run), letter, RUN_COLOURS[number])
    top = rect.y + _figures_height(session)
    room = (rect.x, top, rect.w, _MOST_ADVICE_LINES * LINE_HEIGHT)
    draw_paragraph(canvas, advice, room, palette.BAD)


def draw_figures(
    canvas: Surface,
    rect: Rect,
    shown: AgentView,
    moment: Moment | None,
    letter: str = "",
    colour: Colour = RUN_COLOURS[0],
    *,
    training: bool = True,
) -> None:
    brain = shown.brain
    agent, progress = brain.agent, brain.progress
    title = letter + agent.title
    counts = [
        f"{'Sweeps' if agent.planner else 'Episodes'} {short(progress.episodes)}",
        f"steps {short(progress.steps)}",
    ]
    if training and not agent.planner:
        counts.append(f"{'heat' if _uses_softmax(brain) else 'ε'} {_decimal(progress.exploration)}")
    discount, size = f"γ {progress.discount:g}", short(brain.size)
    table = f"Its table holds {size} numbers · {discount}" if brain.size else "It keeps no table"
    room = rect.w
    if letter:
        room -= draw_text(canvas, f"{discount} · table {size}", rect.topright, anchor="topright").w
    if agent.reads_rules and text_width(marked := f"{title} (reads the rules)") < room:
        title = marked
    draw_text(canvas, title, rect.topleft, colour, max_width=room - 3)
    lines = [" · ".join(counts), *[table] * (not letter), _worth(moment, shown)]
    inked = [*((line, palette.TEXT) for line in lines), _mark(moment, shown)]
    for number, (line, ink) in enumerate(inked, 1):
        draw_text(canvas, line, (rect.x, rect.y + number * LINE_HEIGHT + 1), ink, max_width=rect.w)


def draw_tips(
    canvas: Surface, rect: Rect, context: Context, shown: AgentView, name: str, *, learned: bool
) -> None:
    step, watch = context.key_name(Command.WAIT), context.key_name(Command.WATCH)
    tips = f"Point at a cell to see what it knows, or press {step} to take one step at a time."
    paragraphs = [(shown.brain.agent.summary, palette.TEXT), (tips, palette.TEXT_DIM)]
    if learned:
        news = f"{name or 'It'} has learned the level{_caveat(shown)}."
        paragraphs.insert(0, (f"{news} {watch} watches it play its best.", palette.GOLD))
    top = rect.top
    for words, colour in paragraphs:
        if top + len(wrap(words, rect.w)) * LINE_HEIGHT <= rect.bottom:
            top = draw_paragraph(canvas, words, rect.move_to(top=top), colour).bottom + 5


def _caveat(shown: AgentView) -> str:
    if not shown.explores:
        return ""
    if shown.scouted and shown.step:
        return ", but this episode scouts for the moves tried least, which can cost it points"
    share = f"{short(100 * shown.brain.progress.exploration, 2)}%"
    how_many = "some" if _uses_softmax(shown.brain) else share
    return f", but it still makes {how_many} of its moves by chance, which can cost it points"


def _decimal(number: float) -> str:
    """Two figures, and no exponent until the number has all but vanished."""
    return short(float(f"{number:.2g}"), 4)


def _uses_softmax(brain: Brain) -> bool:
    return in_effect(brain.settings).selection == "softmax"


def _figures_height(session: TrainingSession) -> int:
    return FIGURES_HEIGHT if len(session.runs) == 1 else 2 * _BRIEF_HEIGHT


def _mark(moment: Moment | None, shown: AgentView) -> tuple[str, Colour]:
    if moment and moment.learned:
        return "✓ Learned" + ", still exploring" * shown.explores, palette.GOOD
    return f"Not learned: {moment.why_not}" if moment and moment.measured else "", palette.TEXT_DIM


def _worth(moment: Moment | None, shown: AgentView) -> str:
    """At the level's discount, which it names if the agent uses another."""
    brain, discount = shown.brain, shown.solution.table.level.discount
    if moment is None or not moment.measured:
        return "Measuring…"
    subject = "Its arrows" if brain.size else "Its moves"
    value = "no finite value" if moment.value is None else f"worth {short(round(moment.value, 8))}"
    best = short(round(shown.solution.start_value, 8))
    if moment.steps < _FRESH * brain.progress.steps - brain.table.n_states:
        return f"{subject} at step {short(moment.steps)}: {value}"
    if brain.progress.discount != discount:
        return f"At the level's γ {discount:g}: {value}, best {best}"
    if moment.value is None:
        return f"{subject} have {value}"
    return f"{subject} are {value}; the best is {best}"
