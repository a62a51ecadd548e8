"""The race's frame times, and how soon its rivals are ready: python -m tests.benchmarks.race

Times are thread CPU, with no display and without numba.
"""

import os
import tempfile
import time
from pathlib import Path
from statistics import mean, median

from game.play.race.course import build_course
from game.play.race.racer import Racer
from game.play.race.training import RivalTraining
from game.scenes.race.classroom import TRAINING_SECONDS
from game.scenes.race.result import ResultScene
from game.store.levels import built_in_entry
from game.store.progress import WORLDS, campaign
from game.world.compile import compile_level
from game.world.level import Level
from tests.driver import FRAME, Driver
from tests.scenes.racing import KEYS, await_go, best_moves

HUGE = Level(grid=("S" + "." * 99, *["..#.~" * 20, "." * 100] * 49, "." * 99 + "E"), theme="lab")


def rivals_ready():
    rows = []
    for built_in in campaign(*WORLDS):
        level = built_in_entry(built_in).level
        began = time.thread_time()
        course = build_course(compile_level(level))
        training = RivalTraining(course)
        built = time.thread_time()
        rivals = training.finish()
        # The window gives training only its share of each frame.
        seconds = built - began + (time.thread_time() - built) * FRAME / TRAINING_SECONDS
        solver = sum(rival.schooling is None for rival in rivals)
        rows.append((seconds, built_in.name, course.table.n_states, solver))
    print(f"All four rivals ready: median {median(row[0] for row in rows):.2f} s. The slowest:")
    for seconds, name, states, _ in sorted(rows, reverse=True)[:4]:
        print(f"  {name:12} {states:6,} states {seconds:5.2f} s")
    print("The solver stands in on:", [name for _, name, _, solver in rows if solver] or "none")

    began = time.thread_time()
    beats = sum(Racer(course, rivals[0].controller(dice), dice).run().beat for dice in range(500))
    print(f"One racer's beat: {(time.thread_time() - began) / beats * 1e6:.1f} us")


def timed_frame(game):
    began = time.thread_time()
    game.frames()
    return (time.thread_time() - began) * 1000


def frame_times(game, level):
    game.open("race", level)
    times = {"select": [], "race": [], "result": [], "review": []}
    game.until(lambda: game.scene.ready)
    times["select"] += [timed_frame(game) for _ in range(60)]
    game.press("enter")
    scene = await_go(game)
    game.press("v")
    moves, player = best_moves(scene), scene.race.player
    while not isinstance(game.scene, ResultScene):
        if 0 < player.beat <= len(moves) and not player.moved and moves[player.beat - 1] in KEYS:
            game.key_down(KEYS[moves[player.beat - 1]])
            game.key_up(KEYS[moves[player.beat - 1]])
        times["race"].append(timed_frame(game))
    times["result"] += [timed_frame(game) for _ in range(180)]
    game.click("Review")
    game.settle()
    times["review"] += [timed_frame(game) for _ in range(300)]
    game.press("escape", "escape")
    cells = (f"{name} {mean(frames):.1f} / {max(frames):.1f}" for name, frames in times.items())
    print(f"  {level if isinstance(level, str) else '100x100':12}", "   ".join(cells))


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"TRICK_OR_RETREAT_HOME": home, "TRICK_OR_RETREAT_TURBO": "0"}
        rivals_ready()
        game = Driver(Path(home))
        print("Frames in ms, mean / worst, with the rival's arrows on:")
        for level in ("billy", "mansion-10", "lake-10", "yard-10", HUGE):
            frame_times(game, level)
        game.stop()


if __name__ == "__main__":
    main()
