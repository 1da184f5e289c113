"""The optional page that shows the game."""
