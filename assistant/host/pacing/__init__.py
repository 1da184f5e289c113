"""Fits speech, waits and presses to each player."""
