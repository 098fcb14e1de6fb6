"""How likely is this encounter to kill my players?

An `encounter` is played many times by `playing`, with each creature's `repertoire` and the `tables` of what it
deals. `risks` plays the variations that the card shows.
"""
