"""Builds the printed box from its own PDF, as a family would, and puts it under a camera."""
