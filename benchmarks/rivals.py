"""How soon the four rivals are ready on each campaign level, in CPU time and without numba."""

import time
from statistics import median

from game.play.race.course import build_course
from game.play.race.racer import Racer
from game.play.race.training import RivalTraining
from game.scenes.race.rival_overlay import TRAINING_SECONDS
from game.store.levels import built_in_entry
from game.store.progress import WORLDS, campaign
from game.world.compile import compile_level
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


if __name__ == "__main__":
    rivals_ready()
