"""What a Markov chain gains in a fixed number of moves, which may be a thousand million."""

from typing import Any

import numpy as np

from game.world.jobs import stop_if_cancelled
from game.world.table import Floats, Ints

_DENSE_STATES = 250
_MOVES_WITHOUT_SCIPY = 1_000  # It is slow to import, but then makes each move faster.
_LONGEST_WALK = 50_000
_MOVES_BETWEEN_CHECKS = 8
_ROUNDING = 1e-14
_CONTOUR_POINTS = 24


def totals_within(
    moves: int, successor: Ints, chances: Floats, gains: Floats, starts: Ints
) -> Floats:
    """The expected total of each column of `gains`, which is by state, from a random start.

    `successor` and `chances` are by (outcome, state). The state after the last is terminal.
    """
    size = len(gains)
    if len(successor) > 1 and size > _DENSE_STATES:
        shares = np.bincount(starts, minlength=size) / len(starts)
        return _visits_by_walking(moves, successor, chances, shares) @ gains
    gains = np.vstack([gains, np.zeros_like(gains[0])])
    if len(successor) == 1:
        totals = _by_doubling(moves, np.append(successor, size), gains)
    else:
        matrix = np.zeros((size + 1, size + 1))
        np.add.at(matrix, (np.arange(size), successor), chances)
        totals = _by_squaring(moves, matrix, gains)
    return np.asarray(totals[starts].mean(axis=0))


def _by_doubling(moves: int, ahead: Ints, gains: Floats) -> Floats:
    """With no chance involved. In each pass, `ahead` and `gains` span twice as many moves."""
    totals = np.zeros_like(gains)
    for bit in range(moves.bit_length()):
        if moves >> bit & 1:
            totals = gains + totals[ahead]
        gains, ahead = gains + gains[ahead], ahead[ahead]
    return totals


def _by_squaring(moves: int, matrix: Floats, gains: Floats) -> Floats:
    """The same, with a matrix of chances."""
    totals = np.zeros_like(gains)
    for bit in range(moves.bit_length()):
        if not matrix.any():
            return gains
        if moves >> bit & 1:
            totals = gains + matrix @ totals
        gains, matrix = gains + matrix @ gains, matrix @ matrix
        # Besides ending the loop early, this avoids subnormal numbers, which are very slow.
        matrix[matrix < _ROUNDING**2] = 0
    return totals


def _visits_by_walking(moves: int, successor: Ints, chances: Floats, shares: Floats) -> Floats:
    """By state, the expected visits. `shares` is the chance of being in each state just now."""
    size, matrix = len(shares), None
    visits, done = np.zeros(size), 0
    marked_at, marked_shares, marked_visits = 0, shares, visits.copy()
    while done < moves:
        visits += shares
        done += 1
        if matrix is None:
            arrivals = np.bincount(successor.ravel(), (chances * shares).ravel(), size + 1)
            shares = np.asarray(arrivals[:size], float)
        else:
            shares = matrix @ shares
        if done % _MOVES_BETWEEN_CHECKS:
            continue
        stop_if_cancelled()
        left, lap = moves - done, done - marked_at
        if shares.sum() * left < _ROUNDING:
            break
        shares[shares < _ROUNDING**4] = 0
        # Brent's cycle finding: once the shares repeat, every further lap adds the same visits.
        if np.abs(shares - marked_shares).sum() < _ROUNDING * lap * shares.sum() / 10:
            visits += left // lap * (visits - marked_visits)
            moves = done + left % lap
        if lap >= marked_at:
            marked_at, marked_shares, marked_visits = done, shares, visits.copy()
        if matrix is None and done >= _MOVES_WITHOUT_SCIPY:
            matrix = _sparse(successor, chances)
        if min(done, moves - done) >= _LONGEST_WALK:
            return visits + _visits_by_contour(moves - done, matrix, shares)
    return visits


def _sparse(successor: Ints, chances: Floats) -> Any:
    """By (next state, state), without the terminal one."""
    from scipy.sparse import csr_array

    size = successor.shape[1]
    origin = np.tile(np.arange(size), len(successor))
    return csr_array((chances.ravel(), (successor.ravel(), origin)), (size + 1, size))[:size]


def _visits_by_contour(moves: int, matrix: Any, shares: Floats) -> Floats:
    """The sum of a matrix's first powers by Cauchy's integral, for a chain too slow to walk.

    The contour is Weideman and Trefethen's parabola round 1. So where the chain is also periodic,
    the last, unfinished period counts as a share of a whole one.
    """
    from scipy.sparse import identity
    from scipy.sparse.linalg import splu

    one, visits = identity(len(shares)), np.zeros(len(shares))
    for angle in np.arange(1, _CONTOUR_POINTS, 2) * np.pi / _CONTOUR_POINTS:
        stop_if_cancelled()
        point = _CONTOUR_POINTS * (0.1309 - 0.1194 * angle**2 + 0.25j * angle)
        slope, step = 0.25j - 0.2388 * angle, np.expm1(point / moves)
        solved = splu((one - matrix + step * one).tocsc()).solve(shares.astype(complex))
        visits += 2 * (np.exp(point) * slope * (1 + step) / (step * moves) * solved).imag
    return visits
