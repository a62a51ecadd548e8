"""All that tells one board game from the other."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from game.learn.board_games import four_in_a_row, rules, tictactoe
from game.learn.board_games.rules import SIDES, Rules
from game.learn.board_games.self_play import SelfPlayer, share_won_against_blocker

_TEST_GAMES = 100


class Figures(NamedTuple):
    games: int
    facts: dict[str, str]
    plotted: dict[str, float]


@dataclass(frozen=True)
class BoardGame:
    title: str
    rules: Rules
    new_player: Callable[[int], SelfPlayer]
    ranks: tuple[int, ...]  # the games of self-play that each takes
    most_games_a_second: float
    measure: Callable[[Any], Figures]
    chart_title: str
    about: str


def _search_every_reply(player: tictactoe.TablePlayer) -> Figures:
    lines = dict(zip(("first", "second"), map(player.losing_lines, SIDES), strict=True))
    facts = {f"Ways to lose, {side}": f"{count:,}" for side, count in lines.items()}
    facts["Positions seen"] = f"{player.positions_seen:,}"
    return Figures(player.games, facts, dict(lines))


def _play_the_blocker(player: four_in_a_row.NTuplePlayer) -> Figures:
    won = round(share_won_against_blocker(player, _TEST_GAMES) * _TEST_GAMES)
    facts = {
        "Test games won": f"{won} of {_TEST_GAMES}",
        "Weights": f"{player.weights.size:,}",
        "Weights learned": f"{np.count_nonzero(player.weights):,}",
    }
    return Figures(player.games, facts, {"": won})


TIC_TAC_TOE = BoardGame(
    "Tic-tac-toe",
    rules.TIC_TAC_TOE,
    tictactoe.TablePlayer,
    ranks=(0, 1_000, 2_000, 4_000, tictactoe.DEFAULT_GAMES),
    most_games_a_second=3_000,  # Flat out, it would be over before anyone saw it learn.
    measure=_search_every_reply,
    chart_title="Ways to lose",
    about="The robot learns only by playing itself. It keeps a value V for every position, and "
    "after each game moves it towards the value that follows the best move: "
    "V(s) += α × (V(s') − V(s)). A way to lose is one whole game in which you could beat it, "
    "as it moves first or second; all are counted, by trying every reply.",
)
FOUR_IN_A_ROW = BoardGame(
    "Four in a row",
    rules.FOUR_IN_A_ROW,
    four_in_a_row.NTuplePlayer,
    ranks=(0, 1_000, 10_000, 100_000, four_in_a_row.DEFAULT_GAMES),
    most_games_a_second=1e6,
    measure=_play_the_blocker,
    chart_title=f"Wins in {_TEST_GAMES} test games",
    about="The robot learns only by playing itself, and never looks ahead. No table could hold "
    "every position, so it learns weights for small patterns of discs, and adds them up. Its "
    "figures are sampled, from games against a blocker: a simulated player who takes a win, "
    "blocks a loss, and otherwise plays at random.",
)
