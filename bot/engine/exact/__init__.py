"""Exact odds, as whole numbers of ways over one denominator.

`walk.Walk` is the way in for a total, and `event_chance` for an event. Each module has its own formulas.
"""
