"""Spoken set-up of the camera, the devices and a player's own sounds."""
