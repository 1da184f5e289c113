"""Das kleine Gespenst."""
