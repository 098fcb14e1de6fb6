"""The table's SQL."""
