"""Tableghost: an offline game host that watches the table, listens and narrates."""

__version__ = "0.1.0"
