"""Which hero each theme has, and the picture for what it is doing."""

from typing import Literal, Unpack

import pygame

from game.ui.art.sprites import Style, frames, looped, sprite
from game.world.level import Theme
from game.world.table import DOWN, LEFT

Pose = Literal["stand", "walk", "cheer", "hurt", "frozen", "sleep", "squat"]

HEROES: dict[Theme, str] = {"mansion": "kid", "lake": "elf", "yard": "dog", "lab": "robot"}
FACING_DOWN = DOWN
# By action: up, right, down, left, wait.
_VIEWS = ("up", "side", "down", "side", "down")
_STRIDES_A_SECOND = 10
# Anyone can meet a bed or a mess timer, so a pose that is one hero's own has a stand-in.
_OWN_POSES: dict[Pose, tuple[Theme, Pose]] = {
    "frozen": ("lake", "hurt"),
    "sleep": ("yard", "stand"),
    "squat": ("yard", "hurt"),
}


def hero_sprite(
    theme: Theme,
    facing: int = FACING_DOWN,
    pose: Pose = "stand",
    clock: float = 0.0,
    scale: float = 1,
    **style: Unpack[Style],
) -> pygame.Surface:
    """The theme's hero, facing the way of an action, after `clock` seconds of animation."""
    owner, stand_in = _OWN_POSES.get(pose, (theme, pose))
    if owner != theme:
        pose = stand_in
    standing = f"{HEROES[theme]}_{_VIEWS[facing]}"
    if pose == "stand":
        name = standing
    elif pose == "walk":
        left_foot, right_foot = frames(f"{standing}_walk")
        name = (left_foot, standing, right_foot, standing)[int(clock * _STRIDES_A_SECOND) % 4]
    else:
        name = looped(f"{HEROES[theme]}_{pose}", clock)
    flip = facing == LEFT and pose in ("stand", "walk")
    return sprite(name, scale, flip=flip, **style)
