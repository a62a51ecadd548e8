"""How well the default settings learn. The figures are in docs/agents.md.

python -m benchmarks.agent_quality [founding] [reference] [campaign] [mixed] [textbook] [classics]
"""

import sys
from pathlib import Path

import msgspec
import numpy as np

from benchmarks.mixed_levels import mixed_level
from game.cli.loading import load_solved
from game.learn.agents.registry import AGENTS
from game.learn.engines import turbo
from game.learn.exact.verdict import Verdict
from game.learn.settings import Settings
from game.learn.trainer import Trainer
from game.learn.training.comparison import Length, Training
from game.play.lab.classics import opening_settings
from game.world.catalogue import built_in_levels
from tests.learn import experiments

REFERENCE = Path(__file__).parents[1] / "tests" / "fixtures" / "reference"
# The defaults were tuned on seeds 0 to 199 and 1000 to 1099.
HELD_OUT = range(2000, 2400)


def trained(solution, agent, seed, steps=None):
    turbo.load([AGENTS[agent].traits])
    training = Training(Trainer(solution.table, Settings(agent), seed), Length(steps))
    for _ in training.slices(training.total):
        pass
    return Verdict(solution, training.trainer.brain.greedy())


def count_learned(level, agent, seeds):
    solutions = (load_solved(str(level), seed)[0] for seed in range(seeds))
    return sum(trained(solution, agent, seed).learned for seed, solution in enumerate(solutions))


def founding():
    for name in ("mansion", "billy", "dog", "gridworld"):
        counts = [
            count_learned(level, "q-learning", 20) for level in (name, REFERENCE / f"{name}.json")
        ]
        print(f"q-learning on {name}: {counts[0]}/20 built in, {counts[1]}/20 reference")
    print("billy, of 20:", {agent: count_learned("billy", agent, 20) for agent in AGENTS})


def reference():
    levels = sorted(REFERENCE.glob("*.json"))
    print("| Agent |", " | ".join(level.stem for level in levels), "|")
    print("|---" + "|--:" * len(levels) + "|")
    for agent in AGENTS:
        counts = (str(count_learned(level, agent, 10)) for level in levels)
        print(f"| `{agent}` |", " | ".join(counts), "|")


def campaign():
    names = [name for name, pack, _ in built_in_levels() if pack == "campaign"]
    for agent in ("q-learning", "dyna-q", "prioritized-sweeping"):
        missed = [name for name in names if not count_learned(name, agent, 1)]
        print(f"{agent}: {len(names) - len(missed)}/{len(names)}, missing {missed}")


def mixed():
    for share in (1.0, 0.5):
        solutions = [mixed_level(seed, share) for seed in HELD_OUT]
        sizes = [solution.table.n_states for solution in solutions]
        print(f"share {share}: states {np.percentile(sizes, [0, 50, 100])}")
        for agent, steps in (("q-learning", 5_000_000), ("prioritized-sweeping", 500_000)):
            pairs = [(trained(s, agent, 0, steps), s.start_value) for s in solutions]
            missed = [(verdict.value, optimum) for verdict, optimum in pairs if not verdict.learned]
            print(f"  {agent}: {len(pairs) - len(missed)}/{len(pairs)}; (value, optimum) missed:")
            print("   ", np.array(missed, float).round(2).tolist())


def textbook():
    seeds = range(100)
    turbo.load(AGENTS[name].traits for name in ("sarsa", "q-learning", "dyna-q", "double-q"))
    for agent in ("sarsa", "q-learning"):
        scores, moves = np.transpose([experiments.on_the_cliff(agent, seed) for seed in seeds])
        print(f"cliff, {agent}: online {scores.mean():.1f}, on the edge {(moves == 13).sum()}")
    for agent in ("q-learning", "dyna-q"):
        episodes = [experiments.episodes_to_master_the_maze(agent, seed) for seed in seeds]
        print(f"maze, {agent}: median {np.median(episodes)} episodes")
    for agent in ("q-learning", "double-q"):
        errors = [experiments.overestimate(agent, seed) for seed in seeds]
        print(f"gamble, {agent}: start value is off by {np.mean(errors):+.2f}")


def classics():
    """Seeds of 100 that have learned with the screen's opening settings, and then go on."""
    turbo.load(AGENTS[name].traits for name in ("q-learning", "prioritized-sweeping"))
    print("| Level | Settings | Default steps | Learned | At twice the steps | At five times |")
    print("|---|---|--:|--:|--:|--:|")
    for name in (name for name, pack, _ in built_in_levels() if pack == "classics"):
        counts = dict.fromkeys((1, 2, 5), 0)
        for seed in HELD_OUT[:100]:
            solution = load_solved(name, seed)[0]
            trainer = Trainer(solution.table, opening_settings(solution.table.level), seed)
            for times in counts:
                trainer.advance(times * trainer.default_steps - trainer.steps)
                counts[times] += Verdict(solution, trainer.brain.greedy()).learned
        given = msgspec.to_builtins(trainer.settings).items()
        words = ", ".join(f"{key} {value}" for key, value in given if key != "aids")
        cells = (f"`{name}`", words, f"{trainer.default_steps:,}", *map(str, counts.values()))
        print("|", " | ".join(cells), "|")


if __name__ == "__main__":
    in_order = founding, reference, campaign, mixed, textbook, classics
    parts = {part.__name__: part for part in in_order}
    for name in sys.argv[1:] or parts:
        parts[name]()
