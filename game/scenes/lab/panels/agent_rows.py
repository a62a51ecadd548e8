"""The Agent tab: which agent is learning, and with what settings."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from pygame import Surface

from game.learn.agents.registry import AGENTS, in_effect, traits_of
from game.learn.aids.choice import STAND_IN_DISCOUNT, usable_aids
from game.learn.settings import AIDS, SELECTIONS, Aid, Settings, with_agent
from game.learn.trainer import Trainer
from game.scenes.context import Context
from game.scenes.dialogs import Pick, Prompt
from game.store.agent_files import own_agents
from game.ui.art.font import draw_text
from game.ui.audio.sound import Sound
from game.ui.input.events import Command, InputEvent, command_of
from game.ui.palette import TEXT_DIM
from game.ui.scene import Action, Push, Transition
from game.ui.widgets.controls import Widget
from game.ui.widgets.rows import Choice, Item, Slider, Toggle, evenly
from game.world.numerals import short

Apply = Callable[[Settings], Transition]

_SHARES = (0, 0.01, 0.02, 0.05, *evenly(0.1, 1, 0.1))


class _Dial(NamedTuple):
    label: str
    stops: Sequence[float]
    in_use: str
    """Where a `Task` holds the number that auto stands for."""
    help: str
    limits: str = "from 0 to 1"


_DIALS = {
    "alpha": _Dial(
        "Step size α",
        _SHARES[1:],
        "alpha",
        "How far an update moves a value towards its target. Adaptive steps start here, and fall.",
    ),
    "epsilon": _Dial(
        "Exploring ε", _SHARES, "epsilon", "The chance of a random move in place of the best."
    ),
    "temperature": _Dial(
        "Temperature",
        (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30),
        "epsilon",
        "The hotter it is, the more often it tries the moves that it rates lower.",
        "above 0",
    ),
    "decay": _Dial(
        "Decay",
        (0.5, 0.8, 0.9, 0.95, 0.99, 0.995, 0.999, 0.9999, 1),
        "exploration.decay",
        "Multiplies exploring after each episode. With both on auto, exploring falls by itself.",
    ),
    "discount": _Dial(
        "Discount γ",
        (0, 0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 0.999, 1),
        "discount",
        "What a reward one move later is worth to it. Auto is the level's own, or its stand-in.",
    ),
    "initial_value": _Dial(
        "First guess",
        (-100, -10, -1, 0, 1, 10, 100),
        "first_guess.value",
        "What it takes an untried move to be worth. A high guess makes it try everything.",
        "between minus and plus a million million",
    ),
    "trace_decay": _Dial(
        "Trace λ", evenly(0, 1, 0.1), "trace_decay", "How far back each surprise is shared."
    ),
    "planning_steps": _Dial(
        "Replays",
        (0, 1, 2, 5, 10, 20, 50, 100),
        "planning_steps",
        "How much it thinks over what it remembers, after each real move.",
        "that is whole, from 0 to 500",
    ),
}
_AID_HELP: dict[Aid, str] = {
    "scouting": "Some episodes head for the moves that it has tried least.",
    "optimism": "What it takes an untried move to be worth rises with the best reward met so far.",
    "adaptive-steps": "Each value's step size falls whenever its error changes sign.",
    "stand-in-discount": f"It uses γ {STAND_IN_DISCOUNT} in place of 1, so that dawdling costs.",
}
_UNUSED = {
    "epsilon-greedy": {"temperature"},
    "greedy": {"temperature", "epsilon", "decay"},
    "softmax": {"epsilon"},
}
_AUTO = -1e14  # Below any number that a setting can hold.


class _DialRow(Slider):
    """Its first stop leaves the setting to the game. Enter asks for any exact number."""

    def __init__(self, context: Context, name: str, get: Callable[[], Trainer], set: Apply) -> None:
        dial = _DIALS[name]
        self._context, self._name, self._trainer, self._apply = context, name, get, set
        in_use = attrgetter(dial.in_use)
        super().__init__(
            dial.label,
            [_AUTO, *dial.stops],
            lambda: _AUTO if (value := getattr(get().settings, name)) is None else value,
            lambda new: set(replace(get().settings, **{name: None if new == _AUTO else new})),
            show=lambda value: short(in_use(get().task), 3) if value == _AUTO else short(value, 4),
            help=f"{dial.help} Enter: type a number.",
        )

    def draw_value(self, canvas: Surface, focused: bool) -> None:
        super().draw_value(canvas, focused)
        if self.get() == _AUTO:
            draw_text(canvas, "auto", self._track.center, TEXT_DIM, anchor="center", outline=True)

    def handle(self, event: InputEvent, sound: Sound) -> Transition:
        if command_of(event) is Command.CONFIRM:
            return self._ask("auto" if self.get() == _AUTO else f"{self.get():.12g}")
        return super().handle(event, sound)

    def _ask(self, initial: str, complaint: str = "") -> Transition:
        question = f"{complaint}Type a number {_DIALS[self._name].limits}, or auto."
        return Push(Prompt(self._context, self.label, question, self._accept, initial=initial))

    def _accept(self, text: str) -> Transition:
        try:
            value = None if text.strip().lower() == "auto" else float(text.replace(",", "."))
            checked = msgspec.convert({self._name: value}, Settings, strict=False)
        except ValueError:
            return self._ask(text, "That will not do. ")
        return self._apply(
            replace(self._trainer().settings, **{self._name: getattr(checked, self._name)})
        )


def pick_agent(
    context: Context, title: str, text: str, trainer: Trainer, first: Settings, then: Apply
) -> Transition:
    """The agent that the screen had `first` stays on offer, wherever its file is."""
    own, now, has_table = own_agents(first), trainer.settings, trainer.task.has_table
    if not has_table:
        text += "\nThis level has too many states for a table."
    if not own:
        text += "\nTo write your own, run: trick-or-retreat new-agent"
    agents, items = [*own, *map(Settings, AGENTS)], []
    agents.sort(key=lambda agent: traits_of(agent).needs_table and not has_table)
    for agent in agents:
        traits = traits_of(agent)
        detail = "your own" if traits.own else "reads the rules" * traits.reads_rules
        item = Item(traits.title, partial(then, agent), detail=detail, help=traits.summary)
        if traits.keeps == "weights":
            item.detail = "weights"
        elif traits.needs_table and not has_table:
            why = f"{traits.title} needs a row for every state, and here there are too many."
            item = Item(traits.title, partial(context.toast, why), detail="does not fit", help=why)
        items.append(item)
    selected = next((n for n, each in enumerate(agents) if with_agent(now, each) == now), 0)
    return Push(Pick(context, title, items, text=text, selected=selected))


def agent_rows(
    context: Context, get: Callable[[], Trainer], set: Apply, pick: Action
) -> list[Widget]:
    """Only the settings that this agent uses."""
    agent, settings = get().agent, in_effect(get().settings)

    def change(name: str, value: object) -> Transition:
        return set(replace(get().settings, **{name: value}))

    def aid_row(aid: Aid) -> Widget:
        def switch(on: bool) -> None:
            change("aids", tuple(a for a in AIDS if (on if a == aid else a in get().aids)))

        return Toggle(f"Aid: {aid}", lambda: aid in get().aids, switch, help=_AID_HELP[aid])

    def reset() -> Transition:
        return set(with_agent(Settings(), get().settings))

    rows: list[Widget] = [Item("Agent", pick, detail=f"{agent.title} ▶", help=agent.summary)]
    if "selection" in agent.options:
        help = "Greedy never explores. Softmax favours the moves that it rates higher."
        choose, names = partial(change, "selection"), {name: str(name) for name in SELECTIONS}
        rows.append(
            Choice("Chooses by", names, lambda: get().settings.selection, choose, help=help)
        )
    dials = agent.options - _UNUSED[settings.selection]
    rows += [_DialRow(context, name, get, set) for name in _DIALS if name in dials]
    if "position_only" in agent.options:
        help = "It sees where it is, but not the treats or key that it holds, nor any timer."
        is_blind, blind = lambda: get().settings.position_only, partial(change, "position_only")
        rows.append(Toggle("Sees position only", is_blind, blind, help=help))
    rows += map(aid_row, usable_aids(settings, agent, get().world))
    help = "Leaves the numbers to the game, and turns on every aid that suits this agent."
    return rows + [Item("Every setting on auto", reset, help=help)] * bool(agent.options)
