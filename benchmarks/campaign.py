"""Simulated players and cheap tricks against the four rivals, on every campaign level.

`--tune` first sets each level's `rival_paces`, on other dice than those that are reported.
The exit status is 1 if a level misses one of the aims in `faults`.
"""

import argparse
import os
import sys
import time
from bisect import bisect_left
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import mean, median

import msgspec

from benchmarks.simulated_players import (
    BEGINNER,
    EXPERT,
    REGULAR,
    SKILLS,
    SimulatedPlayer,
    beeline_plan,
    cheap_tricks,
    has_optional_treats,
    honest_plan,
)
from game.play.race.course import BEATS_A_SECOND, build_course
from game.play.race.race import Race
from game.play.race.racer import Racer
from game.play.race.training import RivalTraining
from game.store.files import write_atomic
from game.store.levels import built_in_entry
from game.store.progress import WORLDS, campaign, number_in_world
from game.world.compile import compile_level
from game.world.files.writing import level_text

OPENING_LEVELS = 2
FIRST_TUNING_DICE = 1_000_000
PLANS = 20
TRICK_RACES = 100
PACES = [hundredths / 100 for hundredths in range(20, 101)]
GOLD = 3
# By rival: the players that it is tuned against, and their mean win rate.
AIMS = (([BEGINNER], 0.8), ([BEGINNER, REGULAR], 0.58), ([REGULAR], 0.5), ([EXPERT], 0.45))


def run_all(course, controller_for, all_dice):
    """Racers never meet, so each runs once and is then paired with every opponent."""
    return [Racer(course, controller_for(dice), dice).run() for dice in all_dice]


def run_skill(course, skill, all_dice):
    plans = [honest_plan(course, skill, dice) for dice in all_dice[:PLANS]]
    return run_all(
        course, lambda dice: SimulatedPlayer(skill, plans[dice % len(plans)], dice), all_dice
    )


def paired(player, rival):
    race = Race(player.course, player.controller, rival.controller, player.dice)
    race.player, race.rival = player, rival
    return race


def win_rate(players, rivals):
    return mean(paired(*pair).won for pair in zip(players, rivals, strict=False))


def medal_rate(racers, medal):
    return mean(paired(racer, racer).medal >= medal for racer in racers)


def tuned_paces(course, rivals, races):
    """For each rival in turn, the pace at which the players that it is meant for win as aimed."""
    all_dice = range(FIRST_TUNING_DICE, FIRST_TUNING_DICE + races)
    players = {skill: run_skill(course, skill, all_dice) for skill in SKILLS}
    paces = []
    for rival, (skills, aim) in zip(rivals, AIMS, strict=True):

        def shortfall(pace, rival=rival, skills=skills, aim=aim):
            runs = run_all(course, replace(rival, pace=pace).controller, all_dice)
            return aim - mean(win_rate(players[skill], runs) for skill in skills)

        # Each rival is faster than the last, and leaves room for those after it.
        room = PACES[: len(PACES) - (len(rivals) - 1 - len(paces))]
        room = [pace for pace in room if pace > max(paces, default=0)]
        crossing = bisect_left(room, 0, key=shortfall)
        nearest = room[max(crossing - 1, 0) : crossing + 1]
        paces.append(min(nearest, key=lambda pace: abs(shortfall(pace))))
    return tuple(paces)


@dataclass
class Balance:
    name: str
    opening: bool
    paces: list
    ready: float
    """CPU seconds from the level to its four rivals."""
    all_learned: bool
    wins: dict
    """By skill, the win rate against each rival."""
    seconds: dict
    medals: dict
    """By skill, how often it earns at least bronze, silver and gold."""
    better_wins: float
    """On the same dice, the lower of: the expert beats the regular, who beats the beginner."""
    tricks: dict
    """By trick, the win rate against each rival, and how often it earns gold."""
    beeline_gain: float | None
    """What the beginner adds to its win rate against the first rival by ignoring treats."""


def measure(entry, races, tune):
    began = time.process_time()
    course = build_course(compile_level(entry.level, 0))
    rivals = RivalTraining(course).finish()
    ready = time.process_time() - began
    if tune:
        paces = tuned_paces(course, rivals, races)
        level = msgspec.structs.replace(entry.level, rival_paces=paces)
        write_atomic(entry.path, level_text(level))
        rivals = [replace(rival, pace=pace) for rival, pace in zip(rivals, paces, strict=True)]

    all_dice = range(races)
    opponents = [run_all(course, rival.controller, all_dice) for rival in rivals]
    players = {skill: run_skill(course, skill, all_dice) for skill in SKILLS}

    def wins(racers):
        return [win_rate(racers, runs) for runs in opponents]

    tricks = {}
    for trick, controller_for in cheap_tricks(course).items():
        runs = run_all(course, controller_for, all_dice[:TRICK_RACES])
        tricks[trick] = wins(runs), medal_rate(runs, GOLD)
    beeline_gain = None
    if has_optional_treats(course):
        plan = beeline_plan(course, BEGINNER)
        runs = run_all(course, lambda dice: SimulatedPlayer(BEGINNER, plan, dice), all_dice)
        beeline_gain = wins(runs)[0] - wins(players[BEGINNER])[0]
    return Balance(
        entry.built_in,
        number_in_world(entry) <= OPENING_LEVELS,
        [rival.pace for rival in rivals],
        ready,
        all(rival.trained for rival in rivals),
        {skill: wins(runs) for skill, runs in players.items()},
        {s: median(run.beat for run in runs) / BEATS_A_SECOND for s, runs in players.items()},
        {s: [medal_rate(runs, medal) for medal in (1, 2, GOLD)] for s, runs in players.items()},
        # A tie would go to the first of a pair, so it is counted against the better player.
        min(1 - win_rate(players[worse], players[better]) for worse, better in pairwise(SKILLS)),
        tricks,
        beeline_gain,
    )


