"""Rules as pure functions: a state and a throw give a new state and what happened."""
