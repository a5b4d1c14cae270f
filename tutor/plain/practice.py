"""A round of practice, line by line."""

from tutor.algorithms.alphabeta.prompts import Prompts
from tutor.algorithms.alphabeta.situation import Ask
from tutor.explain import phrases
from tutor.plain.console import Console
from tutor.plain.outline import outline
from tutor.practice.progress import Practice
from tutor.practice.rounds import Mark, Round
from tutor.search.frame import BEFORE_START, Frame
from tutor.system.errors import TutorError


def run_round(console: Console, practice: Practice) -> None:
    """Ask until the round or the input ends, then give the score."""
    current = practice.round
    console.say(
        *filter(None, [practice.take_notice()]),
        f"Practice: {current.level}, {current.document.settings.describe()}",
        "Type ? for a hint, tree to hear the tree again, or q to stop.",
        *outline(Frame(current.trace, BEFORE_START)),
    )
    while not current.is_over and (mark := _ask(console, current)):
        practice.save()
        console.say(*filter(None, [*mark.feedback.working, mark.feedback.why]))
        console.say(*filter(None, [practice.take_notice()]))
    console.say(f"Score {current.score}", *practice.report())


def _ask(console: Console, current: Round) -> Mark | None:
    question, prompts = current.question, Prompts(current.question)
    situation = question.situation
    way = phrases.trail(situation.tree, situation.tree.lineage(situation.node))
    console.say("", f"Question {len(current.marks) + 1}, at {way}", prompts.setting())
    if situation.ask is Ask.WINDOW:  # the screen shows these on the tree
        console.say(prompts.callers())
    console.say(prompts.asking())
    while (line := console.ask(prompts.label())) is not None:
        try:
            return current.answer(line)
        except TutorError as error:
            word = line.strip().lower()
            if word in ("q", "quit", "exit"):
                break
            if word in ("tree", "t"):
                console.say(*outline(Frame(current.trace, BEFORE_START)))
            elif word not in ("?", "hint", "h"):
                console.say(str(error) if word else "Type an answer, or ? for a hint.")
            elif mark := current.hint():
                return mark
            else:
                console.say(f"Hint: {prompts.hints()[current.hints_given - 1]}")
    return None
