"""A channel's pass-line round."""
