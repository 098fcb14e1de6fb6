"""Discord's plumbing: the client, responding, layout, lateness and questions. It knows no feature."""
