"""Turns sound into the words of a command."""
