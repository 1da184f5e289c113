"""Text as people's editors save it."""

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decoded(raw: bytes) -> str | None:
    """None if it is no text."""
    from charset_normalizer import from_bytes  # a new home needs none

    best = from_bytes(raw, cp_isolation=_ENCODINGS).best()
    return None if best is None else str(best).replace("\ufeff", "")
