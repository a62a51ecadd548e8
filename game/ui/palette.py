"""The one palette: hue-shifted ramps, dark to light, and the roles that the UI gives them."""

Colour = tuple[int, int, int]

INK: Colour = (20, 12, 32)
NIGHT: Colour = (35, 24, 58)
SHADE: Colour = (49, 35, 76)
DUSK: Colour = (61, 44, 92)
PLUM: Colour = (96, 64, 134)
VIOLET: Colour = (144, 96, 196)
LILAC: Colour = (198, 166, 234)

IRON: Colour = (50, 58, 84)
SLATE: Colour = (68, 78, 108)
STEEL: Colour = (114, 126, 156)
SILVER: Colour = (174, 184, 204)
WHITE: Colour = (252, 250, 244)

NAVY: Colour = (26, 46, 102)
BLUE: Colour = (48, 108, 208)
LAKE: Colour = (88, 148, 208)
SKY: Colour = (112, 176, 228)
FROST: Colour = (192, 228, 248)
TEAL: Colour = (56, 214, 196)

PINE: Colour = (20, 62, 56)
MOSS: Colour = (42, 102, 66)
GRASS: Colour = (54, 120, 68)
GREEN: Colour = (84, 176, 76)
LIME: Colour = (166, 226, 104)

WINE: Colour = (118, 28, 62)
RED: Colour = (218, 54, 66)
PINK: Colour = (252, 134, 158)

RUST: Colour = (186, 76, 36)
ORANGE: Colour = (248, 140, 40)
GOLD: Colour = (252, 204, 72)
CREAM: Colour = (255, 238, 180)

BARK: Colour = (68, 40, 44)
WOOD: Colour = (120, 72, 52)
TAN: Colour = (186, 126, 76)
SKIN: Colour = (248, 196, 152)

BACKGROUND = INK
PANEL = NIGHT
PANEL_LIGHT = DUSK
EDGE = PLUM
TEXT = WHITE
TEXT_DIM = LILAC
ACCENT = ORANGE
GOOD = LIME
BAD = PINK
YOU = GOLD
RIVAL = TEAL
# BLUE (low) and ORANGE (high) end the value scale, which colour-blind players can read.

# The letter that stands for each colour in assets/sprites.
LETTERS: dict[str, Colour] = {
    "k": INK,
    "n": NIGHT,
    "D": SHADE,
    "d": DUSK,
    "p": PLUM,
    "v": VIOLET,
    "l": LILAC,
    "j": IRON,
    "s": SLATE,
    "t": STEEL,
    "i": SILVER,
    "w": WHITE,
    "N": NAVY,
    "b": BLUE,
    "A": LAKE,
    "c": SKY,
    "f": FROST,
    "T": TEAL,
    "P": PINE,
    "m": MOSS,
    "G": GRASS,
    "g": GREEN,
    "L": LIME,
    "W": WINE,
    "r": RED,
    "q": PINK,
    "R": RUST,
    "o": ORANGE,
    "y": GOLD,
    "e": CREAM,
    "B": BARK,
    "u": WOOD,
    "a": TAN,
    "h": SKIN,
}


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The colour this share of the way from one to the other."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
