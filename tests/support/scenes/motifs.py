"""The pictures on cards, rings and floors."""

import functools

from tests.support.scenes.pen import INK, Pen

GOLD, RED, WHITE, BROWN, GREEN = "#f5c230", "#d8392f", "#fbf8ee", "#8a5428", "#3f9e45"


def owl(p):
    p.line("#5b3a1c", 5, 14, 88, 86, 86)
    p.blob("#9a6535", 22, 10, 22, 10, 40, 22, 60, 22, 78, 10, 78, 10, 86, 60, 68, 90, 32, 90, 14, 60)
    p.oval("#ecd3a3", 50, 68, 17, 17, edge=None)
    for x in (37, 63):
        p.oval(WHITE, x, 39, 12)
        p.oval(INK, x, 40, 5)
        p.line("#9a6535", 2, x * 0.5 + 21, 66, x * 0.5 + 25, 71, x * 0.5 + 29, 66)
    p.shape("#f29422", 44, 48, 56, 48, 50, 60)


def bell(p):
    p.oval(BROWN, 50, 13, 7)
    p.oval(BROWN, 50, 83, 9)
    p.blob(GOLD, 34, 15, 66, 15, 75, 40, 74, 64, 90, 79, 90, 79, 10, 79, 10, 79, 26, 64, 25, 40)
    p.line("#b9821a", 3, 23, 69, 77, 69)
    p.line(WHITE, 3, 38, 30, 35, 52)


def key(p):
    p.line("#d7dde6", 9, 38, 38, 84, 84, edge=INK)
    p.line("#d7dde6", 7, 79, 81, 69, 91, edge=INK)
    p.line("#d7dde6", 7, 66, 68, 56, 78, edge=INK)
    p.oval("#d7dde6", 30, 30, 22)
    p.oval(INK, 28, 28, 9)


def moon(p):
    p.oval("#ffe98a", 48, 50, 40)
    p.oval(None, 68, 40, 33)
    p.oval(INK, 25, 52, 2)
    p.line(INK, 1.5, 29, 67, 35, 72, 42, 72)
    p.star(WHITE, 70, 38, 13, edge=INK)


def candle(p):
    p.oval("#c98f3a", 50, 85, 33, 9)
    p.box(RED, 38, 42, 62, 84)
    p.blob(WHITE, 38, 41, 38, 41, 62, 41, 62, 41, 62, 52, 52, 47, 47, 62, 41, 49)
    p.blob("#ff9d1e", 50, 3, 50, 3, 67, 30, 50, 42, 33, 30)
    p.oval("#fff3a0", 50, 29, 5, 8, edge=None)


def tower(p):
    p.box("#b9b4ac", 31, 40, 69, 93)
    p.shape("#c8452f", 21, 42, 50, 5, 79, 42)
    p.blob("#51351f", 41, 93, 41, 93, 41, 71, 59, 71, 59, 93, 59, 93)
    p.box(GOLD, 45, 49, 55, 62)


def crown(p):
    p.shape(GOLD, 18, 80, 9, 30, 33, 52, 50, 20, 67, 52, 91, 30, 82, 80)
    p.box("#b32646", 18, 70, 82, 82)
    for x, y in ((10, 28), (50, 18), (90, 28)):
        p.oval(WHITE, x, y, 5)
    p.oval("#2c7fd6", 50, 55, 6, 8)


def bat(p):
    for side in (-1, 1):
        wing = [(8, 45), (24, 24), (47, 36), (46, 66), (35, 56), (27, 70), (18, 60), (6, 70)]
        p.shape("#8a55c4", [(50 + side * x, y) for x, y in wing])
    p.blob("#4d3470", 38, 24, 38, 24, 50, 38, 62, 24, 62, 24, 66, 60, 50, 84, 34, 60)
    p.oval(GOLD, 44, 46, 3, edge=None)
    p.oval(GOLD, 56, 46, 3, edge=None)


def cat(p):
    p.shape("#ef8d2c", 15, 50, 16, 10, 46, 28)
    p.shape("#ef8d2c", 85, 50, 84, 10, 54, 28)
    p.oval("#ef8d2c", 50, 56, 38, 32)
    p.oval(WHITE, 50, 70, 16, 12, edge=None)
    for side in (-1, 1):
        p.oval("#a5e36b", 50 + side * 16, 50, 7)
        p.oval(INK, 50 + side * 16, 50, 1.5, 5)
        p.line(INK, 1.2, 50 + side * 46, 62, 50 + side * 12, 68, 50 + side * 44, 78)
    p.shape("#d8566b", 45, 62, 55, 62, 50, 69)


