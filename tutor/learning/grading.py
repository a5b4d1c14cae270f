"""Grades answers. Practice, exams, assignments and lessons all come here.

An answer that differs from the key is still accepted if it follows from the learner's other
answers. That follow-through is for an odd error, and not for a wrong method: a part with many
errors of its own is marked against the key alone, and excuses nothing in the other parts.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from tutor.learning.answers.answer_type import Response
from tutor.learning.diagnosis import Diagnoser, Working, find_shortcut
from tutor.learning.question import (
    NODE_SLOTS,
    PRUNED,
    SKIPPED_KEY,
    Answers,
    Evidence,
    Key,
    Misconception,
    Prediction,
    Question,
    QuestionSet,
)
from tutor.learning.result import Grading, Outcome, Result

Responses = Mapping[Key, Response]

_ERRORS_ALWAYS_ALLOWED = 2  # in a part; a larger one may have a third of its answers wrong
_SHARE_LEFT_BLANK = 0.25  # at most, of a tree whose answers are put down to another convention


def grade(
    questions: QuestionSet, responses: Responses, elsewhere: Sequence[Result] = ()
) -> Grading:
    """Return a result for each question, with the misconception behind each error if it is known.

    A question that has no response is blank. `elsewhere` are the learner's results on other trees,
    which are further evidence in diagnosing stepwise questions.
    """
    by_the_key = _judge_by_the_key(questions, responses)
    if all(result.outcome is not Outcome.WRONG for result in by_the_key):
        return Grading(by_the_key)
    if questions.is_stepwise:
        _diagnose(questions, responses, by_the_key, by_the_key, elsewhere)
        return Grading(by_the_key)

    as_worked = _follow_through(questions, responses, by_the_key, distrusted=[])
    shortcuts = {}
    for part, part_results in _by_part(as_worked).items():
        if shortcut := find_shortcut(part_results):
            shortcuts[part] = shortcut
    results = as_worked
    distrusted = list(shortcuts)
    if distrusted:
        results = _follow_through(questions, responses, by_the_key, distrusted)
    while (incoherent := _least_coherent_part(results, distrusted)) is not None:
        distrusted.append(incoherent)
        results = _follow_through(questions, responses, by_the_key, distrusted)

    _diagnose(questions, responses, results, as_worked)
    shortcuts = _confirm_shortcuts(results, shortcuts)
    if any(result.outcome is Outcome.BLANK for result in results):
        _diagnose_only_what_is_worked(questions, responses, results, as_worked, shortcuts)
    had_credit = [result.question.part for result in _no_longer_carried(as_worked, results)]
    parts_by_the_key = [part for part in distrusted if part in had_credit]
    return Grading(results, parts_by_the_key, shortcuts)


def _confirm_shortcuts(
    results: Sequence[Result], suspected: Mapping[str, Misconception]
) -> dict[str, Misconception]:
    """Return the shortcuts that stand, by part, and make each the diagnosis of its part's errors.

    A shortcut does not stand where another convention explains an answer: under fail-hard, one
    bound can be the answer at every node.
    """
    shortcuts = dict(suspected)
    for result in results:
        if result.misconception and result.misconception.evidence is Evidence.CONVENTION:
            shortcuts.pop(result.question.part, None)
    for result in results:
        if result.outcome is Outcome.WRONG and result.question.part in shortcuts:
            result.diagnosis = Prediction(shortcuts[result.question.part], result.given)
    return shortcuts


def _diagnose_only_what_is_worked(
    questions: QuestionSet,
    responses: Responses,
    results: Sequence[Result],
    as_worked: Sequence[Result],
    shortcuts: Mapping[str, Misconception],
) -> None:
    """Diagnose a sheet with blanks again, with no evidence from the parts that are not worked.

    This changes no marks: a shortcut that is no longer named still earns nothing.
    """
    working = Working(questions, responses)
    for result, reworked in zip(results, as_worked, strict=True):
        result.is_unworked = reworked.is_unworked = not working.leads_to(result)
        result.diagnosis = None
    results = [result for result in results if not result.is_unworked]
    as_worked = [result for result in as_worked if not result.is_unworked]
    _diagnose(questions, responses, results, as_worked)
    by_part = _by_part(as_worked)
    still_shown = {
        part: shortcut
        for part, shortcut in shortcuts.items()
        if find_shortcut(by_part.get(part, [])) == shortcut
    }
    _confirm_shortcuts(results, still_shown)


def _judge_by_the_key(questions: QuestionSet, responses: Responses) -> list[Result]:
    """Return each answer's result against the key alone, with no follow-through."""
    results = [
        Result(question, response, _outcome(question, response), question)
        for question, response in _decisions(questions, responses)
    ]
    if questions.is_stepwise:
        return results
    return sorted(results, key=_order_of_work)


