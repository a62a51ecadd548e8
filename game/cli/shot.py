"""`shot`: saves a screen as a picture, with no display."""

import argparse
from pathlib import Path

from game.cli.destination import PICTURE, Destination
from game.cli.options import add_seed, whole_number
from game.cli.play import add_scene_options, open_app


def configure(parser: argparse.ArgumentParser) -> None:
    add_scene_options(parser)
    add_seed(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.png", help="the picture")
    parser.add_argument(
        "--scale",
        type=whole_number(1, 8),
        default=2,
        metavar="N",
        help="enlarges the 640 x 360 screen this many times (default: 2)",
    )


def run(args: argparse.Namespace) -> int:
    out = Destination(args, args.out, PICTURE)
    app = open_app(args, headless=True)

    from game.scenes.launch import take_picture

    out.write(take_picture(app, args.scale))
    print(f"Saved {out}")
    return 0
