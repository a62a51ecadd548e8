"""How far simulated players get in the endless mode, and what a stage costs to make.

python -m benchmarks.endless [SEEDS [STAGES]]
"""

import sys
import time
from statistics import mean, quantiles

from benchmarks.simulated_players import SKILLS, SimulatedPlayer, honest_plan
from game.play.endless import EndlessRun, build_stage, recipe_of
from game.play.race.race import Race

TRIES = 12


def simulated_races(stage, skill, tries):
    """A faster beat leaves fewer seconds to react in."""
    hurried = skill._replace(reaction=skill.reaction * recipe_of(stage.number).speed)
    plans = [honest_plan(stage.course, hurried, seed) for seed in range(3)]
    for attempt in range(tries):
        dice = stage.dice + attempt
        player = SimulatedPlayer(hurried, plans[attempt % len(plans)], dice)
        yield Race(stage.course, player, stage.rival.controller(dice), dice).run()


def run_through(races):
    run = EndlessRun()
    for race in races:
        if run.lives:
            run.settle(race)
    return run


def main(seeds=8, stages=24):
    races = {skill: [[] for _ in range(seeds * TRIES)] for skill in SKILLS}
    print(
        "stage theme   size  states   par  learned  worst s  " + "  ".join(s.name for s in SKILLS)
    )
    for number in range(1, stages + 1):
        built, seconds = [], []
        for seed in range(seeds):
            began = time.process_time()
            built.append(build_stage(seed, number))
            seconds.append(time.process_time() - began)
        rates = []
        for skill, runs in races.items():
            raced = [race for stage in built for race in simulated_races(stage, skill, TRIES)]
            rates.append(mean(race.won for race in raced))
            for run, race in zip(runs, raced, strict=True):
                run.append(race)
        recipe = recipe_of(number)
        print(
            f"{number:5} {recipe.theme:7} {recipe.width}x{recipe.height:<2}"
            f" {max(stage.course.table.n_states for stage in built):6}"
            f" {mean(stage.course.par for stage in built):5.0f}"
            f" {mean(stage.learner is not None for stage in built):8.0%} {max(seconds):8.2f}"
            + "".join(f"{rate:9.0%}" for rate in rates),
            flush=True,
        )
    for skill, runs in races.items():
        ended = [run_through(run) for run in runs]
        low, *_, high = tenths = quantiles([run.cleared for run in ended], n=10)
        print(
            f"{skill.name}: median {tenths[4]:.0f} wins (tenths {low:.0f} to {high:.0f}),"
            f" most {max(run.cleared for run in ended)};"
            f" {sum(run.lives > 0 for run in ended)} of {len(ended)} runs still going"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
