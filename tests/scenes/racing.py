"""Plays the race screen through the keyboard."""

from game.play.race.controllers import recording
from game.play.race.racer import Racer
from game.scenes.race.result import ResultScene
from game.scenes.race.scene import RaceScene
from tests.perfect_player import Perfect

KEYS = {"u": "up", "r": "right", "d": "down", "l": "left", "w": "space"}


def start_race(game, level, *keys, **options):
    """Opens the level, presses these keys and Enter on the cards, and stops just before GO."""
    game.open("race", level, **options)
    game.press(*keys, "enter")
    return await_go(game)


def await_go(game):
    scene = game.settle()
    assert isinstance(scene, RaceScene), game.text
    game.press("enter")
    while scene.countdown.left > 0.1:
        game.app.step(0.05)
    return scene


def best_moves(scene):
    return recording(Racer(scene.race.course, Perfect(), scene.race.dice).run())


def play(game, moves):
    """Plays a recording: each key is tapped as its beat begins."""
    player = game.scene.race.player
    for letter in moves:
        beat = player.beat
        while player.beat == beat and not player.done:
            game.app.step(0.05)
        if letter in KEYS:
            game.key_down(KEYS[letter])
            game.key_up(KEYS[letter])
            game.app.step(0)


def await_result(game):
    while not (isinstance(game.scene, ResultScene) and game.scene.counted):
        assert not getattr(game.scene, "teaching", False), "the first card is waiting for a key"
        game.app.step(0.1)
    return game.scene
