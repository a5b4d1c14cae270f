"""Reading trees from text, and writing them back.

`reading.read_text` is the place to start. It takes three steps:

1. `heading` passes over any settings and titles, until `detection` recognises a format.
2. That format's module in `readers` builds the tree, with the shared parts in `parsing`.
3. `checks` makes sure that nothing which would change the tree's value was left unread.

The result is a `Document`, which `writing` turns back into text.
"""
