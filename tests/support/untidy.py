"""Types a simulated student's answers into the supplied sheet, as untidily as people do."""

import re

from tests.support.students import Right
from tutor.classroom.assignments.form import sheet_text
from tutor.render.terminal.glyphs import UNICODE

REMARKS = [
    " - I think",
    " (not sure)",
    " because v <= alpha",
    ", I think",
    " ?",
    ".",
    "  # checked twice",
    " since it is the best so far",
]
ASIDES = ["not sure about this one", "I found this question hard", "Sorry this is late", "done"]
STRANGE_REMARKS = [
    " and maybe the last one too",
    " as on slide 12",
    " (my friend got something else)",
    " 4 or thereabouts",
]
SIGNS = [" = ", "=", ": ", " =  ", " -> "]


def _respelled(answer, random):
    answer = answer.replace("inf", random.choice(["inf", "∞", "infinity", "Inf"]))
    if re.fullmatch(r"[A-Z]+( [A-Z]+)+", answer):
        answer = answer.replace(" ", random.choice([" ", ", ", ","]))
    if answer == "x":
        return random.choice(["x", "X", "pruned", "-", "not visited"])
    return answer.replace("-", "−") if random.random() < 0.1 else answer


def _untidy_lines(lines, random, remarks):
    typed = []
    for line in lines:
        label, answer = line.split(" = ", 1)
        text = label + random.choice(SIGNS) + _respelled(answer, random)
        if random.random() < 0.08:
            text += random.choice(remarks)
        typed.append(text)
    if random.random() < 0.3:
        random.shuffle(typed)
    if random.random() < 0.2:
        typed.insert(random.randrange(len(typed) + 1), random.choice(ASIDES))
    return typed


def untidy_form(sheet, random, students=None, remarks=REMARKS):
    """Return the sheet as it was handed out, with answers in place of its empty labels.

    `students` has the kind of student who answers each question, by its index; any other question
    is answered rightly.
    """
    handed_out = sheet_text(sheet, False, UNICODE)
    cover, *sections = re.split(r"(?m)^(?=Question \d)", handed_out)
    filled = [cover]
    for index, (section, exercise) in enumerate(zip(sections, sheet.exercises, strict=True)):
        student = (students or {}).get(index, Right)
        answers = _untidy_lines(student(exercise).lines(), random, remarks)
        lines = section.split("\n")
        labels = [at for at, line in enumerate(lines) if line.endswith("= ") and line[0] != "#"]
        kept = [line for at, line in enumerate(lines) if at not in labels]
        filled.append("\n".join([*kept[: labels[0]], *answers, "", *kept[labels[0] :]]))
    return "".join(filled)
