"""Tableghost: an offline game host that watches the table, listens and narrates."""
