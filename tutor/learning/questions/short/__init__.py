"""Short questions, each on its own small random tree, for the lessons that have no level.

A maker takes a `Random` and the learner's `Settings`, of which it uses at most the convention. It
returns a stepwise `QuestionSet` whose questions are alternatives: any one can be asked alone.
"""
