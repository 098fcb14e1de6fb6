"""The shapes of a log. Each gives a layout if it fits, None if not, and refuses if in doubt.

`roll20` is known by its text, and `export` by its header. Anything else is a table, and the first of
`tables.SHAPES` that fits it says where the rolls are. A new shape is one more function there: checking the
values, groups and skipping follow by themselves. Where two readings are possible, refuse with a `Remedy` for
each.
"""
