import json

from game.play.race.results import Result
from game.store.levels import open_entry


def test_each_level_has_the_best_medal_won_on_it(cli, game):
    for name, medal in (("billy", 3), ("billy", 1), ("lake-01", 1), ("dog", 0)):
        game.context.record(open_entry(name), Result(medal))
    levels = json.loads(cli("levels", "--json")[1])["levels"]
    won = {level["name"]: level["medal"] for level in levels if level["medal"] is not None}
    assert won == {"billy": "gold", "lake-01": "bronze"}
    (line,) = (line for line in cli("levels")[1].splitlines() if line.startswith("billy "))
    assert line.endswith(" gold")


def test_listing_makes_no_data_folder(cli, home):
    assert cli("levels")[0] == 0
    assert not home.exists()
