"""Our exact solver beside quantecon's modified policy iteration, on a slippery 100x100 lake."""

import time
from functools import partial

import gymnasium
import numpy as np
from gymnasium.envs.toy_text.frozen_lake import generate_random_map
from quantecon.markov import DiscreteDP
from scipy import sparse

from game.learn.solver import solve
from game.world.compile import compile_level
from game.world.level import Level, Rewards

DISCOUNT, ROUNDS = 0.99, 7


def peer_problem(lake):
    transitions = gymnasium.make("FrozenLake-v1", desc=lake).unwrapped.P
    size = len(transitions)
    rows = [
        (4 * state + action, after, chance, reward)
        for state, by_action in transitions.items()
        for action, outcomes in by_action.items()
        for chance, after, reward, _ in outcomes
    ]
    pair, after, chance, reward = map(np.array, zip(*rows, strict=True))
    moves = sparse.csr_matrix((chance, (pair, after)), shape=(4 * size, size))
    pay = np.bincount(pair, chance * reward)
    return DiscreteDP(pay, moves, DISCOUNT, *np.divmod(np.arange(4 * size), 4))


def our_table(lake):
    grid = tuple(row.translate(str.maketrans("FHG", ".OE")) for row in lake)
    rewards = Rewards(step=0, exit=1, pit=0)
    return compile_level(Level(grid=grid, rewards=rewards, slip=2 / 3, discount=DISCOUNT))


def fastest(*works):
    """Turn about, so that a busy machine slows both alike. The best round of each counts."""
    seconds = np.zeros((ROUNDS, len(works)))
    for turn, index in np.ndindex(seconds.shape):
        began = time.process_time()
        works[index]()
        seconds[turn, index] = time.process_time() - began
    return seconds.min(axis=0)


def main():
    for seed in range(4):
        lake = generate_random_map(100, 0.9, seed=seed)
        table, peer = our_table(lake), peer_problem(lake)
        solve_peer = partial(peer.solve, "mpi", epsilon=1e-8, max_iter=10_000)
        ours, theirs = fastest(partial(solve, table), solve_peer)
        gap = np.abs(solve(table).values[:-1] - solve_peer().v[table.cells]).max()
        print(
            f"lake {seed}: ours {ours * 1e3:.0f} ms, quantecon {theirs * 1e3:.0f} ms, "
            f"{theirs / ours:.1f}x; values differ by at most {gap:.0e}"
        )


if __name__ == "__main__":
    main()
