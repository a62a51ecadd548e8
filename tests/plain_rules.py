"""A slow, plain reading of the level format's rules, and random levels to hold the table to it."""

import math
from collections import defaultdict

from game.world.level import Level, Rewards
from game.world.tiles import Tile, TileKind

STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
SIDES = {
    "up": ("left", "right"),
    "down": ("left", "right"),
    "left": ("up", "down"),
    "right": ("up", "down"),
}


def actions(level):
    return [*STEPS, "wait"] if level.wait else list(STEPS)


def starts(level):
    kinds = ("floor", "start") if level.random_start else ("start",)
    cells = [cell for cell in level.cells() if level.tile_at(cell).tile in kinds]
    return [(cell, frozenset(), False, 0) for cell in cells]


def outcomes(level, state, action):
    """{(next state or None, reward): chance}"""
    leaving = level.tile_at(state[0])
    slip = level.slip if leaving.slip is None else leaving.slip
    if action == "wait":
        ways = [(action, 1)]
    else:
        ways = [(action, 1 - slip), *((side, slip / 2) for side in SIDES[action])]
    result = defaultdict(float)
    for way, chance in ways:
        if chance > 0:
            result[move(level, state, way)] += chance
    return result


def move(level, state, way):
    origin, taken, key, tick = state

    def step(cell, direction):
        ahead = (cell[0] + STEPS[direction][0], cell[1] + STEPS[direction][1])
        kind = level.tile_at(ahead).tile if level.contains(ahead) else "wall"
        shut = (kind == "door" and not key) or (kind == "exit" and len(taken) < level.treats_needed)
        return cell if kind == "wall" or shut else ahead

    cell = origin if way == "wait" else step(origin, way)
    leaving = level.tile_at(origin)
    for _ in range(leaving.strength if leaving.wind else 0):
        cell = step(cell, leaving.wind)

    tile, pay = level.tile_at(cell), level.rewards
    if cell in taken or (tile.tile == "key" and key):
        reward = pay.step
    elif tile.reward is not None:
        reward = tile.reward
    elif tile.tile in ("exit", "pit", "cliff", "treat", "ghost", "bed"):
        reward = getattr(pay, tile.tile)
    else:
        reward = pay.step

    strides = [(r[tick % len(r)], r[(tick + 1) % len(r)]) for r in level.patrols]
    if any(now == cell or (was, now) == (cell, origin) for was, now in strides):
        reward += pay.ghost
    if level.mess_every and (tick + 1) % level.mess_every == 0:
        reward += pay.mess_ok if tile.tile == "mess" else pay.mess_bad

    if tile.tile in ("exit", "pit"):
        return None, reward
    if tile.tile == "treat":
        taken |= {cell}
    if tile.tile == "cliff":
        cell = next(c for c in level.cells() if level.tile_at(c).tile == "start")
    period = math.lcm(level.mess_every or 1, *(len(route) for route in level.patrols))
    return (cell, taken, key or tile.tile == "key", (tick + 1) % period), reward


def reachable(level):
    """{state: {action: outcomes}}"""
    model, queue = {}, starts(level)
    for state in queue:
        if state is not None and state not in model:
            model[state] = {action: outcomes(level, state, action) for action in actions(level)}
            queue += [after for ways in model[state].values() for after, _ in ways]
    return model


def random_level(rng, discounts=(0.5, 0.9, 0.99, 1)):
    width, height = rng.randint(2, 5), rng.randint(1, 4)
    legend = {
        char: Tile(
            rng.choice(list(TileKind)),
            rng.choice([None, None, -3, 0, 2.5]),
            rng.choice([None, None, 0, 0.5, 1]),
            rng.choice([None, None, *STEPS]),
            rng.randint(0, 3),
        )
        for char in rng.sample("ab~T", 2)
    }
    chars = rng.choices("." * 12 + "S##EOXTGKDBM~^>v<" + "".join(legend), k=width * height)
    for char, index in zip("SE", rng.sample(range(len(chars)), 2), strict=True):
        chars[index] = char
    cells = [(x, y) for x in range(width) for y in range(height)]
    return Level(
        grid=tuple("".join(chars[y * width : (y + 1) * width]) for y in range(height)),
        legend=legend,
        rewards=Rewards(
            step=rng.choice([-1, -0.1, 0, 0]),
            exit=rng.choice([20, 1, -5]),
            pit=rng.choice([-20, 0]),
            bed=rng.choice([1, 0.1, 0]),
            mess_ok=rng.choice([10, 0]),
            mess_bad=rng.choice([-100, -1, 0]),
        ),
        discount=rng.choice(discounts),
        slip=rng.choice([0, 0, 0.2, 2 / 3, 1]),
        wait=rng.random() < 0.4,
        random_start=rng.random() < 0.3,
        treats_needed=rng.choice([0, 0, 0, 1]),
        patrols=tuple(
            tuple(rng.choices(cells, k=rng.randint(1, 3))) for _ in range(rng.choice([0, 0, 1, 3]))
        ),
        mess_every=rng.choice([0, 0, 0, 1, 2, 3]),
    )
