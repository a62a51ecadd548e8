"""Where the data that ships with the game lives."""

from pathlib import Path


def bundled(folder: str) -> Path:
    """`assets` or `levels`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / folder if (package / folder).is_dir() else package.parent / folder
