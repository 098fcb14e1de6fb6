"""`/check`: one card on which everyone rolls the same check."""
