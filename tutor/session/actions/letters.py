"""Handlers for a tree's unknowns: choosing a letter, moving it, and finding values that prune."""

from collections.abc import Mapping
from fractions import Fraction
from math import floor

from tutor.core.frame import Frame
from tutor.core.options import LET, NONE
from tutor.core.panels import LetterConditions, Ruler, find_panel
from tutor.core.tree import NO_NODE
from tutor.core.unknowns import letters_text, unknown_values, with_blanks_as_letters
from tutor.core.values import Value, is_finite, looks_numeric, show_ascii, simplify
from tutor.explain.phrases import node_name, node_subject
from tutor.session.actions.action import TreeFrontend, as_sentence
from tutor.session.actions.changing import change_setting, say_undoable
from tutor.session.actions.conditions import can_make_blanks_letters
from tutor.session.changes import Change, tree_change
from tutor.session.workspace import LAST_STEP
from tutor.system.errors import TutorError
from tutor.system.jobs import PATIENCE
from tutor.system.text import quoted

# Giving values


def set_typed_unknown(frontend: TreeFrontend, text: str) -> None:
    """Give an unknown a value, typed as `x=3`. A bare number is for the one on the number line."""
    ruler = find_panel(frontend.workspace.cursor.frame.presenter.panels(), Ruler)
    if ruler and looks_numeric(text):
        text = f"{ruler.letter}={text}"
    change_setting(frontend, LET, text)


def set_unknown(frontend: TreeFrontend, letter: str, value: Value) -> None:
    """Give an unknown this value, and go to the last step, since the result is what changes."""
    _set_values(frontend, {letter: value}, letter, f"the new value of {letter}")


def _set_values(
    frontend: TreeFrontend, new_values: Mapping[str, Value], chosen: str, description: str
) -> None:
    """Give some letters new values, keep the rest as this search has them, and go to the end.

    The `chosen` letter goes last in `let`, which puts it on the number line. Where there are
    several letters, no node stays selected, so that the panel shows their conditions.
    """
    workspace = frontend.workspace
    values = {**_current_values(frontend), **new_values}
    values[chosen] = values.pop(chosen, 0)  # a letter that is never read may have no value yet
    assignments = [f"{letter}={show_ascii(value)}" for letter, value in values.items()]
    settings = workspace.settings.with_changes(let=[NONE, *assignments])
    has_several = len(workspace.tree.letters) > 1
    document = workspace.document._replace(settings=settings)
    workspace.apply(Change(document, description, clears_selection=has_several))
    workspace.cursor.wanted_step = LAST_STEP


def _current_values(frontend: TreeFrontend) -> dict[str, Value]:
    """Return the value that the open search takes for each letter, given or not."""
    searched_tree = _recorded_frame(frontend).tree.stored()
    return {**searched_tree.letter_values, **unknown_values(frontend.workspace.settings)}


def _recorded_frame(frontend: TreeFrontend) -> Frame:
    """Return the frame on show, after a short wait for the search to be recorded."""
    cursor = frontend.workspace.cursor
    cursor.recording.wait(PATIENCE)
    return cursor.frame


def free_letters(frontend: TreeFrontend, _: str) -> None:
    """Take away every letter's value, so that the answer is for all values again."""
    change_setting(frontend, LET, NONE)
    say_undoable(frontend, "No letter is fixed now, so the answer is for all values.")


def make_blanks_letters(frontend: TreeFrontend, _: str) -> None:
    """Put an unknown at each blank leaf, to ask which leaves can ever be pruned."""
    workspace = frontend.workspace
    old_letters = workspace.tree.letters
    tree = with_blanks_as_letters(workspace.tree.stored())
    change = tree_change(workspace.document, tree, "the letters for the blanks")
    workspace.apply(change._replace(clears_selection=True))
    new_letters = [letter for letter in tree.letters if letter not in old_letters]
    say_undoable(frontend, f"Made each blank a letter: {letters_text(new_letters)}.")


# Choosing a letter


def choose_letter(frontend: TreeFrontend, text: str) -> None:
    """Put the typed letter on the number line; or else the selected leaf's, or the next one."""
    letters = frontend.workspace.tree.letters
    if text and text not in letters:
        raise TutorError(f"No letter is {quoted(text)}. This tree has {letters_text(letters)}.")
    letter = text or _selected_letter(frontend)
    if not letter:
        following = letters.index(_require_ruler(frontend).letter) + 1
        letter = letters[following % len(letters)]
    _choose(frontend, letter)


def _choose(frontend: TreeFrontend, letter: str) -> None:
    """Put a letter on the number line. Raise TutorError if the search could not start."""
    cursor = frontend.workspace.cursor
    if not _recorded_frame(frontend).started and cursor.problem:
        raise TutorError(cursor.problem)
    _set_values(frontend, {}, letter, f"the choice of {letter}")


