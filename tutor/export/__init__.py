"""Figures for slides, exams and their keys. A blank one and a solved one have one geometry."""

FORMS = {"text": ".txt", "svg": ".svg", "tikz": ".tex", "dot": ".dot"}
