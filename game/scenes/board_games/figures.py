"""The panel of figures about the robot at the board. It measures only while it is on show."""

from pygame import Rect, Surface

from game.play.board_games.catalogue import Figures
from game.play.board_games.opponent import Opponent
from game.ui.art.font import LINE_HEIGHT
from game.ui.charts.chart import Series, draw_chart
from game.ui.layout import grid, rows
from game.ui.widgets.panels import draw_figure, draw_panel, panel_inside
from game.world.jobs import Job

_GROWTH = 1.15  # While it trains, it is measured again after this many times the games.
_LINES = 4


class FiguresPanel:
    def __init__(self, opponent: Opponent, rect: Rect) -> None:
        self._opponent, self._rect = opponent, rect
        self._measured: dict[int, Figures] = {}
        self._job: Job[Figures] | None = None
        self._picture = Surface(rect.size, depth=32)
        self._painted: list[Figures] | None = None

    def update(self) -> None:
        if self._job and self._job.done:
            figures, self._job = self._job.result(), None
            self._measured[figures.games] = figures
        if not self._job and (rank := self._next_to_measure()) is not None:
            measure, snapshot = self._opponent.game.measure, self._opponent.snapshot(rank)
            self._job = Job(lambda: measure(snapshot.result()))

    def _next_to_measure(self) -> int | None:
        opponent = self._opponent
        for rank in sorted(opponent.players, reverse=True):
            player = opponent.players[rank]
            growth = _GROWTH if opponent.training and rank == opponent.trainee else 1
            fresh = any(games <= player.games <= games * growth for games in self._measured)
            if rank <= opponent.rank and not fresh:
                return rank
        return None

    @property
    def busy(self) -> bool:
        return self._job is not None and not self._job.done

    @property
    def history(self) -> list[Figures]:
        games = self._opponent.player.games
        return [self._measured[each] for each in sorted(self._measured) if each <= games]

    def draw(self, canvas: Surface) -> None:
        if (history := self.history) != self._painted:
            self._painted = history
            draw_panel(self._picture, self._picture.get_rect(), "The robot's brain")
            if history:
                self._paint(history)
        canvas.blit(self._picture, self._rect)

    def _paint(self, history: list[Figures]) -> None:
        inside = panel_inside(self._picture.get_rect(), titled=True)
        lines, chart = rows(inside, _LINES * LINE_HEIGHT, None)
        game, latest = self._opponent.game, history[-1]
        facts = {"Practice games": f"{latest.games:,}", **latest.facts}
        for line, fact in zip(grid(lines, 1, _LINES, gap=0), facts.items(), strict=True):
            draw_figure(self._picture, line, *fact)
        games = [figures.games for figures in history]
        series = [
            Series(label, games, [figures.plotted[label] for figures in history])
            for label in latest.plotted
        ]
        draw_chart(
            self._picture,
            chart,
            series,
            x_label="games",
            y_label=game.chart_title,
            x_range=(0, max(latest.games, game.ranks[1])),
            y_range=(0, max(100, *(y for each in history for y in each.plotted.values()))),
        )
