"""How soon the four rivals are ready, with a table and without, in CPU time and with no numba."""

import random
import time
from statistics import fmean, median

from benchmarks.candy_mazes import candy_maze
from game.play.race.best_found import course_for
from game.play.race.course import build_course
from game.play.race.racer import Racer
from game.play.race.training import RivalTraining
from game.scenes.race.rival_overlay import TRAINING_SECONDS
from game.store.levels import built_in_entry
from game.store.progress import WORLDS, campaign
from game.world.compile import compile_level, open_world
from game.world.level import Level
from game.world.rules import Rules
from tests.driver import FRAME


def rivals_ready():
    rows = []
    for built_in in campaign(*WORLDS):
        level = built_in_entry(built_in).level
        began = time.thread_time()
        course = build_course(compile_level(level))
        training = RivalTraining(course)
        built = time.thread_time()
        while not training.done:
            training.spend(TRAINING_SECONDS)
        rivals = training.rivals
        # The window gives training only its share of each frame.
        seconds = built - began + (time.thread_time() - built) * FRAME / TRAINING_SECONDS
        solver = sum(rival.trained is None for rival in rivals)
        rows.append((seconds, built_in.name, course.table.n_states, solver))
    print(f"All four rivals ready: median {median(row[0] for row in rows):.2f} s. The slowest:")
    for seconds, name, states, _ in sorted(rows, reverse=True)[:4]:
        print(f"  {name:12} {states:6,} states {seconds:5.2f} s")
    print("The solver stands in on:", [name for _, name, _, solver in rows if solver] or "none")

    began = time.thread_time()
    beats = sum(Racer(course, rivals[0].controller(dice), dice).run().beat for dice in range(500))
    print(f"One racer's beat: {(time.thread_time() - began) / beats * 1e6:.1f} us")


def candy_field(treats):
    """100x100, a fifth of it walls, with a clear way along the top and down the right."""
    marks = list(("T" * treats + "G" * 60 + "#" * 2_000).ljust(99 * 99, "."))
    random.Random(treats).shuffle(marks)
    rows = ["".join(marks[y * 99 : y * 99 + 99]) + ".E"[y == 98] for y in range(99)]
    return Level(name=f"100x100, {treats} treats", grid=("S" + "." * 99, *rows))


def rivals_with_no_table():
    print("With no table: seconds to the course and each rival; their scores less the best found")
    for level in (*map(candy_maze, range(4)), candy_field(40), candy_field(1_000)):
        began = time.thread_time()
        course = course_for(open_world(level))
        seconds, training = [time.thread_time() - began], RivalTraining(course)
        while not training.done:
            training.spend(TRAINING_SECONDS)
            seconds += [time.thread_time() - began] * (len(training.rivals) + 1 - len(seconds))
        runs = [
            [Racer(course, rival.controller(dice), dice).run() for dice in range(10, 14)]
            for rival in training.rivals
        ]
        gaps = [round(fmean(run.score for run in each) - course.best) for each in runs]
        out = sum(run.finished for each in runs for run in each)
        print(f"  {level.name:22}", *(f"{s:4.2f}" for s in seconds), gaps, f"{out} of 16 get out")

    tables = [compile_level(candy_maze(seed, (8, 8), patrols=(0, 1))) for seed in range(20)]
    pairs = [(build_course(table), course_for(Rules(table.level))) for table in tables]
    gaps = [(exact.best - exact.bonus) - (found.best - found.bonus) for exact, found in pairs]
    print(f"On 20 mazes with 8 treats the best found is {fmean(gaps):.1f} short of the optimum,")
    print(f"  at worst {max(gaps):.0f}, and equals it on {sum(gap < 1e-6 for gap in gaps)}")


if __name__ == "__main__":
    rivals_ready()
    rivals_with_no_table()
