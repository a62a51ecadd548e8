"""Two racers on one beat and one set of dice, and who won."""

from game.play.race.course import Course
from game.play.race.racer import Controller, Racer


class Race:
    def __init__(
        self, course: Course, player: Controller, rival: Controller, dice: int = 0
    ) -> None:
        self.course = course
        self.dice = dice
        self.player = Racer(course, player, dice)
        self.rival = Racer(course, rival, dice)

    @property
    def done(self) -> bool:
        return self.player.done and self.rival.done

    @property
    def lead(self) -> float:
        """The points by which the player is ahead, counting what each has still to do."""
        return self.player.prospect - self.rival.prospect

    @property
    def won(self) -> bool:
        """A tie goes to the player, who must finish to win."""
        player, rival = self.player, self.rival
        return player.finished and (not rival.finished or player.score >= rival.score)

    @property
    def medal(self) -> int:
        """0 for none, up to 3 for gold. It depends on the score alone, not on the rival."""
        return self.course.medals.earned_by(self.player.score) if self.player.finished else 0

    def next_beat(self) -> None:
        self.player.next_beat()
        self.rival.next_beat()

    def run(self) -> "Race":
        self.player.run()
        self.rival.run()
        return self
