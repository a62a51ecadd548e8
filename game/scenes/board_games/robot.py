"""The robot beside the board, with its face and its remarks, and the list of its ranks."""

import random

from pygame import Rect, Surface, draw

from game.play.board_games.match import Reaction
from game.play.board_games.opponent import Opponent
from game.ui import palette
from game.ui.art.board_games import FLOOR, HATS, blit_centred, robot
from game.ui.art.font import LINE_HEIGHT, draw_text, text_width, wrap
from game.ui.art.sprites import looped, sprite
from game.ui.widgets.controls import Button
from game.ui.widgets.panels import PADDING, draw_bevel, draw_meter
from game.world.numerals import short

RANK_NAMES = ("Rusty", "Whirr", "Mr Cog", "Gizmage", "King Volt")
_PROMOTIONS = (
    "My head is empty. I feel so light!",
    "I think I get it. Lines, yes?",
    "A new hat, and some new tricks.",
    "I see patterns everywhere.",
    "Training complete. Kneel.",
)
_REMARKS: dict[Reaction, tuple[str, tuple[str, ...]]] = {
    "guessing": ("calm", ("Eeny, meeny, miny...", "Is this how you play?", "Train me, please!")),
    "calm": ("calm", ("Your turn.", "Hmm. There.", "Beep. Go on, then.", "Interesting...")),
    "blocked": ("smug", ("Not so fast!", "I saw that.", "Nice try!")),
    "confident": ("smug", ("I like where this is going.", "Heh heh heh.", "I smell candy.")),
    "worried": ("worried", ("Uh-oh.", "My bolts are rattling.", "Is it warm in here?")),
    "win": ("beaten", ("Does not compute!", "Ow, my circuits.", "I need more practice.")),
    "draw": ("calm", ("We'll share the candy.", "Nobody wins. Again?")),
    "loss": ("happy", ("Trick AND treat!", "I taught myself that one.", "The candy is mine!")),
}
_MIDDLE, _SCALE, _BUBBLE_WIDTH = 554, 4, 140
_BLINK_EVERY, _BLINK_SECONDS = 3.1, 0.15


class RobotView:
    def __init__(self, opponent: Opponent, seed: int) -> None:
        self._opponent, self._dice = opponent, random.Random(seed)
        self._face = self._remark = ""
        self.greet()

    def greet(self) -> None:
        self._face = "calm"
        trained = self._opponent.player.games
        self._remark = (
            "Shall we play?" if trained else "I know nothing yet. Beat me, then train me!"
        )

    def announce(self, rank: int) -> None:
        self._face, self._remark = "smug" if rank else "calm", _PROMOTIONS[rank]

    def react(self, reaction: Reaction) -> None:
        self._face, remarks = _REMARKS[reaction]
        self._remark = self._dice.choice([each for each in remarks if each != self._remark])

    def draw(self, canvas: Surface, clock: float, *, thinking: bool) -> None:
        opponent, face, body = self._opponent, self._face, "automaton"
        if face == "happy":
            body = "automaton_cheer"
        elif thinking:
            face = "thinking"
        elif opponent.training and opponent.trainee == opponent.rank and face != "beaten":
            face, body = "training", "automaton_busy"
        elif face == "calm" and clock % _BLINK_EVERY > _BLINK_EVERY - _BLINK_SECONDS:
            face = "blink"
        picture = robot(looped(body, clock), looped(f"face_{face}", clock), opponent.rank, _SCALE)
        beat = int(clock * 5) % 2 * _SCALE
        feet = _MIDDLE + beat // 2 * (face == "worried"), FLOOR + 4 - beat * (face == "happy")
        place = picture.get_rect(midbottom=feet)
        canvas.blit(picture, place)
        if face == "beaten":
            blit_centred(canvas, sprite(looped("puff", clock), 2), (place.right - 16, place.y + 36))
        self._draw_bubble(canvas, FLOOR - place.h + 2)

    def _draw_bubble(self, canvas: Surface, foot: int) -> None:
        lines = wrap(self._remark, _BUBBLE_WIDTH)
        size = max(map(text_width, lines)) + 2 * PADDING, len(lines) * LINE_HEIGHT + PADDING + 2
        box = Rect((0, 0), size).move_to(midbottom=(_MIDDLE, foot))
        draw_bevel(canvas, box, palette.CREAM)
        x, y = _MIDDLE - 26, box.bottom - 2
        draw.polygon(canvas, palette.CREAM, [(x, y), (x + 8, y), (x + 8, y + 8)])
        for number, line in enumerate(lines):
            pos = box.centerx, box.y + 4 + number * LINE_HEIGHT
            draw_text(canvas, line, pos, palette.INK, anchor="midtop")


class RankButton(Button):
    def __init__(self, opponent: Opponent, rank: int, rect: Rect) -> None:
        super().__init__(RANK_NAMES[rank], lambda: opponent.meet(rank), rect)
        self._opponent, self._rank = opponent, rank

    @property
    def help_line(self) -> str:
        player, games = (
            self._opponent.players.get(self._rank),
            self._opponent.game.ranks[self._rank],
        )
        if player:
            return f"Play {self.label}, who has had {player.games:,} games of practice."
        return f"Train the robot into {self.label}: {games:,} games against itself."

    def draw(self, canvas: Surface, focused: bool) -> None:
        opponent, rank, rect = self._opponent, self._rank, self.rect
        player, games = opponent.players.get(rank), opponent.game.ranks[rank]
        chosen, reached = rank == opponent.rank, opponent.has_reached(rank)
        face = palette.PLUM if chosen else palette.SHADE
        draw_bevel(canvas, rect, face, palette.WHITE if focused else palette.INK)
        hat = sprite(f"hat_{HATS[rank]}", alpha=255 if player else 90)
        blit_centred(canvas, hat, (rect.x + 14, rect.centery - 1))
        ink = palette.GOLD if chosen else palette.TEXT if player else palette.STEEL
        draw_text(canvas, self.label, (rect.x + 27, rect.centery), ink, anchor="midleft")
        right = rect.right - 5, rect.centery
        if reached or not (player or rank == opponent.goal):
            count = short(player.games if player else games)
            draw_text(canvas, count, right, ink, anchor="midright")
        else:
            done = (player or opponent.players[opponent.trainee]).games / games
            draw_meter(canvas, Rect(0, 0, 54, 8).move_to(midright=right), done, palette.LIME)
