"""`generate`: a random level that the solver has vetted."""

import argparse
import re
from pathlib import Path

from game.cli.destination import Destination, same_as
from game.cli.options import add_json, add_seed
from game.cli.output import print_json
from game.learn.generator import DIFFICULTIES, MIN_SIDE, generate_level
from game.world.files.writing import level_fields, level_text
from game.world.level import MAX_SIDE, THEMES


def _size(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX×]\s*(\d{1,9})\s*)?", text)
    size = (int(sides[1]), int(sides[2] or sides[1])) if sides else (0, 0)
    if min(size) < MIN_SIDE or max(size) > MAX_SIDE:
        raise argparse.ArgumentTypeError(f"write WxH, with sides of {MIN_SIDE} to {MAX_SIDE}")
    return size


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--theme", type=str.lower, choices=THEMES, default="mansion")
    parser.add_argument("--size", type=_size, default="19x9", metavar="WxH", help="default 19x9")
    parser.add_argument("--difficulty", type=int, choices=DIFFICULTIES, default=3, help="default 3")
    parser.add_argument("--out", type=Path, metavar="FILE", help="a new file (default: print it)")
    add_seed(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    width, height = args.size
    level = generate_level(args.theme, width, height, args.difficulty, args.seed)
    text = level_text(level)
    report = text.rstrip()
    if args.out:
        # Any other level may be one that its author has worked on.
        out = Destination(args, args.out, same_as(text.encode(), "this very level"))
        out.write(text.encode())
        report = f"Saved {level.name} as {out}"
    if args.json:
        print_json(level_fields(level))
    else:
        print(report)
    return 0
