"""The textbook's experiments, for the tests and for the benchmark."""

from functools import cache

from game.cli.loading import load_solved
from game.learn.settings import Settings
from game.learn.solver import solve_level
from game.learn.trainer import Trainer
from game.world.level import Level, Rewards
from game.world.tiles import Tile, TileKind


@cache
def solved(name):
    return load_solved(name, 0)[0]


def on_the_cliff(agent, seed):
    """The mean score of episodes 101 to 300, and the moves of the greedy route (0 if endless)."""
    trainer = Trainer(solved("cliff").table, Settings(agent, epsilon=0.1), seed)
    trainer.advance(episodes=300)
    return trainer.curve().scores[100:].mean(), round(-(trainer.brain.greedy_value() or 0))


def episodes_to_master_the_maze(agent, seed):
    """Until the greedy policy is as good as a route of 18 moves. The shortest has 14."""
    settings = Settings(agent, alpha=0.1, epsilon=0.1, initial_value=0)
    trainer = Trainer(solved("dyna-maze").table, settings, seed)
    while trainer.brain.greedy_value() < 0.95**17 and trainer.episodes < 100:
        trainer.advance(episodes=1)
    return trainer.episodes


@cache
def _gamble():
    """The wind blows the hero to a square where every move is a toss-up between +10 and -10."""
    legend = {"S": Tile(TileKind.START, wind="right", strength=2), "g": Tile(slip=0.5)}
    grid = ("##E#", "SOgO", "##E#")
    return solve_level(Level(grid=grid, legend=legend, rewards=Rewards(step=0, exit=10, pit=-10)))


def overestimate(agent, seed):
    """By how much its best action value at the start exceeds the truth."""
    solution = _gamble()
    trainer = Trainer(solution.table, Settings(agent, alpha=0.3, epsilon=1, initial_value=0), seed)
    trainer.advance(1_000)
    return trainer.brain.state_values(solution.table.starts).mean() - solution.start_value
