"""The system's clipboard, as text."""

from contextlib import suppress

import pygame


def copy_text(text: str) -> None:
    with suppress(pygame.error):
        pygame.scrap.put_text(text)


def paste_text() -> str:
    """Empty when the clipboard holds no text."""
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeError):
        return ""
