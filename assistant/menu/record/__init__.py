"""A player's record: read from the saved games, and then told, drawn, exported or forgotten."""
