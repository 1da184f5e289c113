"""A real hand that points."""

import cv2
import numpy as np

from assistant.vision.picture_files import read_picture


def real_pointing_hand(shared):
    """The photo of scissors with its middle finger painted out, and where the index finger's nail is."""
    picture = read_picture(shared / "hands" / "green-screen" / "scissors.png")
    middle_finger = np.int32([(25, 58), (140, 72), (140, 114), (25, 102)])
    cv2.fillConvexPoly(picture, middle_finger, picture[45, 60].tolist())
    return picture, (64, 143)
