"""The replies to a question about odds, one module for each kind of question."""
