"""A step in words, and its rule with the real numbers filled in."""

from typing import NamedTuple

from game.learn.agents import dqn, reinforce
from game.learn.agents.parts.log import Update, UpdateKind
from game.learn.training.brain import Brain
from game.learn.training.runner import Step
from game.play.lab.agent_view import AgentView
from game.play.lab.terms import weighted
from game.world.numerals import short
from game.world.table import ACTION_NAMES, WAIT
from game.world.tiles import MoveEvent
from game.world.world import World

ACTION_SIGNS = ("↑", "→", "↓", "←", "wait")

_MISHAPS = {
    MoveEvent.BUMPED: "hit a wall",
    MoveEvent.BLOWN: "was blown along",
    MoveEvent.TREAT: "took a treat",
    MoveEvent.KEY: "took the key",
    MoveEvent.GHOST | MoveEvent.PATROL: "met a ghost",
    MoveEvent.MESS_OK: "messed in the box",
    MoveEvent.MESS_BAD: "messed in the wrong place",
    MoveEvent.CLIFF: "fell off the cliff",
    MoveEvent.PIT: "fell in a hole",
    MoveEvent.EXIT: "reached the exit",
}


class Sum(NamedTuple):
    name: str
    rule: str
    numbers: str
    result: str


class Explanation(NamedTuple):
    heading: str
    story: str
    sums: tuple[Sum, ...] = ()
    footnote: str = ""


def figure(number: float) -> str:
    """Four significant figures, however small, so that a sum can be checked on paper."""
    number = round(number, 12)
    return short(number, 4) if abs(number) >= 0.1 else f"{number or 0:.4g}"


def place_name(world: World, state: int) -> str:
    return "({},{})".format(*world.cell_of(state))


def explain(shown: AgentView) -> Explanation | None:
    step, update, brain = shown.step, shown.update, shown.brain
    if step is None:
        return None
    if update is None:
        return Explanation(_heading(step, shown), _story(brain.world, step), (), _no_update(shown))
    sums, place = _sums(brain, update), place_name(brain.world, update.state)
    if shown.walked_back:
        heading = f"Walking back: {shown.walked_back} of {len(step.updates)}"
        story = f"Leaving {place} paid {figure(update.reward)}."
        return Explanation(heading, story, sums)
    if step.move is None:
        return Explanation(*_backup_story(brain, place), sums)
    return Explanation(_heading(step, shown), _story(brain.world, step), sums, _others(step))


def _heading(step: Step, shown: AgentView) -> str:
    if step.forced:
        return "Your move"
    if shown.scouted and step.explored:
        return "Explored: scouting for moves tried least"
    if shown.brain.agent.gives_preferences and not shown.watched:
        return "Drew a move by its chances"
    if shown.brain.agent.own:
        return "Explored: not a move it rates best" if step.explored else "A move it rates best"
    return "Explored: a move by chance" if step.explored else "Exploited: a move it rates best"


def _story(world: World, step: Step) -> str:
    move = step.move
    assert move
    deed = "Waited at" if move.action == WAIT else f"Went {ACTION_NAMES[move.action]} from"
    parts = [f"{deed} {place_name(world, move.state)}"]
    if MoveEvent.SLIPPED in move.events:
        parts.append(f"slipped {ACTION_NAMES[move.heading]}")
    parts += [words for events, words in _MISHAPS.items() if events & move.events]
    if step.episode_over and move.next_state != world.end:
        parts.append("ran out of moves")
    return f"{', '.join(parts)}: reward {figure(move.reward)}."


def _no_update(shown: AgentView) -> str:
    if shown.walking_back:
        return "The episode is over. Now it walks back along it, learning as it goes."
    if shown.watched or shown.brain.agent.keeps == "nothing":
        return "It learns nothing."
    if shown.brain.agent.own:
        return "No value was seen to change."
    if (brain := weighted(shown.brain)) and brain.is_network:
        return (
            f"It stores the move. After {dqn.STEPS_BEFORE_LEARNING} steps to gather some, every "
            f"{dqn.STEPS_A_BATCH}th step fits the network to {dqn.BATCH} stored moves, "
            "drawn at random."
        )
    if brain and shown.step and shown.step.episode_over:
        return "The episode is over, so it has just learned from all the moves that it remembered."
    if brain:
        return (
            "It remembers the move, and learns when the episode ends, or each time that it has "
            f"{reinforce.LONGEST_EPISODE:,} moves to learn from."
        )
    return "It only remembers the move for now, and learns when the episode ends."


def _backup_story(brain: Brain, place: str) -> tuple[str, str]:
    if brain.agent.teleports:
        return f"Teleported to {place}", "Looked up its best move in the rules."
    whose = "its plan's" if brain.agent.follows_plan else "its best"
    return f"Swept on to {place}", f"Looked up {whose} move in the rules."


def _others(step: Step) -> str:
    if (fit := step.updates[0]).kind is UpdateKind.FIT:
        change = f"α {short(fit.alpha)} × error = {figure(fit.alpha * fit.error)}"
        return f"Each weight gains {change}, times its feature. Q is now {figure(fit.new)}."
    count = len(step.updates) - 1
    if not count:
        return ""
    moves = f"move{'s' * (count > 1)}"
    if step.updates[-1].kind is UpdateKind.OBSERVED:
        return f"{count} other value{'s' * (count > 1)} changed too."
    if step.updates[-1].kind is UpdateKind.TRACE:
        return f"{count} earlier {moves} shared the error."
    return f"Then it replayed {count} {moves} from memory."


def _sums(brain: Brain, update: Update) -> tuple[Sum, ...]:
    table = update.table
    entry = f"{table}(s)" if update.action is None else f"{table}(s,{ACTION_SIGNS[update.action]})"
    old, target, new = (figure(number) for number in (update.old, update.target, update.new))
    if update.kind is UpdateKind.OBSERVED:
        return (Sum(entry, "what learn() made it", new, f"(it was {old})"),)
    ahead = brain.agent.next_value[table]
    numbers = f"{figure(update.reward)} + {figure(update.discount)} × {_term(update.next_value)}"
    rule = f"{'mean of ' * (update.next_state is None)}r + γ × {ahead}"
    if update.kind is UpdateKind.FIT:
        gap = f"{target} − {_term(update.old)}"
        return (
            Sum("target", rule, numbers, f"= {target}"),
            Sum("error", f"target − {entry}", gap, f"= {figure(update.error)}"),
        )
    if update.next_state is None and update.alpha == 1:
        return (
            Sum("target", rule, numbers, f"= {target}"),
            Sum(entry, "target", new, f"(it was {old})"),
        )
    blend = f"{old} + {short(update.alpha)} × ({target} − {_term(update.old)})"
    return (
        Sum("target", rule, numbers, f"= {target}"),
        Sum(entry, "old + α × (target − old)", blend, f"= {new}"),
    )


def _term(number: float) -> str:
    return f"({figure(number)})" if number < 0 else figure(number)
