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
from game.cli.loading import load_level
from game.cli.options import add_json, add_level, add_seed, whole_number
from game.cli.output import columns, plain, print_json
from game.cli.pool import run_trials
from game.learn.agents.registry import AGENTS, traits_of
from game.learn.exact.verdict import percent
from game.learn.settings import Settings
from game.learn.solver import Solution
from game.learn.training.comparison import Length, Point, Trial
from game.store.files import safe_stem
from game.store.spreadsheets import csv_bytes

_SUFFIXES = (".csv", ".png")
_HEADER = ("agent", "seed", *Point._fields[:-1], "optimal_value", "sampled_runs")
_TABULAR = ("q-learning", "sarsa")
_ON_FEATURES = tuple(name for name, agent in AGENTS.items() if agent.traits.keeps == "weights")
_KEY = """Every figure is over all the runs.
GREEDY VALUE, SD: of the final policies. If any may never finish, there is no mean.
EXITS, MEAN SCORE: of those policies, within the step limit.
LEARNED: runs that ended so. BY STEP: when half of the runs had learned for good.
SCORE: of an episode while exploring. SECONDS: a run."""
_SAMPLED_KEY = """SAMPLED: the final policies were played this many times in all, and their figures
are estimates from that. Whether they have learned cannot be known."""


def configure(parser: argparse.ArgumentParser) -> None:
    add_level(parser)
    parser.add_argument(
        "--agents",
        "--agent",
        type=lambda text: list(dict.fromkeys(map(chosen_agent, text.strip(", ").split(",")))),
        metavar="A,B",
        help=f"any of {AGENT_CHOICES} (default: {','.join(_TABULAR)}, or "
        f"{','.join(_ON_FEATURES)} if no table fits the level)",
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
    needs_table = any(traits_of(agent).needs_table for agent in args.agents or ())
    solution = load_level(args.level, args.seed, needs_table=needs_table)
    level = solution.world.level
    optimum = solution.start_value if isinstance(solution, Solution) else None
    usual = _ON_FEATURES if optimum is None else _TABULAR
    sheet, picture = _destinations(args, level.name)
    length = Length(args.steps, args.episodes)
    all_settings = settings_from(args, args.agents or [Settings(name) for name in usual])
    seeds = range(args.seed, args.seed + args.seeds)
    trials, stopped = run_trials(solution.world, all_settings, seeds, length, args.workers)

    names = [settings.agent for settings in all_settings]
    by_agent = {name: [t for t in trials if t.agent == name and t.points] for name in names}
    by_agent = {name: runs for name, runs in by_agent.items() if runs}
    if not by_agent:
        print("Stopped before any run had been measured.", file=sys.stderr)
        return 130
    rows = (
        [trial.agent, trial.seed, *map(_blank_if_nan, figures), optimum, sampled_runs]
        for runs in by_agent.values()
        for trial in runs
        for *figures, sampled_runs in trial.points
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
    best = "too large for a table" if optimum is None else f"the optimum is {optimum:.6g}"
    print(f"{plain(level.name)}: {best}\n\n{_table(summaries)}\n")
    print(_KEY)
    if any(summary["sampled_runs"] for summary in summaries):
        print(_SAMPLED_KEY)
    print(f"Wrote {sheet} and {picture}")
    return 0


def _blank_if_nan(number: float | None) -> float | None:
    return None if number is None or math.isnan(number) else number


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
    sampled = sum(run.points[-1].sampled_runs or 0 for run in runs)
    learned_by = math.inf if sampled else median_low(map(_learned_by, runs))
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
        "sampled_runs": sampled or None,
        "learned": None if sampled else sum(run.points[-1].learned == 1 for run in runs),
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
            "-" if row["learned"] is None else f"{row['learned']}/{row['runs']}",
            shown(row["learned_by_step"], ","),
            shown(row["score"], ".4g"),
            shown(row["seconds"], ".2f"),
        ]
        for row in summaries
    ]
    if any(row["sampled_runs"] for row in summaries):
        header.append("SAMPLED")
        for cells, row in zip(rows, summaries, strict=True):
            cells.append(shown(row["sampled_runs"], ","))
    return columns([header, *rows])
