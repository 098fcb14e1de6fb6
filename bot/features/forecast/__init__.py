"""How likely is this encounter to kill my players?

`playing` plays a `lineup` many times in a `batch`, with the `repertoire` of its `kinds` and the `tables` of
what they deal. `jobs` adds the `omissions` and the `variations` that the card shows.
"""
