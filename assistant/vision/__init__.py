"""Reports what the camera sees, or that it cannot tell."""
