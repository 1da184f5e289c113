"""Geschenkebringer."""
