"""Every agent's steps a second on a small and a large level, and its worst time budget overrun."""

import time

from benchmarks.agent_quality import REFERENCE
from game.cli.loading import load_solved
from game.learn.agents.registry import AGENTS
from game.learn.engines import turbo
from game.learn.settings import Settings
from game.learn.trainer import Trainer
from game.world.compile import compile_level
from game.world.level import Level

BUDGET, FRAMES = 0.008, 30


def large_table(treats):
    """A slippery 100x100 field. Each treat doubles its 10,000 states."""
    grid = ["S" + "T" * treats + "." * (99 - treats), *["." * 100] * 98, "." * 99 + "E"]
    return compile_level(Level(grid=tuple(grid), slip=0.1))


def measure(table, agent):
    trainer, spent = Trainer(table, Settings(agent)), []
    for _ in range(FRAMES):
        began = time.thread_time()
        trainer.spend(BUDGET)
        spent.append(time.thread_time() - began)
    return trainer.steps / sum(spent), max(spent) - BUDGET


def trained_arrays(agent):
    trainer = Trainer(
        load_solved(str(REFERENCE / "every-mechanic.json"), 0)[0].table, Settings(agent)
    )
    trainer.advance(20_000)
    return [array.tobytes() for array in trainer.brain.arrays.values()]


if __name__ == "__main__":
    tables = load_solved("frozen-lake-8x8", 0)[0].table, large_table(3)
    results = {agent: [measure(table, agent) for table in tables] for agent in AGENTS}
    expected = {agent: trained_arrays(agent) for agent in AGENTS}
    turbo.load(agent.traits for agent in AGENTS.values())
    for agent in AGENTS:
        assert trained_arrays(agent) == expected[agent], f"the engines differ on {agent}"
    print(f"Thousands of steps a second, on {tables[0].n_states} and {tables[1].n_states:,} states")
    print(f"{'':22}{'plain':>18}{'turbo':>18}{'overrun, ms':>14}")
    for agent, plain in results.items():
        rates, overruns = zip(*plain, *(measure(table, agent) for table in tables), strict=True)
        print(
            f"{agent:22}",
            *(f"{rate / 1e3:8,.0f}" for rate in rates),
            f"{max(overruns) * 1e3:13.1f}",
        )
