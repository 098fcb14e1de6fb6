"""Text to a tree, and a tree to a roll, exact odds or a simulation. Pure and synchronous."""
