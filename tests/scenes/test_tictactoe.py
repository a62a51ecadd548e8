import pytest

from game.learn.board_games.tictactoe import DEFAULT_GAMES, SelfPlayer


@pytest.fixture
def cabinet(game):
    return game.open("tictactoe")


def finish_training(game, cabinet):
    game.until(lambda: not cabinet.opponent.training, dt=0.1)


def play_out(game, cabinet, choose):
    match = cabinet.match
    while not match.outcome:
        if match.is_turn_of(match.you):
            game.click(cabinet.squares[choose(match)].rect.center)
        game.wait(0.5)


@pytest.mark.parametrize("keys", [("up", "left", "enter"), ("pad up", "pad left", "pad a")])
def test_a_move_gets_a_reply(game, cabinet, keys):
    game.press(*keys)
    assert cabinet.match.position.board == "X........"
    game.wait(0.5)
    assert cabinet.match.position.board.count("O") == 1


def test_no_move_out_of_turn_or_on_a_taken_square(game, cabinet):
    game.press("enter", "up", "enter", "down")
    assert cabinet.match.position.board == "....X...."
    game.wait(0.5)
    before = cabinet.match.position
    game.press("enter")
    assert cabinet.match.position == before


def test_as_o_the_robot_opens(game, cabinet):
    game.click("Swap sides")
    game.wait(0.5)
    assert "You: O" in game.text
    assert sorted(cabinet.match.position.board) == sorted("X........")


def test_a_good_player_beats_the_untrained_robot(game, cabinet):
    teacher = SelfPlayer()
    teacher.train(6000)
    play_out(game, cabinet, lambda match: teacher.best_squares(match.state)[0])
    assert "You win!" in game.text
    game.press("enter")
    assert cabinet.match.position.board == "." * 9
    assert cabinet.match.tally == {"win": 1}


def test_train_fully_lose_then_forget(game, cabinet):
    game.press("t", "f6")
    finish_training(game, cabinet)
    assert cabinet.opponent.player.games == DEFAULT_GAMES
    assert "No line of play beats the robot" in game.text
    play_out(game, cabinet, lambda match: min(match.position.moves))
    assert cabinet.match.tally == {"loss": 1}
    game.click("Forget it all")
    assert "131,184" in game.text
    assert not cabinet.match.tally


def test_a_little_training_matches_the_command_line_and_shows_real_values(game, cabinet):
    game.press("v")
    assert [text for text, _ in game.drawn()].count("?") == 9
    game.press("t", "t", "t")
    finish_training(game, cabinet)
    same = SelfPlayer(0)
    same.train(3000)
    assert cabinet.opponent.player.values == same.values
    assert f"{same.losing_lines('O'):,}" in game.text
    game.press("enter")
    edge = same.square_values(cabinet.match.state)[1]
    assert edge < 0
    assert f"{edge:+.2f}" in game.text


def test_training_can_be_stopped(game, cabinet):
    game.press("f6", "f6")
    finish_training(game, cabinet)
    assert cabinet.opponent.player.games == cabinet.opponent.latest.games == 1000


def test_a_gamepad_reaches_the_training_buttons(game, cabinet):
    game.press("pad right", "pad right", "pad a")
    assert cabinet.opponent.training


def test_escape_leaves_during_training(game, cabinet):
    game.press("f6", "escape")
    assert game.scene is not cabinet
