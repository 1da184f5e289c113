"""The one form that sets a table: which game, who plays, and what they need."""
