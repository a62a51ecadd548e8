"""One sentence on why a race was won or lost."""

from game.play.race.race import Race
from game.play.race.racer import Source
from game.world.numerals import counted

_EDGES = {
    Source.IDLE: "stood still less",
    Source.TREATS: "took more in treats",
    Source.BED: "spent longer in bed",
    Source.MESSES: "did better at mess time",
    Source.GROUND: "kept to better ground",
    Source.GHOSTS: "lost less to ghosts",
    Source.FALLS: "lost less to falls",
    Source.EXIT: "took a better exit",
}


def verdict(race: Race, rival_name: str) -> str:
    player, rival = race.player, race.rival
    if not player.finished:
        return "The clock ran out before you reached the exit."
    if not rival.finished:
        return f"{rival_name} never reached the exit."
    if player.score == rival.score:
        return "A dead heat, and a tie goes to you."
    winner, loser = (player, rival) if race.won else (rival, player)
    winner_name, loser_name = ("You", rival_name) if race.won else (rival_name, "You")
    ahead, behind = winner.sums(), loser.sums()
    source = max(Source, key=lambda source: ahead[source] - behind[source])
    worth = race.course.show(ahead[source] - behind[source], signed=True)
    if source is Source.CLOCK:
        beats = counted(loser.beat - winner.beat, "beat")
        return f"{winner_name} got out {beats} sooner ({worth})."
    reason = f"{_EDGES[source]} ({worth})"
    if loser.beat < winner.beat:
        return f"{loser_name} got out first, but {in_a_sentence(winner_name)} {reason}."
    return f"{winner_name} {reason}."


def in_a_sentence(name: str) -> str:
    """Without the capital of You or Your ghost."""
    return name.lower() if name.startswith("You") else name
