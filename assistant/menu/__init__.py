"""The spoken menu."""
