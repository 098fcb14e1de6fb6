"""Characters that last a campaign: whom each person plays in a channel, and how they stand there."""
