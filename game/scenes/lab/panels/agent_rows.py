"""The Agent tab: which agent is learning, and with what settings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from game.learn.agents.registry import AGENTS, traits_of
from game.learn.settings import SELECTIONS, Settings
from game.scenes.context import Context
from game.scenes.dialogs import Pick, Prompt
from game.ui.audio.sound import Sound
from game.ui.input.events import Command, InputEvent, command_of
from game.ui.scene import Push, Transition
from game.ui.widgets.controls import Widget
from game.ui.widgets.rows import Choice, Item, Slider, Toggle, evenly
from game.world.numerals import short

_SHARES = (0, 0.01, 0.02, 0.05, *evenly(0.1, 1, 0.1))


class _Dial(NamedTuple):
    label: str
    stops: Sequence[float]
    limits: str
    help: str


_DIALS = {
    "alpha": _Dial(
        "Step size α",
        _SHARES[1:],
        "from 0 to 1",
        "How far each update moves a value towards its target. Auto starts at 1 and falls.",
    ),
    "epsilon": _Dial(
        "Exploring ε",
        _SHARES,
        "from 0 to 1",
        "The chance of a random move in place of the best. Auto falls as it learns.",
    ),
    "temperature": _Dial(
        "Temperature",
        (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30),
        "above 0",
        "The hotter it is, the more often it tries the moves that it rates lower.",
    ),
    "decay": _Dial(
        "Decay",
        (0.5, 0.8, 0.9, 0.95, 0.99, 0.995, 0.999, 0.9999, 1),
        "from 0 to 1",
        "After each episode, exploring is multiplied by this. With 1 it never changes.",
    ),
    "discount": _Dial(
        "Discount γ",
        (0, 0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 0.999, 1),
        "from 0 to 1",
        "What a reward one move later is worth to it. Auto is the level's own.",
    ),
    "initial_value": _Dial(
        "First guess",
        (-100, -10, -1, 0, 1, 10, 100),
        "between minus and plus a million million",
        "What it takes an untried move to be worth. A high guess makes it try everything.",
    ),
    "trace_decay": _Dial(
        "Trace λ", evenly(0, 1, 0.1), "from 0 to 1", "How far back each surprise is shared."
    ),
    "planning_steps": _Dial(
        "Replays",
        (0, 1, 2, 5, 10, 20, 50, 100),
        "that is whole, from 0 to 500",
        "How much it thinks over what it remembers, after each real move.",
    ),
}


class _DialRow(Slider):
    """Its first stop leaves the setting to the agent. Enter asks for any exact number."""

    def __init__(
        self,
        context: Context,
        name: str,
        get: Callable[[], Settings],
        set: Callable[[Settings], Transition],
    ) -> None:
        dial = _DIALS[name]
        self._context, self._name, self._settings, self._apply = context, name, get, set
        self._auto = min(dial.stops[0], -1e13) - 1
        super().__init__(
            dial.label,
            [self._auto, *dial.stops],
            lambda: self._auto if (value := getattr(get(), name)) is None else value,
            lambda value: set(replace(get(), **{name: None if value == self._auto else value})),
            show=lambda value: "auto" if value == self._auto else short(value, 4),
            help=f"{dial.help} Enter: type a number.",
        )

    def handle(self, event: InputEvent, sound: Sound) -> Transition:
        if command_of(event) is Command.CONFIRM:
            value = getattr(self._settings(), self._name)
            return self._ask("auto" if value is None else f"{value:.12g}")
        return super().handle(event, sound)

    def _ask(self, initial: str, complaint: str = "") -> Transition:
        question = f"{complaint}Type a number {_DIALS[self._name].limits}, or auto."
        return Push(Prompt(self._context, self.label, question, self._accept, initial=initial))

    def _accept(self, text: str) -> Transition:
        try:
            value = None if text.strip().lower() == "auto" else float(text.replace(",", "."))
            fields = asdict(self._settings()) | {self._name: value}
            settings = msgspec.convert(fields, Settings, strict=False)
        except ValueError:
            return self._ask(text, "That will not do. ")
        return self._apply(settings)


def pick_agent(
    context: Context, title: str, text: str, current: str, then: Callable[[str], Transition]
) -> Transition:
    items = [
        Item(
            agent.title,
            partial(then, name),
            detail="reads the rules" * agent.reads_rules,
            help=agent.summary,
        )
        for name, agent in ((name, cls.traits) for name, cls in AGENTS.items())
    ]
    return Push(Pick(context, title, items, text=text, selected=list(AGENTS).index(current)))


def agent_rows(
    context: Context, get: Callable[[], Settings], set: Callable[[Settings], Transition]
) -> list[Widget]:
    """Only the settings that this agent uses."""
    settings, agent = get(), traits_of(get())

    def change(name: str, value: object) -> Transition:
        return set(replace(get(), **{name: value}))

    def pick() -> Transition:
        restart = context.key_name(Command.RETRY)
        text = f"It goes on from what has been learned. {restart} starts it from nothing."
        return pick_agent(context, "Which agent?", text, agent.name, partial(change, "agent"))

    rows: list[Widget] = [Item("Agent", pick, detail=f"{agent.title} ▶", help=agent.summary)]
    unused = {
        "epsilon-greedy": {"temperature"},
        "greedy": {"temperature", "epsilon", "decay"},
        "softmax": {"epsilon"},
    }[settings.selection]
    rows += [_DialRow(context, name, get, set) for name in _DIALS if name in agent.options - unused]
    if "selection" in agent.options:
        choice = Choice(
            "Chooses by",
            {selection: selection for selection in SELECTIONS},
            lambda: get().selection,
            partial(change, "selection"),
            help="Greedy never explores. Softmax favours the moves that it rates higher.",
        )
        rows.insert(1, choice)
    if "position_only" in agent.options:
        blind = "It sees where it is, but not the treats or key that it holds, nor any timer."
        set_blind = partial(change, "position_only")
        rows.append(
            Toggle("Sees position only", lambda: get().position_only, set_blind, help=blind)
        )
    return rows
