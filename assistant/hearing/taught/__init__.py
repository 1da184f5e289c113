"""Players' own words, which need no speech model."""
