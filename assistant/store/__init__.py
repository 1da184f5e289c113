"""What is kept on disk: games, settings, profiles and models."""
