"""A simulated pupil, who does each task of a lesson with the keys that the task names."""

import re

from game.scenes.lab.viewpoint import LAYERS
from game.scenes.lessons.screen import LessonScreen
from game.world.table import ACTION_NAMES


def page_on_screen(game):
    game.settle()
    assert isinstance(game.scene, LessonScreen), game.text
    return game.scene


def turn_page(game, key="enter"):
    game.press(key)
    return page_on_screen(game)


def do_page(game):
    attempt = game.scene.attempt
    while task := attempt.task:
        finished = attempt.finished
        do_task(game, task)
        game.until(lambda finished=finished: attempt.finished > finished, timeout=20, dt=0.1)


def do_task(game, task):
    screen = game.scene
    if task.steer:
        while screen.attempt.count and screen.attempt.count[0] < task.steer:
            run = screen.session.runs[0]
            game.press(ACTION_NAMES[run.solution.policy[run.trainer.loop.state].argmax()])
    elif task.steps and "{step}" in task.say:
        game.press(*["space"] * task.steps)
    elif task.needs_moves:
        game.press(*["p"] * screen.session.paused)
    elif task.show:
        game.press(LAYERS[task.show].key)
    elif task.point_at:
        game.move(screen.boards.pane.view.camera.rect_of(task.point_at).center)
    elif task.tick is not None:
        for _ in range(screen.session.level.period):
            if screen.boards.pane.situation.tick != task.tick:
                game.press("]")
    else:
        turn_dial(game, task)


def turn_dial(game, task):
    """It finds the row by the name that the task gives, so that name has to be on screen."""
    screen = game.scene
    label = re.search(r"(?:set|turn off) (.+?)(?: to |\.$)", task.say)[1]
    game.press("g")
    for _ in screen.side.menu.rows:
        if screen.side.menu.selected.label != label:
            game.press("down")
    assert screen.side.menu.selected.label == label
    (wanted,) = (task.set or task.pay).values()
    for _ in range(20):
        if (now := screen.side.menu.selected.get()) != wanted:
            game.press("right" if now < wanted else "left")