def tree(p):
    p.shape(BROWN, 44, 55, 56, 55, 61, 93, 39, 93)
    for x, y, radius in ((29, 47, 20), (71, 47, 20), (50, 29, 23)):
        p.oval(GREEN, x, y, radius)
    p.oval(GREEN, 50, 46, 28, 18, edge=None)
    for x, y in ((28, 48), (52, 23), (68, 50), (47, 45)):
        p.oval(RED, x, y, 4, edge=None)


def drum(p):
    p.oval(GOLD, 50, 78, 36, 13)
    p.box("#2a8fd0", 14, 44, 86, 76)
    p.line(WHITE, 2.5, 15, 50, 27, 75, 39, 54, 50, 75, 61, 54, 73, 75, 85, 50)
    p.oval(WHITE, 50, 43, 36, 13)
    p.line("#d9a35f", 3, 14, 10, 44, 40, edge=INK)
    p.line("#d9a35f", 3, 86, 10, 56, 40, edge=INK)


def shield(p):
    p.blob(RED, 16, 12, 16, 12, 84, 12, 84, 12, 86, 68, 50, 95, 50, 95, 14, 68)
    p.line(WHITE, 11, 50, 19, 50, 82)
    p.line(WHITE, 11, 23, 41, 77, 41)


def hourglass(p):
    p.shape("#c6ecf5", 26, 14, 74, 14, 54, 50, 74, 86, 26, 86, 46, 50)
    p.shape("#e8a93a", 37, 32, 63, 32, 50, 52, edge=None)
    p.shape("#e8a93a", 29, 85, 71, 85, 50, 66, edge=None)
    p.box(BROWN, 19, 6, 81, 15)
    p.box(BROWN, 19, 85, 81, 94)


def fish(p):
    p.shape("#f0752b", 66, 50, 94, 26, 94, 74)
    p.oval("#2fb7b0", 42, 50, 36, 24)
    p.line("#126e78", 3, 48, 30, 54, 50, 48, 70)
    p.oval(WHITE, 24, 44, 6)
    p.oval(INK, 23, 44, 2)


def mushroom(p):
    p.blob(WHITE, 40, 45, 60, 45, 70, 94, 30, 94)
    p.blob(RED, 4, 60, 18, 10, 82, 10, 96, 60)
    for x, y in ((28, 40), (48, 23), (70, 38), (50, 47)):
        p.oval(WHITE, x, y, 6, edge=None)


def boat(p):
    p.shape(WHITE, 52, 6, 86, 62, 52, 62)
    p.shape("#f08fb0", 46, 20, 46, 62, 16, 62)
    p.shape(BROWN, 7, 68, 93, 68, 76, 90, 24, 90)


def chest(p):
    p.box(BROWN, 11, 48, 89, 84)
    p.blob("#a86a32", 11, 49, 11, 49, 12, 20, 88, 20, 89, 49, 89, 49)
    p.box(GOLD, 23, 24, 31, 84)
    p.box(GOLD, 69, 24, 77, 84)
    p.box(GOLD, 42, 42, 58, 62)
    p.oval(INK, 50, 52, 2.5)


def ghost(p):
    """Its hand is at 84, 45."""
    p.line(WHITE, 8, 55, 50, 82, 45, edge=INK)
    hem = (70, 94, 70, 94, 58, 83, 49, 98, 39, 83, 29, 98, 20, 83, 7, 94, 7, 94)
    p.blob(WHITE, 22, 4, 56, 4, 64, 36, 62, 62, *hem, 16, 62, 14, 36)
    p.line(WHITE, 8, 55, 50, 82, 45)
    p.oval(INK, 31, 28, 3, 5)
    p.oval(INK, 47, 28, 3, 5)
    p.line(INK, 1.5, 32, 41, 39, 45, 46, 41)


def two_armed_ghost(p):
    """Its hand is where the other's is, and its body is the same from either side."""
    hem = (66, 92, 66, 92, 57, 80, 50, 94, 50, 94, 42, 80, 34, 94, 34, 94, 27, 80, 18, 92, 18, 92)
    arms = (25, 54, 3, 43, 3, 43, 26, 39), (58, 39, 86, 44, 86, 44, 59, 53)
    p.blob(WHITE, 27, 6, 57, 6, 59, 38, *arms[1], *hem, *arms[0], 25, 38)
    p.oval(INK, 36, 26, 3, 5)
    p.oval(INK, 48, 26, 3, 5)
    p.line(INK, 1.5, 36, 37, 42, 41, 48, 37)


_RING = (owl, bell, key, moon, candle, tower, crown, bat, cat, tree, drum, shield, hourglass, fish, mushroom, boat)
_DRAWINGS = {draw.__name__: draw for draw in (*_RING, chest, ghost, two_armed_ghost)}
RING_MOTIFS = tuple(draw.__name__ for draw in _RING)


@functools.cache
def picture(name):
    pen = Pen(256)
    _DRAWINGS[name](pen)
    return pen.image
