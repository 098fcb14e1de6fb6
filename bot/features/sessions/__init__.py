"""`/session`: what the table sees of its sessions, its GM and speech."""
