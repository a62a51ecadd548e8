"""Options that several commands share."""

import argparse
import math
from collections.abc import Callable


def whole_number(least: int, most: int = 10**18) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= (value := int(text)) <= most:
            raise argparse.ArgumentTypeError(f"use a whole number from {least} to {most:,}")
        return value

    return number


def real_number(least: float, most: float, *, above: bool = False) -> Callable[[str], float]:
    def number(text: str) -> float:
        value = float(text)
        if not (math.isfinite(value) and least <= value <= most) or (above and value == least):
            low = f"above {least:g}, at most" if above else f"from {least:g} to"
            raise argparse.ArgumentTypeError(f"use a number {low} {most:g}")
        return value

    return number


def add_level(parser: argparse.ArgumentParser, nargs: str | None = None) -> None:
    parser.add_argument(
        "level", metavar="LEVEL", nargs=nargs, help="a level file, or a built-in level's name"
    )


def add_seed(parser: argparse.ArgumentParser, default: int | None = 0) -> None:
    parser.add_argument(
        "--seed",
        type=whole_number(0),
        default=default,
        metavar="N",
        help="fixes all that is random, the level's walls included",
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")