def _decisions(
    questions: QuestionSet, responses: Responses
) -> Iterator[tuple[Question, Response | None]]:
    """Yield each thing to judge, with a list of skipped leaves broken down into its cuts."""
    for question in questions.questions:
        response = responses.get(question.key)
        if response is None:
            is_unvisited = question.slot in NODE_SLOTS and question.answer is None
            is_said_elsewhere = question.weight == 0 or SKIPPED_KEY in questions.by_key
            if not (is_unvisited and is_said_elsewhere):
                yield question, None
        elif question.break_down and not response.problem:
            for decision, choice in question.break_down(response.value):
                yield decision, Response("", choice)
        else:
            yield question, response


def _outcome(question: Question, response: Response | None) -> Outcome:
    """Return the verdict on a response against the key alone."""
    if response is None:
        return Outcome.BLANK
    if response.problem:
        return Outcome.NOT_UNDERSTOOD
    return Outcome.RIGHT if question.is_right(response.value) else Outcome.WRONG


def _order_of_work(result: Result) -> tuple[bool, float, bool]:
    """Return a sort key that puts results in the order in which the search meets them.

    A cut comes before the nodes that it skips, and the lines under the tree come last.
    """
    question = result.question
    if not question.slot:
        return True, 0, False
    step = float("inf") if question.step is None else question.step
    return False, step, not result.is_one_cut


def _by_part(results: Sequence[Result]) -> dict[str, list[Result]]:
    """Return the results grouped by the part of the sheet that their questions are in."""
    parts = defaultdict(list)
    for result in results:
        parts[result.question.part].append(result)
    return parts


def _follow_through(
    questions: QuestionSet,
    responses: Responses,
    by_the_key: Sequence[Result],
    distrusted: Sequence[str],
) -> list[Result]:
    """Return the results with each wrong answer carried, if it follows from the others.

    The answers in `distrusted` parts are neither excused, nor used to excuse any other.
    """
    answers: Answers = {
        key: response.value
        for key, response in responses.items()
        if not response.problem
        and (key not in questions.by_key or questions.by_key[key].part not in distrusted)
    }
    reworked = questions.rework(answers)
    results = []
    for result in by_the_key:
        question = result.question
        outcome = result.outcome
        expected = question
        if outcome in (Outcome.RIGHT, Outcome.WRONG) and question.part not in distrusted:
            if question.is_reworkable:
                expected = reworked.get(question.key, question)
            follows = expected.is_right(result.given) or question.follows(result.given, answers)
            if outcome is Outcome.WRONG and follows:
                outcome = Outcome.CARRIED
            elif not follows and outcome is Outcome.RIGHT:
                expected = question
        results.append(Result(question, result.response, outcome, expected))
    return results


