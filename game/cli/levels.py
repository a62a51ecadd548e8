"""`levels`: the built-in levels."""

import argparse

from game.cli.options import add_json, add_seed
from game.cli.output import columns, print_json
from game.world.catalogue import built_in_levels
from game.world.reading import read_level


def configure(parser: argparse.ArgumentParser) -> None:
    add_seed(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    rows = []
    for name, pack, path in built_in_levels():
        level = read_level(path)
        size = f"{level.width}x{level.height}"
        rows.append(
            {"name": name, "pack": pack, "theme": level.theme, "size": size, "title": level.name}
        )
    if args.json:
        print_json({"levels": rows})
    else:
        print(columns([[key.upper() for key in rows[0]], *([*r.values()] for r in rows)], left=5))
    return 0
