"""Figures for slides, exams and their keys. A blank one and a solved one have one geometry."""

TEXT_FORMS = {"text": ".txt", "svg": ".svg", "tikz": ".tex", "dot": ".dot"}
FORMS = {**TEXT_FORMS, "pdf": ".pdf"}
FORMS_BY_SUFFIX = {suffix: form for form, suffix in FORMS.items()} | {".gv": "dot", ".tikz": "tikz"}
