"""Sound in and out: devices, files, mixing and echo cancelling."""
