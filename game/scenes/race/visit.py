"""One visit to a level: its rivals, its races one after another, and what they earn."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from game.learn.solver import solve
from game.play.race.course import build_course, layout_seed
from game.play.race.race import Race
from game.play.race.review import review
from game.play.race.rivals import CHARACTERS, Ghost, Rival, brain_rival
from game.play.race.training import RivalTraining
from game.scenes import routes
from game.scenes.context import Context
from game.scenes.dialogs import Pick
from game.scenes.loading import Loading
from game.scenes.race.cards import Card, Facts, facts_of
from game.scenes.race.heat import Face, Heat, Opponent, face_of
from game.scenes.race.own_brains import SavedBrain, brains_for, load_for
from game.scenes.race.result import ResultScene
from game.scenes.race.review import ReviewScene
from game.scenes.race.scene import RaceScene
from game.scenes.race.select import RivalSelect
from game.store.levels import LevelEntry, built_in_entry
from game.store.progress import Result, Run, next_in_campaign
from game.ui.events import Command
from game.ui.rows import Item
from game.ui.scene import Action, Pop, Push, Replace, Scene, Shortcut, Transition
from game.world.compile import compile_level
from game.world.level import LevelError
from game.world.numerals import short

_CAPTIONS = ("Clumsy", "Quick", "Sharp", "Near perfect")
_BRAIN_CARD = len(CHARACTERS)
_MODE_KEYS = {Command.TRAIN: "train", Command.WATCH: "watch", Command.EDIT: "edit"}


@dataclass
class Visit:
    context: Context
    entry: LevelEntry
    training: RivalTraining
    saved_brains: list[SavedBrain]
    brain: Rival | None
    reproducible: bool
    """Whether the course's seed gives its walls again, as a ghost needs."""
    _races: int = 0
    _news: list[str] = field(default_factory=list)

    @staticmethod
    def prepare(
        context: Context, entry: LevelEntry, seed: int, brain_path: Path | None = None
    ) -> "Visit":
        """Slow, so for a job. A brain brings the random walls that it learned."""
        seed = layout_seed(entry.level, seed)
        try:
            drawn = compile_level(entry.level, seed)
            if entry.level.discount == 1:
                solve(drawn)  # For the refusals that only discount 1 has.
            brain = load_for(brain_path, entry.level, drawn) if brain_path else None
            table = brain.table if brain else drawn
            course = build_course(table, seed)
        except LevelError as error:
            raise error.within(entry.path or entry.title) from None
        return Visit(
            context,
            entry,
            RivalTraining(course),
            brains_for(entry.level),
            brain_rival(course, brain) if brain else None,
            reproducible=table.level.grid == drawn.level.grid,
        )

    def select(self, chosen: int | None = None) -> Scene:
        best = self.context.progress.best(self.entry.level)
        cards = [
            Card(
                face_of(index),
                _CAPTIONS[index],
                partial(self._named_facts, index),
                partial(self.start, index),
                beaten=index < best.rival_beaten,
            )
            for index in range(len(CHARACTERS))
        ]
        cards += [self._brain_card(), self._ghost_card(best.run)]
        if chosen is None:
            chosen = _BRAIN_CARD if self.brain else min(best.rival_beaten, len(CHARACTERS) - 1)
        title, keys = self.entry.title, self._mode_keys(bar=True)
        return RivalSelect(self.context, title, self.training, best, cards, chosen, keys)

    def start(self, opponent: Opponent, *, quick: bool = False) -> Transition:
        return Replace(self.race(opponent, quick=quick))

    def race(self, opponent: Opponent, *, quick: bool = False) -> Scene:
        """Each race gets fresh dice, or ice could be learned by heart."""
        context = self.context
        dice = opponent.dice if isinstance(opponent, Ghost) else context.visit_seed() + self._races
        heat = Heat(
            self.entry.title,
            self.training,
            opponent,
            dice,
            partial(self._result, opponent),
            on_decided=partial(self._record, opponent),
            on_retry=partial(self.start, opponent, quick=True),
            shortcuts=self._mode_keys(bar=False),
            quick_start=quick,
            teach=not (self._races or context.progress.results or self.entry.path is None),
        )
        self._races += 1
        return RaceScene(context, heat)

    def _named_facts(self, index: int) -> Facts:
        training = self.training
        if index < len(training.rivals):
            return facts_of(training.rivals[index])
        line = "It is still learning this level. Choose it now, and it finishes in the countdown."
        return Facts(line, words="Training…", progress=training.progress)

    def _brain_card(self) -> Card:
        face, brain, saved = Face("Your brain", "brain"), self.brain, self.saved_brains
        if brain:
            return Card(face, "Home-made", partial(facts_of, brain), partial(self.start, brain))
        if saved:
            facts = Facts("Race an agent that you trained and saved.", words=f"{len(saved)} saved")
            return Card(face, "Home-made", lambda: facts, self._pick_brain)
        facts = Facts("Train an agent on this level, and then race it.", words="Train one first")
        return Card(face, "Home-made", lambda: facts, partial(self._switch, "train"))

    def _pick_brain(self) -> Transition:
        def race_brain(visit: Visit) -> Scene:
            return visit.race(visit.brain or 0)

        seed = self.training.course.seed
        items = [
            Item(
                saved.path.stem,
                partial(self._revisit, seed, saved.path, race_brain),
                detail=f"{short(saved.steps)} moves",
            )
            for saved in self.saved_brains
        ]
        return (
            items[0].action()
            if len(items) == 1
            else Push(Pick(self.context, "Which brain?", items))
        )

    def _ghost_card(self, run: Run | None) -> Card:
        face, course = Face(Ghost.name, Ghost.portrait), self.training.course
        ghost = Ghost.decode(run.moves) if run else None
        if not (run and ghost):
            facts = Facts("Your best run comes back to race you.", words="Finish a race first")
            return Card(face, "Your best run", lambda: facts, lambda: None, enabled=False)
        figures = (("Score", course.show(run.score)), ("Beats", f"{len(ghost.moves):,}"))
        facts = Facts("Your best run, move for move, on the same board and the same ice.", figures)
        action: Action = partial(self.start, ghost)
        if run.seed != course.seed or not self.reproducible:
            action = partial(self._revisit, run.seed, None, lambda visit: visit.race(ghost))
        return Card(face, "Your best run", lambda: facts, action)

    def _revisit(
        self, seed: int, brain: Path | None, then: Callable[["Visit"], Scene]
    ) -> Transition:
        work = partial(Visit.prepare, self.context, self.entry, seed, brain)
        return Replace(Loading(self.context, self.entry.title, work, then))

    def _record(self, opponent: Opponent, race: Race) -> None:
        context, course, player = self.context, race.course, race.player
        before = context.progress.best(self.entry.level)
        following = self._following_level()
        was_open = following is None or context.is_open(following)
        run = None
        if player.finished and self.reproducible:
            run = Run(player.score, course.seed, Ghost.of(player).encode())
        beaten = opponent + 1 if race.won and isinstance(opponent, int) else 0
        context.record(self.entry, Result(race.medal, beaten, run))
        self._news = []
        if run and before.run and run.score <= before.run.score:
            self._news.append(f"Your best is {course.show(before.run.score)}")
        elif run and self.entry.path:
            self._news.append("New personal best!")
        if following and not was_open and context.is_open(following):
            self._news.append("Next level unlocked!")

    def _result(self, opponent: Opponent, race: Race) -> Transition:
        context, face = self.context, face_of(opponent)
        retry = partial(self.start, opponent, quick=True)
        onward: dict[str, Action] = {}
        following = self._following_level()
        if following and context.is_open(following):
            onward["Next level"] = lambda: Replace(routes.open_level(context, "race", following))
        if race.won and isinstance(opponent, int) and opponent + 1 < len(CHARACTERS):
            onward["Next rival"] = partial(self.start, opponent + 1)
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
        work = partial(review, race.player)
        return Push(
            Loading(
                context, "Review", work, lambda found: ReviewScene(context, race, face, found, keys)
            )
        )

    def _following_level(self) -> LevelEntry | None:
        following = next_in_campaign(self.entry)
        return built_in_entry(following) if following else None

    def _mode_keys(self, *, bar: bool) -> list[Shortcut]:
        return [
            Shortcut(key, routes.MODES[mode], partial(self._switch, mode), bar=bar)
            for key, mode in _MODE_KEYS.items()
        ]

    def _switch(self, mode: str) -> Transition:
        return Replace(routes.open_level(self.context, mode, self.entry))
