"""The one parser of typed answers. Practice, exams, sheets and lessons all read through it.

`tokens` splits text, `numbers`, `nodes` and `ranges` define the answer types, `prose` judges the
words around an answer, and `lines` finds which answer belongs to which question.
"""
