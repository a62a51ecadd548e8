"""How far an agent has come, and whether it has learned."""

from pygame import Rect, Surface

from game.learn.agents.registry import in_effect
from game.learn.training.brain import Brain
from game.learn.training.feature_brain import FeatureBrain
from game.play.lab.agent_view import AgentView
from game.play.lab.terms import weighted
from game.play.lab.timeline import Moment, table_states
from game.scenes.lab.board.boards import RUN_COLOURS
from game.ui import palette
from game.ui.art.font import LINE_HEIGHT, draw_text, text_width
from game.ui.palette import Colour
from game.world.numerals import counted, short

FIGURES_HEIGHT, BRIEF_HEIGHT = 5 * LINE_HEIGHT + 4, 4 * LINE_HEIGHT + 2
# A measurement from before this share of the steps says how old it is.
_FRESH = 0.8


def draw_figures(
    canvas: Surface,
    rect: Rect,
    shown: AgentView,
    moment: Moment | None,
    letter: str = "",
    colour: Colour = RUN_COLOURS[0],
) -> None:
    """With a `letter`, which one of two agents has, it takes a line less."""
    brain = shown.brain
    agent, progress = brain.agent, brain.progress
    title, size = letter + agent.title, short(brain.size)
    counts = [
        f"{'Sweeps' if agent.planner else 'Episodes'} {short(progress.episodes)}",
        f"steps {short(progress.steps)}",
    ]
    if not (shown.watched or agent.planner or agent.gives_preferences):
        name = "given ε" if agent.own else "temp." if _uses_softmax(brain) else "ε"
        counts.append(f"{name} {_decimal(progress.exploration)}")
    kept = f"{size} weights" if weighted(brain) else f"table {size}"
    numbers = [f"γ {progress.discount:g}", *[kept] * bool(letter and not agent.own)]
    if (alpha := in_effect(brain.settings).alpha) is not None:
        numbers.insert(0, f"α {alpha:g}")
    corner = "given " * agent.own + " · ".join(numbers)
    room = rect.w - draw_text(canvas, corner, rect.topright, anchor="topright").w
    table = f"Its table holds {size} numbers" if brain.size else "It keeps no table"
    if with_weights := weighted(brain):
        table = f"It keeps {kept}, and no table"
        if with_weights.came_from:
            table = f"{kept}, first trained on “{with_weights.came_from}”"
    elif agent.own:
        table = f"Its action_values() gives {size} numbers"
    if agent.reads_rules and text_width(marked := f"{title} (reads the rules)") < room:
        title = marked
    draw_text(canvas, title, rect.topleft, colour, max_width=room - 3)
    lines = [" · ".join(counts), *[table] * (not letter), _worth(moment, shown)]
    inked = [*((line, palette.TEXT) for line in lines), _mark(moment, shown)]
    for number, (line, ink) in enumerate(inked, 1):
        draw_text(canvas, line, (rect.x, rect.y + number * LINE_HEIGHT + 1), ink, max_width=rect.w)


def caveat(shown: AgentView) -> str:
    if not shown.explores:
        return ""
    if shown.brain.agent.own:
        return ", but any exploring that it does can cost it points"
    if shown.scouted and shown.step:
        return ", but this episode scouts for the moves tried least, which can cost it points"
    share = f"{short(100 * shown.brain.progress.exploration, 2)}%"
    how_many = (
        "some" if _uses_softmax(shown.brain) or shown.brain.agent.gives_preferences else share
    )
    return f", but it still makes {how_many} of its moves by chance, which can cost it points"


def _decimal(number: float) -> str:
    """Two figures, and no exponent until the number has all but vanished."""
    return short(float(f"{number:.2g}"), 4)


def _uses_softmax(brain: Brain) -> bool:
    return in_effect(brain.settings).selection == "softmax"


def _mark(moment: Moment | None, shown: AgentView) -> tuple[str, Colour]:
    explores = shown.explores and not shown.brain.agent.own
    if moment and moment.learned:
        return "✓ Learned" + ", still exploring" * explores, palette.GOOD
    if moment and moment.runs:
        unknown = "The best is unknown" if moment.optimum is None else "No exact verdict"
        exits = f"Exits in {round(moment.exit_rate * moment.runs)} of {moment.runs}. "
        return exits * (not shown.brain.world.level.is_shift) + unknown, palette.TEXT_DIM
    return f"Not learned: {moment.why_not}" if moment and moment.measured else "", palette.TEXT_DIM


def _lag_allowed(brain: Brain) -> int:
    """In steps: too few to have changed much."""
    return 0 if isinstance(brain, FeatureBrain) else table_states(brain.world)


def _worth(moment: Moment | None, shown: AgentView) -> str:
    """At the level's discount, which it names if the agent uses another."""
    brain, discount = shown.brain, shown.solution.world.level.discount
    if moment is None or not moment.measured:
        return "Measuring…"
    is_old = moment.steps < _FRESH * brain.progress.steps - _lag_allowed(brain)
    if moment.runs:
        runs = f"{short(moment.value)} in {counted(moment.runs, 'sampled run')}"
        if is_old:
            return f"Value at step {short(moment.steps)}: {short(moment.value)}, sampled"
        at = "Discounted:" if brain.progress.discount == discount < 1 else f"At γ {discount:g}:"
        return f"{at} {runs}"
    subject = "Its arrows" if brain.size else "Its moves"
    value = "no finite value" if moment.value is None else f"worth {short(round(moment.value, 8))}"
    best = short(round(moment.optimum or 0, 8))
    if is_old:
        return f"{subject} at step {short(moment.steps)}: {value}"
    if brain.progress.discount != discount:
        return f"At the level's γ {discount:g}: {value}, best {best}"
    if moment.value is None:
        return f"{subject} have {value}"
    return f"{subject} are {value}; the best is {best}"
