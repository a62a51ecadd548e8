"""CSV files that a spreadsheet opens as data, whatever text they hold."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from game.store.files import write_atomic

_FORMULA_STARTS = ("=", "+", "-", "@")


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Pass numbers as numbers; None is an empty cell. The byte-order mark is for Excel."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_as_data, header))
    writer.writerows(map(_as_data, row) for row in rows)
    write_atomic(path, text.getvalue().encode("utf-8-sig", "replace"))


def _as_data(cell: object) -> object:
    if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell
