"""`levels`: the built-in levels, and the user's best medal on each."""

import argparse
import sys
from functools import partial

from game.cli.options import add_json, add_seed
from game.cli.output import columns, print_json
from game.play.race.results import MEDALS
from game.store.files import data_folder
from game.store.progress import stored_progress
from game.world.catalogue import built_in_levels
from game.world.reading import read_level


def configure(parser: argparse.ArgumentParser) -> None:
    add_seed(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    progress = stored_progress(data_folder(), partial(print, file=sys.stderr)).value
    rows = []
    for name, pack, path in built_in_levels():
        level = read_level(path)
        rows.append(
            {
                "name": name,
                "pack": pack,
                "theme": level.theme,
                "size": f"{level.width}x{level.height}",
                "title": level.name,
                "medal": MEDALS[progress.best(level).medal] or None,
            }
        )
    if args.json:
        print_json({"levels": rows})
    else:
        cells = [[cell or "" for cell in row.values()] for row in rows]
        print(columns([[key.upper() for key in rows[0]], *cells], left=len(rows[0])))
    return 0