def faults(level):
    pooled = [mean(rates) for rates in zip(*level.wins.values(), strict=True)]
    aims = {
        "win rates do not fall": all(easy > hard for easy, hard in pairwise(pooled)),
        "first rival": not level.opening or 0.72 <= level.wins[BEGINNER][0] <= 0.88,
        "last rival": 0.3 <= level.wins[EXPERT][-1] <= 0.6,
        "luck": level.better_wins >= 0.7,
        "length": level.opening or all(10 <= s <= 30 for s in level.seconds.values()),
        "rivals not ready": level.ready <= 2 and level.all_learned,
        "beginner's beeline": (level.beeline_gain or 0) <= 0.05,
    }
    for trick, (wins, gold) in level.tricks.items():
        # Flawless steering rightly beats a slow rival. Doing next to nothing must beat nobody.
        steered = trick in ("beeline", "jump")
        aims[trick] = max(wins[-1], gold) <= 0.1 if steered else max(*wins, gold) == 0
    return [aim for aim, met in aims.items() if not met]


def percents(rates):
    return " ".join(f"{100 * rate:3.0f}" for rate in rates)


def print_row(level):
    cells = (
        f"{level.name:10}",
        " ".join(f"{pace:.2f}" for pace in level.paces),
        *map(percents, level.wins.values()),
        percents([level.better_wins]),
        " ".join(f"{seconds:2.0f}" for seconds in level.seconds.values()),
        f"{level.ready:.1f}",
        ", ".join(faults(level)),
    )
    print("|", " | ".join(cells), "|", flush=True)


def spread(rates):
    return f"{mean(rates):.0%} ({min(rates):.0%} to {max(rates):.0%})"


def print_summary(levels):
    print("\nMean over levels (lowest to highest)\n")
    print("| Player | Rival 1 | Rival 2 | Rival 3 | Rival 4 | Bronze | Silver | Gold |")
    print("|---" * 8 + "|")
    for skill in SKILLS:
        columns = zip(*(level.wins[skill] + level.medals[skill] for level in levels), strict=True)
        print(f"| {skill.name} |", " | ".join(map(spread, columns)), "|")
    print("\n| Flawless trick | Levels | Rival 1 | Rival 2 | Rival 3 | Rival 4 | Gold |")
    print("|---" * 7 + "|")
    for trick in sorted({trick for level in levels for trick in level.tricks}):
        results = [level.tricks[trick] for level in levels if trick in level.tricks]
        columns = zip(*([*wins, gold] for wins, gold in results), strict=True)
        print(f"| {trick} | {len(results)} |", " | ".join(map(spread, columns)), "|")
    lines = {
        "The beginner beats rival 1 in opening levels": [
            level.wins[BEGINNER][0] for level in levels if level.opening
        ],
        "The better of two neighbouring players wins": [level.better_wins for level in levels],
        "A beeline adds to the beginner's wins over rival 1": [
            level.beeline_gain for level in levels if level.beeline_gain is not None
        ],
    }
    print()
    for label, rates in lines.items():
        if rates:
            print(f"{label}: {spread(rates)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefixes", nargs="*", default=[""], help="such as lake or yard-03")
    parser.add_argument("--races", type=int, default=400, help="for each pairing")
    parser.add_argument("--tune", action="store_true", help="rewrite rival_paces")
    options = parser.parse_args()
    os.environ["TRICK_OR_RETREAT_TURBO"] = "0"

    print("Wins (%) are against rivals 1 to 4. Race seconds are each player's median.\n")
    print(
        "| Level | Paces | Beginner wins | Regular wins | Expert wins | Better wins "
        "| Race seconds | Ready (s) | Missed |"
    )
    print("|---" * 9 + "|")
    levels = []
    for built_in in campaign(*WORLDS):
        if built_in.name.startswith(tuple(options.prefixes)):
            levels.append(measure(built_in_entry(built_in), options.races, options.tune))
            print_row(levels[-1])
    if not levels:
        parser.error("no campaign level's name begins like that")
    print_summary(levels)
    return any(map(faults, levels))


if __name__ == "__main__":
    sys.exit(int(main()))
