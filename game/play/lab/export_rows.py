"""The learning curves and the table, as the rows of a spreadsheet."""

from collections.abc import Iterator, Sequence

from game.learn.features.moves import FEATURES
from game.learn.solver import Solution
from game.learn.training.brain import Brain
from game.learn.training.feature_brain import FeatureBrain
from game.play.lab.slices import Slice
from game.play.lab.terms import first_move
from game.play.lab.training_run import TrainingRun
from game.play.lab.true_values import solved_at
from game.world.jobs import stop_if_cancelled
from game.world.table import ACTION_NAMES, Table

Row = list[str | float | None]
CURVE_HEADER = ("run", "agent", "episodes", "steps", "score", "greedy_value", "optimal_value")
WEIGHTS_HEADER = ("feature", "weight", "holds_for", "meaning")

_BATCH = 2048


def curve_header(runs: Sequence[TrainingRun]) -> list[str]:
    is_sampled = any(moment.runs for run in runs for moment in run.timeline.moments)
    return [*CURVE_HEADER, *("sampled_value", "sampled_runs") * is_sampled]


def curve_rows(runs: Sequence[TrainingRun]) -> list[Row]:
    """A row has the mean score since the row before, or the greedy policy's value, or both."""
    rows: list[Row] = []
    width = len(curve_header(runs))
    for number, run in enumerate(runs, 1):
        points: dict[tuple[int, int], Row] = {}
        for episodes, steps, score in zip(*run.trainer.curve(), strict=True):
            points[int(steps), int(episodes)] = [float(score), *[None] * 4]
        for moment in run.timeline.moments:
            if moment.measured:
                point = points.setdefault((moment.steps, moment.episodes), [None] * 5)
                point[1:3] = None if moment.runs else moment.value, moment.optimum
                point[3:] = (moment.value, moment.runs) if moment.runs else (None, None)
        for (steps, episodes), numbers in sorted(points.items()):
            row: Row = [number, run.agent_at(steps), episodes, steps, *numbers]
            rows.append(row[:width])
    return rows


def weight_rows(brain: FeatureBrain) -> list[Row]:
    holds_for = "its first move" if brain.is_network else "every move"
    weights = zip(FEATURES.items(), first_move(brain).weights.tolist(), strict=True)
    return [[name, _finite(weight), holds_for, meaning] for (name, meaning), weight in weights]


def table_header(table: Table) -> list[str]:
    actions = ACTION_NAMES[: table.n_actions]
    return [
        *("x", "y", "treats_taken", "has_key", "tick", "visits", "value"),
        *(f"q_{action}" for action in actions),
        *("best", "optimal_value"),
        *(f"optimal_q_{action}" for action in actions),
        "discount",
    ]


def table_rows(brain: Brain, solution: Solution) -> Iterator[Row]:
    """A row for each state. What the agent has never tried is left empty."""
    table, discount = brain.table, brain.progress.discount
    solution = solved_at(solution, discount)
    for first in range(0, table.n_states, _BATCH):
        stop_if_cancelled()
        part = Slice(brain, solution, range(first, min(first + _BATCH, table.n_states)))
        arrays = (part.visits, part.values, part.action_values, part.best)
        columns = [a.tolist() for a in (*arrays, part.true_values, part.true_action_values)]
        for state, visits, value, q, best, truth, true_q in zip(part.states, *columns, strict=True):
            taken, has_key, tick = table.situation_of(state)
            yield [
                *table.cell_of(state),
                " ".join(f"({x},{y})" for x, y in sorted(taken)),
                *(int(has_key), tick, visits),
                *map(_finite, (value, *q)),
                " ".join(name for name, on in zip(ACTION_NAMES, best, strict=False) if on),
                *map(_finite, (truth, *true_q)),
                discount,
            ]


def _finite(number: float) -> float | None:
    return number if abs(number) < float("inf") else None
