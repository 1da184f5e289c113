"""Renders made-up editions of the ghost game on a table, with the truth about every picture."""

from tests.support.scenes.edition import Edition
from tests.support.scenes.film import Film
from tests.support.scenes.scene import Scene, Shot
from tests.support.scenes.table import LIGHTS, Ball, Camera, Ghost, Hand, Light, Pose, Table

__all__ = ["LIGHTS", "Ball", "Camera", "Edition", "Film", "Ghost", "Hand", "Light", "Pose", "Scene", "Shot", "Table"]
