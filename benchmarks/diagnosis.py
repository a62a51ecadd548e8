"""Whole default runs on every built-in level: is one that learns ever diagnosed on the way?"""

import sys
from collections import Counter

from game.learn.agents.registry import AGENTS
from game.learn.engines import turbo
from game.learn.exact.verdict import Verdict
from game.learn.settings import Settings
from game.learn.solver import solve_level
from game.learn.trainer import Trainer
from game.learn.training.diagnosis import diagnose
from game.world.catalogue import built_in_levels
from game.world.reading import read_level

SEEDS = 10


def main(agent="q-learning"):
    if turbo.is_available():
        turbo.load([AGENTS[agent].traits])
    totals = Counter()
    for name, _, path in built_in_levels():
        for seed in range(SEEDS):
            solution = solve_level(read_level(path), seed)
            trainer, causes = Trainer(solution.table, Settings(agent), seed), set()
            while (left := trainer.default_steps - trainer.steps) > 0:
                trainer.advance(min(max(10, trainer.steps // 10), left))
                verdict = Verdict(solution, trainer.brain.greedy())
                if found := diagnose(trainer.brain, solution, verdict):
                    causes.add(found.cause)
            learned = verdict.learned
            totals["learned" if learned else "not learned", bool(causes)] += 1
            if causes:
                print(f"{name} seed {seed}: {', '.join(causes)}; learned: {learned}", flush=True)
    for (outcome, diagnosed), runs in sorted(totals.items()):
        print(f"{runs:4} runs {outcome}, {'diagnosed' if diagnosed else 'never diagnosed'}")


if __name__ == "__main__":
    main(*sys.argv[1:])
