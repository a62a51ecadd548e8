"""How well the feature agents learn with no flags. The figures are in docs/agents.md.

python -m benchmarks.feature_agents [mazes] [optimum]
"""

import random
import sys
import time
from statistics import fmean, median

import numpy as np

from benchmarks.candy_mazes import candy_maze, fetch_nearest
from game.learn.settings import Settings
from game.learn.solver import solve_level
from game.learn.trainer import Trainer
from game.learn.training.sampling import SampledVerdict, judge, play
from game.world.compile import open_world

AGENTS = ("linear-q", "reinforce", "dqn")
# The features and the defaults were tuned on seeds below 100.
HELD_OUT = range(1000, 1040)


def trained(world, agent, seed):
    trainer, began = Trainer(world, Settings(agent), seed), time.process_time()
    trainer.advance(trainer.default_steps)
    return trainer, time.process_time() - began


def mazes(seeds=HELD_OUT, agents=AGENTS):
    """Each agent trains on one maze, and is then also carried to the next, which it never saw."""
    worlds = [open_world(candy_maze(seed)) for seed in seeds]
    rng = random.Random(0)
    nearest = [
        fmean(
            sum(move.reward for move in play(world, fetch_nearest(world), rng)) for _ in range(20)
        )
        for world in worlds
    ]
    for agent in agents:
        outcomes, seconds = {"trained there": [], "carried over": []}, []
        for number, world in enumerate(worlds):
            trainer, taken = trained(world, agent, number)
            outcomes["trained there"].append(SampledVerdict(trainer.brain).outcome)
            trainer.move_to(worlds[(number + 1) % len(worlds)])
            outcomes["carried over"].append(SampledVerdict(trainer.brain).outcome)
            seconds.append(taken)
        outcomes["carried over"].insert(0, outcomes["carried over"].pop())
        print(f"{agent}: trains in {median(seconds):.1f} s, at most {max(seconds):.1f} s")
        for where, found in outcomes.items():
            exits, _, scores = np.transpose(found)
            shares = scores / nearest
            print(
                f"  {where}: exits {exits.mean():.1%}, scores {scores.sum() / sum(nearest):.1%} of "
                f"nearest; the worst maze exits {exits.min():.0%}, and scores {shares.min():.0%}"
            )


def optimum(seeds=HELD_OUT[:20], agents=AGENTS):
    solutions = [solve_level(candy_maze(seed, treats=(6, 8), patrols=(0, 1))) for seed in seeds]
    for agent in agents:
        brains = (trained(each.table, agent, 0)[0].brain for each in solutions)
        verdicts = [judge(*pair) for pair in zip(brains, solutions, strict=True)]
        gaps = [each.start_value - v.value for each, v in zip(solutions, verdicts, strict=True)]
        print(
            f"{agent}: short of the optimum ({fmean(each.start_value for each in solutions):.1f}) "
            f"by {fmean(gaps):.1f} (median {median(gaps):.1f}, worst {max(gaps):.1f}); "
            f"learned {sum(verdict.learned for verdict in verdicts)} of {len(verdicts)}"
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (mazes, optimum)}
    for name in sys.argv[1:] or parts:
        parts[name]()
