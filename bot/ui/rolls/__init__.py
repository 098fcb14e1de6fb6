"""A roll as words and as JSON."""
