"""`compare`: several agents over many seeds, as a table, a CSV file and a chart."""

import argparse
import math
import sys
from itertools import pairwise
from pathlib import Path
from statistics import fmean, median, pstdev
from typing import Any

from game.cli.learner_options import AGENT_NAMES, add_learner_options, agent_name, settings_from
from game.cli.loading import load_solved
from game.cli.options import add_json, add_level, add_seed, whole_number
from game.cli.output import columns, plain, print_json
from game.cli.pool import run_trials
from game.learn.comparison import Length, Point, Trial
from game.learn.diagnosis import is_learned
from game.learn.settings import Settings
from game.store.files import safe_stem, saving, write_atomic
from game.store.spreadsheets import write_csv

_SUFFIXES = (".csv", ".png")


def configure(parser: argparse.ArgumentParser) -> None:
    add_level(parser)
    parser.add_argument(
        "--agents",
        type=lambda text: list(dict.fromkeys(map(agent_name, text.strip(", ").split(",")))),
        default="q-learning,sarsa",
        metavar="A,B",
        help=f"any of {AGENT_NAMES} (default: %(default)s)",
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
    sheet, picture = _destinations(args.out, level.name)
    length = Length(args.steps, args.episodes)
    all_settings = settings_from(args, [Settings(name) for name in args.agents])
    seeds = range(args.seed, args.seed + args.seeds)
    trials, stopped = run_trials(level, all_settings, seeds, length, args.workers)

    by_agent = {name: [t for t in trials if t.agent == name and t.points] for name in args.agents}
    by_agent = {name: runs for name, runs in by_agent.items() if runs}
    if not by_agent:
        print("Stopped before any run had been measured.", file=sys.stderr)
        return 130
    write_csv(
        sheet,
        ["agent", "seed", *Point._fields, "optimal_value"],
        (
            [trial.agent, trial.seed, *(None if math.isnan(x) else x for x in point), optimum]
            for runs in by_agent.values()
            for trial in runs
            for point in trial.points
        ),
    )
    from game.ui.comparison import comparison_png  # Only drawing needs pygame.

    unit = "steps" if args.episodes is None else "episodes"
    write_atomic(picture, comparison_png(level.name, by_agent, optimum, unit))

    summaries = [_summary(name, runs, optimum) for name, runs in by_agent.items()]
    if args.json:
        about = {"name": level.name, "optimal_value": optimum, "interrupted": stopped}
        print_json(about | {"agents": summaries, "csv": str(sheet), "png": str(picture)})
        return 0
    if stopped:
        print("Stopped early. This is what had been learned.")
    print(f"{plain(level.name)}: the optimum is {optimum:.6g}\n\n{_table(summaries)}\n")
    print(
        "LEARNED: runs that ended within 2%. BY STEP: their median step of getting there for good."
    )
    print("SCORE: of an episode while exploring, over the whole run. SECONDS: a run.")
    print(f"Wrote {plain(str(sheet))} and {plain(str(picture))}")
    return 0


def _destinations(out: Path | None, level_name: str) -> list[Path]:
    """With no name given, earlier results are never overwritten."""
    stem, number = f"compare-{safe_stem(level_name)}", 1
    if out and out.suffix.lower() in _SUFFIXES:
        out = out.with_suffix("")
    named = out is not None and not out.is_dir()
    while True:
        base = out if named else (out or Path()) / (stem if number == 1 else f"{stem}-{number}")
        paths = [Path(f"{base}{suffix}") for suffix in _SUFFIXES]
        with saving(paths[0]):
            if named or not any(path.exists() for path in paths):
                return paths
        number += 1


def _summary(name: str, runs: list[Trial], optimum: float) -> dict[str, Any]:
    values = [run.points[-1].greedy_value for run in runs]
    finite = [value for value in values if not math.isnan(value)]
    learned_by = [steps for run in runs if (steps := _learned_by(run, optimum)) is not None]
    scores = [score for run in runs if (score := _mean_score(run)) is not None]
    return {
        "agent": name,
        "runs": len(runs),
        "steps": round(fmean(run.points[-1].steps for run in runs)),
        "episodes": round(fmean(run.points[-1].episodes for run in runs)),
        "greedy_value": fmean(finite) if finite else None,
        "greedy_spread": pstdev(finite) if finite else None,
        "greedy_values": values,
        "endless": len(values) - len(finite),
        "learned": len(learned_by),
        "learned_by_step": round(median(learned_by)) if learned_by else None,
        "score": fmean(scores) if scores else None,
        "seconds": fmean(run.seconds for run in runs),
    }


def _learned_by(run: Trial, optimum: float) -> int | None:
    steps = None
    for point in reversed(run.points):
        if not is_learned(point.greedy_value, optimum):
            break
        steps = point.steps
    return steps


def _mean_score(run: Trial) -> float | None:
    scored = [point for point in run.points if not math.isnan(point.score)]
    ends = [0, *(point.episodes for point in scored)]
    weights = [end - start for start, end in pairwise(ends)]
    return fmean([point.score for point in scored], weights) if scored else None


def _table(summaries: list[dict[str, Any]]) -> str:
    def shown(number: float | None, style: str) -> str:
        return "-" if number is None else format(number, style)

    header = ["AGENT", "STEPS", "GREEDY VALUE", "SD", "LEARNED", "BY STEP", "SCORE", "SECONDS"]
    rows = [
        [
            row["agent"],
            shown(row["steps"], ","),
            shown(row["greedy_value"], ".5g")
            + f" ({row['endless']} endless)" * bool(row["endless"]),
            shown(row["greedy_spread"], ".2g"),
            f"{row['learned']}/{row['runs']}",
            shown(row["learned_by_step"], ","),
            shown(row["score"], ".4g"),
            shown(row["seconds"], ".2f"),
        ]
        for row in summaries
    ]
    return columns([header, *rows])
