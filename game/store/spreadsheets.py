"""CSV files that a spreadsheet opens as data, whatever text they hold."""

import codecs
import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from game.store.files import write_atomic

_FORMULA_STARTS = ("=", "+", "-", "@")


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """For a spreadsheet: Excel needs the byte-order mark, which a script would trip over."""
    write_atomic(path, codecs.BOM_UTF8 + csv_bytes(header, rows))


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Plain UTF-8. Pass numbers as numbers; None is an empty cell."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_as_data, header))
    writer.writerows(map(_as_data, row) for row in rows)
    return text.getvalue().encode(errors="replace")


def _as_data(cell: object) -> object:
    if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell
