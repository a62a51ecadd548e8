"""One visit to a level: which screen follows which, from the rivals to the review."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from game.learn.solver import solve_if_possible
from game.learn.training.brain import Brain
from game.play.race.best_found import course_for
from game.play.race.course import layout_seed
from game.play.race.race import Race
from game.play.race.results import news
from game.play.race.review import Comparison, Review, compare, review
from game.play.race.rivals import CHARACTERS, Ghost, brain_rival
from game.play.race.setup import Face, Opponent, RaceSeries, face_of, next_rival
from game.play.race.training import RivalTraining
from game.scenes import routes
from game.scenes.context import Context
from game.scenes.dialogs import Pick
from game.scenes.loading import Loading
from game.scenes.race.cards import brain_card, ghost_card, named_card
from game.scenes.race.result import ResultScene
from game.scenes.race.review import ReviewScene
from game.scenes.race.scene import RaceScene
from game.scenes.race.select import RivalSelect
from game.store.fitting import SavedBrain, brains_for, load_for
from game.store.levels import LevelEntry
from game.store.progress import next_in_campaign
from game.ui.input.events import Command
from game.ui.scene import Action, Pop, Push, Replace, Scene, Shortcut, Transition
from game.ui.widgets.rows import Item
from game.world.compile import open_world
from game.world.level import LevelError
from game.world.numerals import short
from game.world.world import World

_BRAIN_CARD = len(CHARACTERS)
_MODE_KEYS = {Command.TRAIN: "train", Command.WATCH: "watch", Command.EDIT: "edit"}


@dataclass
class RaceFlow:
    context: Context
    entry: LevelEntry
    series: RaceSeries
    saved_brains: list[SavedBrain]
    _news: list[str] = field(default_factory=list)

    @staticmethod
    def prepare(
        context: Context, entry: LevelEntry, seed: int, brain: Brain | Path | None = None
    ) -> "RaceFlow":
        """Slow, so for a job. A brain brings the random walls that it learned."""
        seed = layout_seed(entry.level, seed)
        try:
            # Random walls or an edit make it another level.
            if entry.solved and entry.solved.world.level is entry.level:
                drawn: World = entry.solved.world
            else:
                drawn = open_world(entry.level, seed)
                # The race has a solution of its own, but only this finds discount 1's refusals.
                if entry.level.discount == 1:
                    solve_if_possible(drawn)
            if isinstance(brain, Path):
                brain = load_for(brain, entry.level, drawn)
            world = brain.world if brain else drawn
            course = course_for(world, seed)
        except LevelError as error:
            raise error.within(entry.path or entry.title) from None
        rival = brain_rival(course, brain) if brain else None
        reproducible = world.level.grid == drawn.level.grid
        series = RaceSeries(entry.title, RivalTraining(course), rival, reproducible)
        return RaceFlow(context, entry, series, brains_for(entry.level))

    def select(self, chosen: int | None = None) -> Scene:
        best = self.context.progress.best(self.entry.level)
        training = self.series.training
        cards = [
            named_card(training, n, partial(self.start, n), beaten=n < best.rival_beaten)
            for n in range(len(CHARACTERS))
        ]
        brain, saved = self.series.brain, len(self.saved_brains)
        cards.append(brain_card(training.course, brain, saved, self._race_brain))
        cards.append(ghost_card(training.course, best.run, self._race_ghost))
        if chosen is None:
            chosen = (
                _BRAIN_CARD if self.series.brain else min(best.rival_beaten, len(CHARACTERS) - 1)
            )
        title, keys = self.entry.title, self._mode_keys(bar=True)
        return RivalSelect(self.context, title, training, best, cards, chosen, keys)

    def start(self, opponent: Opponent, *, quick: bool = False) -> Transition:
        return Replace(self.race(opponent, quick=quick))

    def race(self, opponent: Opponent, *, quick: bool = False) -> Scene:
        context = self.context
        novice = not context.progress.results and self.entry.path is not None
        return RaceScene(
            context,
            self.series.next_setup(opponent, context.visit_seed(), quick=quick, novice=novice),
            partial(self._result, opponent),
            on_decided=partial(self._record, opponent),
            on_retry=partial(self.start, opponent, quick=True),
            shortcuts=self._mode_keys(bar=False),
        )

    def _race_brain(self) -> Transition:
        def race_brain(flow: RaceFlow) -> Scene:
            return flow.race(flow.series.brain or 0)

        if self.series.brain:
            return self.start(self.series.brain)
        if not self.saved_brains:
            return self._switch("train")
        seed = self.series.training.course.seed
        items = [
            Item(
                saved.path.stem,
                partial(self._prepare_again, seed, saved.path, race_brain),
                detail=f"{short(saved.steps)} moves",
            )
            for saved in self.saved_brains
        ]
        if len(items) == 1:
            return items[0].action()
        return Push(Pick(self.context, "Which brain?", items))

    def _race_ghost(self, ghost: Ghost, seed: int) -> Transition:
        if self.series.has_board_of(seed):
            return self.start(ghost)
        return self._prepare_again(seed, None, lambda flow: flow.race(ghost))

    def _prepare_again(
        self, seed: int, brain: Path | None, then: Callable[["RaceFlow"], Scene]
    ) -> Transition:
        work = partial(RaceFlow.prepare, self.context, self.entry, seed, brain)
        return Replace(Loading(self.context, self.entry.title, work, then))

    def _record(self, opponent: Opponent, race: Race) -> None:
        result, before = self.series.result_of(race, opponent), self.context.standing(self.entry)
        self.context.record(self.entry, result)
        self._news = news(result, before, self.context.standing(self.entry), race.course.show)

    def _result(self, opponent: Opponent, race: Race) -> Transition:
        context, face = self.context, face_of(opponent)
        retry = partial(self.start, opponent, quick=True)
        onward: dict[str, Action] = {}
        following = next_in_campaign(self.entry)
        if following and context.is_open(following):
            onward["Next level"] = lambda: Replace(routes.open_level(context, "race", following))
        if rival := next_rival(race, opponent):
            onward["Next rival"] = partial(self.start, rival)
        again: dict[str, Action] = {"Retry": retry}
        card = opponent if isinstance(opponent, int) else None
        choices: dict[str, Action] = {
            **(onward | again if race.won else again | onward),
            "Review": partial(self._review, race, face, retry),
            "Rivals": lambda: Replace(self.select(None if race.won else card)),
        }
        keys = [Shortcut(Command.RETRY, "Retry", retry), *self._mode_keys(bar=True)]
        return Replace(ResultScene(context, race, face, choices, news=self._news, shortcuts=keys))

    def _review(self, race: Race, face: Face, retry: Action) -> Transition:
        context, keys = self.context, [Shortcut(Command.RETRY, "Retry", lambda: Pop(retry))]
        work: Callable[[], Review | Comparison]
        work = partial(compare, race.player) if race.course.found else partial(review, race.player)
        show = partial(ReviewScene, context, race, face, keys=keys)
        return Push(Loading(context, "Review", work, show))

    def _mode_keys(self, *, bar: bool) -> list[Shortcut]:
        return [
            Shortcut(key, routes.MODES[mode], partial(self._switch, mode), bar=bar)
            for key, mode in _MODE_KEYS.items()
        ]

    def _switch(self, mode: str) -> Transition:
        return Replace(routes.open_level(self.context, mode, self.entry))
