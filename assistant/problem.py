"""The one exception that users get to read."""


class Problem(Exception):
    """Bad input or a missing thing. `key` names a line in the word files that gives cause and remedy."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key, values)
        self.key = key
        self.values = values
