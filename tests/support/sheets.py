"""Sheets of any size and shape, made up from a seed."""

import itertools
import math
import random
from pathlib import Path

SAMPLE = Path(__file__).parents[1] / "games" / "gifts" / "sheets" / "format-1.toml"
NAMES = ["Mühle", "Łąka", "Þórshöfn", "Old Lighthouse", "Çeşme", "Smithy", "Bäckerei", "Třeboň", "Hội An", "Sauna"]


def map_links(size, rng):
    """As on a printed map: near places are linked, and no links cross."""
    spots = [(rng.random(), rng.random()) for _ in range(size)]

    def apart(a, b):
        return math.dist(spots[a], spots[b])

    def blocked(a, b):
        return any(apart(a, c) ** 1.5 + apart(b, c) ** 1.5 < apart(a, b) ** 1.5 * 0.85 for c in range(size)) or any(
            max(apart(a, c), apart(b, c)) < apart(a, b) * 0.95 for c in range(size)
        )

    shore = sorted(range(size), key=lambda n: spots[n][0])
    return [pair for pair in itertools.combinations(range(size), 2) if not blocked(*pair)], [shore[0], shore[-1]]


def shaped_links(shape, size, rng):
    if shape == "map":
        return map_links(size, rng)
    tree = [(rng.randrange(n), n) for n in range(1, size)]
    links = {
        "chain": list(itertools.pairwise(range(size))),
        "star": [(0, n) for n in range(1, size)],
        "tree": tree,
        "grid": [(n, m) for n in range(size) for m in (n + 1, n + 6) if m < size and (m - n == 6 or m % 6)],
        "tangle": tree + [tuple(sorted(rng.sample(range(size), 2))) for _ in range(size // 2 * (size > 1))],
        "complete": list(itertools.combinations(range(size), 2)),
    }[shape]
    return sorted(set(links)), [0, size - 1]


def made_up_sheet(size, shape="map", seed=0):
    rng = random.Random(seed)
    links, landings = shaped_links(shape, size, rng)

    def dice(least, most):
        return [rng.randint(1, 6) for _ in range(rng.randint(least, most))]

    def place(n):
        base = {"number": n + 1, "next_to": [b + 1 for a, b in links if a == n]}
        if n % 3 == 0:
            return base | {"kind": "road", "dice": dice(1, 2)}
        thanks = rng.choices(["milk", "cookie", "muffin"], k=rng.randint(1, 3))
        name = {"name": NAMES[n // 3]} if n % 3 == 1 and n // 3 < len(NAMES) else {}
        return base | name | {"kind": "house", "dice": dice(0, 2), "gifts": n % 3, "thanks": thanks, "joy": n % 2}

    return {
        "format": 1,
        "name": "Made-up Island",
        "jokers": ["nudge", "flip", "add", "wild"],
        "viking": [{"name": name, "dice": dice(1, 3), "gifts": 4, "slots": 5} for name in ("Åse", "Leif", "Guðrún")],
        "harbour": [{"name": name, "next_to": [n + 1]} for name, n in zip(("West", "East"), landings, strict=True)],
        "place": [place(n) for n in range(size)],
    }
