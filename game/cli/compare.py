"""`compare`: several agents over many seeds, as a table, a CSV file and a chart."""

import argparse
import math
import os
import sys
from itertools import pairwise, takewhile
from pathlib import Path
from statistics import fmean, median_low, pstdev
from typing import Any

from game.cli.destination import CHART, NOTHING, Destination, is_stream, results_sheet
from game.cli.learner_options import AGENT_CHOICES, add_learner_options, chosen_agent, settings_from
from game.cli.loading import load_solved
from game.cli.options import add_json, add_level, add_seed, whole_number
from game.cli.output import columns, plain, print_json
from game.cli.pool import run_trials
from game.learn.exact.verdict import percent
from game.learn.training.comparison import Length, Point, Trial
from game.store.files import safe_stem
from game.store.spreadsheets import csv_bytes

_SUFFIXES = (".csv", ".png")
_HEADER = ("agent", "seed", *Point._fields, "optimal_value")
_KEY = """Every figure is over all the runs.
GREEDY VALUE, SD: of the final policies. If any may never finish, there is no mean.
EXITS, MEAN SCORE: of those policies, within the step limit.
LEARNED: runs that ended so. BY STEP: when half of the runs had learned for good.
SCORE: of an episode while exploring. SECONDS: a run."""


def configure(parser: argparse.ArgumentParser) -> None:
    add_level(parser)
    parser.add_argument(
        "--agents",
        "--agent",
        type=lambda text: list(dict.fromkeys(map(chosen_agent, text.strip(", ").split(",")))),
        default="q-learning,sarsa",
        metavar="A,B",
        help=f"any of {AGENT_CHOICES} (default: %(default)s)",
    )
    parser.add_argument(
        "--seeds",
        type=whole_number(1, 10_000),
        default=10,
        metavar="N",
        help="runs of each agent, with seeds counting up from --seed (default: %(default)s)",
    )
    add_learner_options(parser)
    parser.add_argument(
        "--out", type=Path, metavar="NAME", help="write NAME.csv and NAME.png (default: a new name)"
    )
    parser.add_argument(
        "--workers", type=whole_number(1, 61), metavar="N", help="processes (default: one a core)"
    )
    add_seed(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    solution, _ = load_solved(args.level, args.seed)
    level, optimum = solution.table.level, solution.start_value
    sheet, picture = _destinations(args, level.name)
    length = Length(args.steps, args.episodes)
    all_settings = settings_from(args, args.agents)
    seeds = range(args.seed, args.seed + args.seeds)
    trials, stopped = run_trials(level, all_settings, seeds, length, args.workers)

    names = [settings.agent for settings in all_settings]
    by_agent = {name: [t for t in trials if t.agent == name and t.points] for name in names}
    by_agent = {name: runs for name, runs in by_agent.items() if runs}
    if not by_agent:
        print("Stopped before any run had been measured.", file=sys.stderr)
        return 130
    rows = (
        [trial.agent, trial.seed, *(None if math.isnan(x) else x for x in point), optimum]
        for runs in by_agent.values()
        for trial in runs
        for point in trial.points
    )
    sheet.write(csv_bytes(_HEADER, rows))
    from game.ui.charts.comparison import comparison_png  # Only drawing needs pygame.

    unit = "steps" if args.episodes is None else "episodes"
    picture.write(comparison_png(level.name, by_agent, optimum, unit))

    summaries = [_summary(name, runs) for name, runs in by_agent.items()]
    if args.json:
        about = {"name": level.name, "optimal_value": optimum, "interrupted": stopped}
        print_json(about | {"agents": summaries, "csv": str(sheet.path), "png": str(picture.path)})
        return 0
    if stopped:
        print("Stopped early. This is what had been learned.")
    print(f"{plain(level.name)}: the optimum is {optimum:.6g}\n\n{_table(summaries)}\n")
    print(_KEY)
    print(f"Wrote {sheet} and {picture}")
    return 0


def _destinations(args: argparse.Namespace, level_name: str) -> list[Destination]:
    """With no name given, earlier results are never overwritten."""
    out = args.out or Path()
    if is_stream(out):
        args.usage_error("--out names two files, so it cannot be a pipe; use --json")
    if out.suffix.lower() in _SUFFIXES:
        out = out.with_suffix("")
    kinds = [results_sheet(_HEADER), CHART]
    if out.is_dir():
        first, kinds, number = out / f"compare-{safe_stem(level_name)}", [NOTHING, NOTHING], 1
        out = first
        while any(os.path.lexists(f"{out}{suffix}") for suffix in _SUFFIXES):
            number += 1
            out = Path(f"{first}-{number}")
    return [
        Destination(args, Path(f"{out}{suffix}"), kind)
        for suffix, kind in zip(_SUFFIXES, kinds, strict=True)
    ]


def _summary(name: str, runs: list[Trial]) -> dict[str, Any]:
    """A figure that some run lacks is None: the mean of the others would flatter the agent."""
    values = [run.points[-1].greedy_value for run in runs]
    endless = sum(map(math.isnan, values))
    learned_by = median_low(map(_learned_by, runs))
    score = fmean(map(_mean_score, runs))
    return {
        "agent": name,
        "runs": len(runs),
        "steps": round(fmean(run.points[-1].steps for run in runs)),
        "episodes": round(fmean(run.points[-1].episodes for run in runs)),
        "greedy_value": None if endless else fmean(values),
        "greedy_spread": None if endless else pstdev(values),
        "greedy_values": values,
        "endless": endless,
        "exit_rate": fmean(run.outcome.exit_rate for run in runs),
        "mean_score": fmean(run.outcome.mean_score for run in runs),
        "learned": sum(run.points[-1].learned for run in runs),
        "learned_by_step": None if math.isinf(learned_by) else learned_by,
        "score": None if math.isnan(score) else score,
        "seconds": fmean(run.seconds for run in runs),
    }


def _learned_by(run: Trial) -> float:
    for_good = takewhile(lambda point: point.learned, reversed(run.points))
    return min((point.steps for point in for_good), default=math.inf)


def _mean_score(run: Trial) -> float:
    scored = [point for point in run.points if not math.isnan(point.score)]
    ends = [0, *(point.episodes for point in scored)]
    weights = [end - start for start, end in pairwise(ends)]
    return fmean([point.score for point in scored], weights) if scored else math.nan


def _table(summaries: list[dict[str, Any]]) -> str:
    def shown(number: float | None, style: str) -> str:
        return "-" if number is None else format(number, style)

    header = ["AGENT", "STEPS", "GREEDY VALUE", "SD", "EXITS", "MEAN SCORE"]
    header += ["LEARNED", "BY STEP", "SCORE", "SECONDS"]
    rows = [
        [
            row["agent"],
            shown(row["steps"], ","),
            f"{row['endless']} endless" if row["endless"] else shown(row["greedy_value"], ".5g"),
            shown(row["greedy_spread"], ".2g"),
            percent(row["exit_rate"]),
            shown(row["mean_score"], ".4g"),
            f"{row['learned']}/{row['runs']}",
            shown(row["learned_by_step"], ","),
            shown(row["score"], ".4g"),
            shown(row["seconds"], ".2f"),
        ]
        for row in summaries
    ]
    return columns([header, *rows])
