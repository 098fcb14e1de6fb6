"""Counts to a verdict on the dice that gave them. Pure and synchronous."""
