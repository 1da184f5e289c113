"""The computer players. They see one board and the round, and never the dice to come."""
