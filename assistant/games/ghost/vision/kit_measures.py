"""The printed box in millimetres, from the middle of its board, with y down. Printer and camera both go by these.

Boxes that were printed stay in use, so a change here makes a new edition, with marks of its own.
"""

DOOR, TAB, CARD = 38.0, 8.0, 32.0
_SIDE, _ROWS = 75.0, (-99.0, -47.0, 5.0, 57.0, 109.0)
DOORS = (
    (25.0, _ROWS[0]),
    *((_SIDE, y) for y in _ROWS),
    (0.0, _ROWS[-1]),
    *((-_SIDE, y) for y in reversed(_ROWS)),
    (-25.0, _ROWS[0]),
)
BOARD = (190.0, 258.0)  # what any printer can put on A4 and on Letter

CLOCK, COVER = (0.0, 10.0), 106.0
WHEEL = 51.0  # from its middle to each of its twelve sides
WINDOW_AT, WINDOW_PICTURE = 40.0, 19.0

# Of OpenCV's DICT_4X4_50. Turned or mirrored, none looks like another.
MARKS = {12: (-37.0, -62.0), 18: (37.0, -62.0), 20: (37.5, 106.0), 22: (-37.5, 106.0)}
GHOST_MARK, MARK = 33, 25.0

FLOOR, SMALLEST_FLOOR = (190.0, 236.0), (130.0, 160.0)
HOLES = ((-34, -48), (4, -40), (35, -46), (-18, -12), (32, -4), (-35, 26), (2, 22), (24, 50))
HOLE = 4.0  # its radius: a pencil's
