"""Text that is safe to print."""

import unicodedata


def printable(text: str) -> str:
    """With no control code, so that a name from a file cannot steer the terminal."""
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
