"""What a session's rolls add up to: its tally, its recap and its export."""
