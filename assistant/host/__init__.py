"""Runs dialogues against the devices. It knows no game."""
