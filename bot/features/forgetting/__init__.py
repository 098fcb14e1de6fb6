"""`/forget`, and the host's erasing."""
