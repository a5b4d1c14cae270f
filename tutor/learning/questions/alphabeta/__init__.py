"""The questions on minimax and alpha-beta.

A learner's errors in minimax are those of alpha-beta with the window left out, so the two share one
model of a learner: `situation`, `habits` and `imitation`.
"""
