"""Clips on their way to a speaker or a file."""
