"""A fight by the rules of D&D's fifth edition. Every function takes a state and gives a new one."""
