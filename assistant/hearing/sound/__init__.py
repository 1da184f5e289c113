"""What can be told from sound alone, before any word is recognised."""
