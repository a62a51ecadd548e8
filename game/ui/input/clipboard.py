"""The system's clipboard, as text."""

from contextlib import suppress

import pygame


def copy_text(text: str) -> None:
    with suppress(pygame.error):
        # SDL takes a C string of UTF-8, and a name from a file may not fit in one.
        pygame.scrap.put_text(text.replace("\0", " ").encode(errors="replace").decode())


def paste_text() -> str:
    """Empty when the clipboard holds no text."""
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""
