"""Exact odds, as whole numbers of ways over one denominator. `walk.distribution` is the way in."""