def _selected_letter(frontend: TreeFrontend) -> str:
    """Return the letter of the selected leaf, or of the edge down to the selected node; or ""."""
    tree = frontend.workspace.tree
    node = frontend.workspace.cursor.selected
    if node in tree.unknowns:
        return tree.unknowns[node]
    return tree.unknown_probabilities[node].letter if node in tree.unknown_probabilities else ""


def _require_ruler(frontend: TreeFrontend) -> Ruler:
    """Return the unknown's number line. Raise TutorError if the open search has none."""
    if ruler := find_panel(_recorded_frame(frontend).presenter.panels(), Ruler):
        return ruler
    if problem := frontend.workspace.cursor.problem:
        raise TutorError(problem)
    advice = as_sentence(f"{frontend.how_to('let')} to give a value")
    raise TutorError(f"This search shows no ranges for the unknown. {advice}")


def _ruler_to_move(frontend: TreeFrontend) -> Ruler:
    """Return the number line of the letter to move. A selected leaf's letter is chosen first."""
    ruler = _require_ruler(frontend)
    letter = _selected_letter(frontend)
    if letter in ("", ruler.letter):
        return ruler
    _choose(frontend, letter)
    return _require_ruler(frontend)


# Moving it


def nudge_unknown(frontend: TreeFrontend, _: str, direction: int) -> None:
    """Raise the unknown (direction 1) or lower it (-1) to the nearest value of interest."""
    ruler = _ruler_to_move(frontend)
    _move_unknown(frontend, ruler, _values_of_interest(ruler), direction)


def go_to_range(frontend: TreeFrontend, _: str, direction: int) -> None:
    """Move the unknown into the range above (direction 1) or the range below (-1)."""
    ruler = _ruler_to_move(frontend)
    current = next((span for span in ruler.intervals if span.contains(ruler.value)), None)
    samples = [value for value in ruler.samples if not (current and current.contains(value))]
    _move_unknown(frontend, ruler, samples, direction)


def _values_of_interest(ruler: Ruler) -> list[Value]:
    """Return, sorted, the whole steps near the unknown, and each range's ends and sample."""
    values: set[Value] = set()
    for interval in ruler.intervals:
        values.update(filter(is_finite, (interval.low, interval.high)))
    if is_finite(ruler.value):
        steps = floor(Fraction(ruler.value) / Fraction(ruler.step))
        values.update(simplify(count * ruler.step) for count in range(steps - 1, steps + 2))
    values.update(ruler.samples)
    return sorted(
        value for value in values if any(interval.contains(value) for interval in ruler.intervals)
    )


def _move_unknown(frontend: TreeFrontend, ruler: Ruler, stops: list[Value], direction: int) -> None:
    """Move the unknown to the nearest of the sorted stops above it (direction 1) or below it.

    Raise TutorError if there is no stop on that side.
    """
    if direction > 0:
        candidates = [stop for stop in stops if stop > ruler.value]
    else:
        candidates = [stop for stop in reversed(stops) if stop < ruler.value]
    if not candidates:
        end = "highest" if direction > 0 else "lowest"
        raise TutorError(f"{ruler.letter} is in its {end} range.")
    set_unknown(frontend, ruler.letter, candidates[0])


# Values that prune a node


async def prune_node(frontend: TreeFrontend, text: str) -> None:
    """Load values that prune the selected or named node, and go to that cut.

    Any blanks that the search is waiting for become letters first.
    Raise TutorError, with the reason, if no values do.
    """
    node, _ = await frontend.take_node(text)
    if node == NO_NODE:
        raise TutorError("First select the node that is to be pruned: click it, or press ↓.")
    if can_make_blanks_letters(frontend):
        make_blanks_letters(frontend, "")
    frame = _recorded_frame(frontend)
    subject = node_subject(frame.tree, node)
    conditions = find_panel(frame.presenter.panels(), LetterConditions)
    if conditions is None:
        raise TutorError(
            frontend.workspace.cursor.problem
            or "This search has no conditions on its letters, so no values can be found. "
            "That needs plain alpha-beta, on a small tree where only MAX and MIN choose."
        )
    if frame.move_order.is_beyond(node):
        raise TutorError(f"{subject} is never pruned: the search never goes there at all.")
    values = await frontend.run_with_progress(
        "Finding values", lambda: conditions.values_that_prune(node)
    )
    if values is None:
        raise TutorError(f"{subject} is never pruned. {conditions.reason(node)}")

    ruler = find_panel(frame.presenter.panels(), Ruler)
    chosen = ruler.letter if ruler else frame.tree.letters[0]
    name = node_name(frame.tree, node)
    _set_values(frontend, values, chosen, f"the values that prune {name}")
    cut_step = _recorded_frame(frontend).cut_above(node)
    if cut_step is not None:
        frontend.workspace.cursor.go(cut_step)
    advice = as_sentence(f"{frontend.how_to('free')} to free the letters")
    frontend.say(f"These values prune {name}. {advice}")
