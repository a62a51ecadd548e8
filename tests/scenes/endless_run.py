"""Plays the endless mode through the keyboard."""

from game.scenes.endless.game_over import GameOver
from tests.scenes.racing import await_go, await_result, best_moves, play


def start(game):
    game.open("endless")
    game.press("enter")
    scene = game.settle()
    if scene.teaching:
        game.press("enter")
    return scene


def cross_the_line(game):
    scene = await_go(game)
    play(game, best_moves(scene))
    return scene


def win(game):
    scene = cross_the_line(game)
    await_result(game)
    return scene.session.run.points


def lose(game):
    game.settle()
    await_result(game)


def end_the_run(game):
    game.press("escape", "right", "enter")
    assert isinstance(game.scene, GameOver)
