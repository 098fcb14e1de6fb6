"""How likely is this encounter to kill my players?

`playing` plays a `lineup` many times in a `batch`, with each creature's `repertoire` and the `tables` of
what it deals. `jobs` adds the `variations` that the card shows.
"""
