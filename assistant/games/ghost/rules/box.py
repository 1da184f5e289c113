"""What every box has."""

DOORS = 13
CHEST = 12  # motifs 0 to 11 are the ring's, in the order in which the clock shows them
RING = CHEST
BALLS = 8  # for each player
SHARED_BALLS = 12  # at most, for a table that plays together
FEWEST_DOORS = 5  # of a virtual box
MAX_PLAYERS = 5
ALL_DOORS = tuple(range(1, DOORS + 1))

# Our own pictures, of the virtual box and the printed one: the ring in its order, then the chest.
VIRTUAL = (
    "owl", "bell", "key", "cat", "drum", "frog", "candle", "mouse", "crown", "bat", "moon", "fountain", "chest",
)  # fmt: skip