def _least_coherent_part(results: Sequence[Result], distrusted: Sequence[str]) -> str | None:
    """Return the part that has most errors of its own, if it has too many; or None.

    Parts are compared by the share of their weight that is lost. Those in `distrusted` are left
    out.
    """
    shares = {}
    for part, part_results in _by_part(results).items():
        errors = [result for result in part_results if result.outcome is Outcome.WRONG]
        total = sum(result.question.weight for result in part_results)
        lost = sum(result.loss for result in errors)
        are_many = len(errors) > max(_ERRORS_ALWAYS_ALLOWED, total // 3)
        cost_everything = lost >= max(2, total)
        if part not in distrusted and (are_many or cost_everything):
            shares[part] = lost / max(1, total)
    return max(shares, key=shares.__getitem__, default=None)


def _no_longer_carried(before: Sequence[Result], after: Sequence[Result]) -> list[Result]:
    """Return the results that were carried in `before`, but are errors in `after`."""
    return [
        new
        for old, new in zip(before, after, strict=True)
        if old.outcome is Outcome.CARRIED and new.is_error
    ]


def _diagnose(
    questions: QuestionSet,
    responses: Responses,
    results: Sequence[Result],
    as_worked: Sequence[Result],
    elsewhere: Sequence[Result] = (),
) -> None:
    """Name the misconception behind each wrong answer.

    `as_worked` are the same results with all follow-through allowed. Only an answer that is wrong
    there too is the learner's own error, and not the effect of an earlier one.
    """
    diagnoser = Diagnoser([*as_worked, *elsewhere])
    for result, reworked in zip(results, as_worked, strict=True):
        if result.outcome is Outcome.WRONG and reworked.outcome is Outcome.WRONG:
            result.diagnosis = diagnoser.diagnose(reworked)

    # A habit that also explains errors which no convention does is the likelier cause.
    conventions = _conventions_followed(questions, responses, results)
    habits = {
        result.misconception
        for result in results
        if result.misconception
        and result.misconception.evidence is Evidence.HABIT
        and result.question.key not in conventions
    }
    for result in results:
        if result.question.key in conventions and result.misconception not in habits:
            result.diagnosis = Prediction(conventions[result.question.key], result.given)


def _conventions_followed(
    questions: QuestionSet, responses: Responses, results: Sequence[Result]
) -> dict[Key, Misconception]:
    """Return the convention that explains each wrong answer, where the other answers keep to it.

    On a sheet, all those on the tree must. At a step the search's own numbers are on show, and lead
    the learner back to its convention, so only the answers to that kind of question must.
    """
    conventions: dict[Key, Misconception] = {}
    wrong = [result.question for result in results if result.outcome is Outcome.WRONG]
    for convention, variant in questions.variants():
        variant_results = _judge_by_the_key(variant, responses)
        if questions.is_stepwise:
            explained = _explained_at_steps(questions, variant, wrong, variant_results)
        else:
            explained = _explained_on_a_sheet(wrong, variant_results)
        for question in explained:
            conventions.setdefault(question.key, convention)
    return conventions


def _explained_on_a_sheet(
    wrong: Sequence[Question], variant_results: Sequence[Result]
) -> list[Question]:
    """Return the wrongly answered questions of a sheet that another convention explains.

    `variant_results` are the results of the same answers under that convention.
    """
    on_the_tree = [result for result in variant_results if result.question.slot]
    blanks = sum(result.outcome is Outcome.BLANK for result in on_the_tree)
    is_mostly_worked = blanks <= _SHARE_LEFT_BLANK * len(on_the_tree)
    if not is_mostly_worked or any(result.outcome is Outcome.WRONG for result in on_the_tree):
        return []
    wrong_in_variant = {
        result.question.key for result in variant_results if result.outcome is Outcome.WRONG
    }
    if wrong_in_variant - {question.key for question in wrong}:
        return []
    return [question for question in wrong if question.key not in wrong_in_variant]


def _explained_at_steps(
    questions: QuestionSet,
    variant: QuestionSet,
    wrong: Sequence[Question],
    variant_results: Sequence[Result],
) -> list[Question]:
    """Return the wrongly answered questions of step practice that another convention explains.

    `variant` has the questions under that convention, and `variant_results` their results.
    """
    settings = questions.document.settings
    differs_on_ties = settings.prune != variant.document.settings.prune
    differs_on_returns = settings.fail != variant.document.settings.fail
    wrong_keys = {question.key for question in wrong}
    right_in_variant = set()
    contradicted_slots = set()
    for result in variant_results:
        if result.outcome is Outcome.RIGHT:
            right_in_variant.add(result.question.key)
        elif result.outcome is Outcome.WRONG and result.question.key not in wrong_keys:
            contradicted_slots.add(result.question.slot)
    if differs_on_ties and differs_on_returns and contradicted_slots:
        return []

    def is_explained(question: Question) -> bool:
        if question.part == PRUNED and not question.is_a_tie:
            return False  # with the numbers on show, every convention decides this cut alike
        if question.key in right_in_variant and question.slot not in contradicted_slots:
            return True
        return question.is_a_tie and differs_on_ties and not differs_on_returns

    return [question for question in wrong if is_explained(question)]
