"""Midnight Doors, the box that a family prints: its pages, and the talk about building it."""
