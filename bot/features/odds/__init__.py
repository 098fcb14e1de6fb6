"""`/odds`, `/simulate` and `/balance`."""
