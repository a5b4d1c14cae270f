"""The conditions of the table's rows: when an action applies, and why it may be unavailable.

A function named `why_...` returns a message for the user, or "" if the action is available.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from tutor.core.options import LET, TRANSFORM
from tutor.core.panels import table_panels
from tutor.core.tree import NO_NODE, ROOT
from tutor.games.position_tree import PositionTree
from tutor.games.tree import GameTree
from tutor.session.actions.action import Frontend, TreeFrontend, as_sentence
from tutor.session.blanks import wants_a_value
from tutor.system.errors import TutorError

if TYPE_CHECKING:
    from tutor.classroom.assignments.answer_book import AnswerBook
    from tutor.learning.answer_sheet import AnswerSheet
    from tutor.session.actions.playing import MatchFrontend

    class QuestionFrontend(Protocol):
        """What the conditions read from a lesson or a round of practice."""

        is_asking: bool  # it is waiting for an answer
        has_task: bool  # in a lesson, there is something to do or to be shown
        is_reviewing: bool  # in practice, it is showing feedback on an answer
        can_look_back: bool  # in practice, the feedback on the last answer can be shown again
        is_over: bool  # in practice, every question has been answered
        has_levels: bool  # in practice, it is a round and not a drill

    class TypingFrontend(Protocol):
        """What the conditions read from a screen with a field for an answer or a move."""

        has_typed_text: bool  # the field is on show, and is not empty

    class SheetFrontend(Protocol):
        """What the conditions read from an exam, or from a student's own sheet."""

        answer_sheet: AnswerSheet
        is_on_a_line: bool  # the cursor is on a question below the tree, not on a node
        is_marked: bool  # an exam has been handed in
        why_no_mistake: str  # in an exam, why there is no mistake to go to
        book: AnswerBook  # all the questions of a student's own sheet


_NO_BOARD_EDITOR = "Your own game has no board editor. Use --position, or edit its file."


# On a tree


def has_iterations(frontend: TreeFrontend) -> bool:
    """Return whether the open search goes by iterations, as MCTS does."""
    return frontend.workspace.cursor.frame.iteration_end(0) is not None


def has_unknowns(frontend: TreeFrontend) -> bool:
    """Return whether a leaf or a probability of the open tree is an unknown, such as x."""
    return frontend.workspace.tree.has_unknowns


def has_several_letters(frontend: TreeFrontend) -> bool:
    """Return whether the open tree has more than one unknown, and its search finds ranges."""
    return can_move_unknown(frontend) and len(frontend.workspace.tree.letters) > 1


def has_fixed_letters(frontend: TreeFrontend) -> bool:
    """Return whether some unknown has been given a value."""
    return has_unknowns(frontend) and LET in frontend.workspace.settings.active_options


def can_make_blanks_letters(frontend: TreeFrontend) -> bool:
    """Return whether the search is waiting for blank leaves, and could take letters for them."""
    workspace = frontend.workspace
    if not workspace.cursor.awaited_leaves or TRANSFORM in workspace.settings.active_options:
        return False
    algorithm = workspace.settings.implementation
    return algorithm.is_exact and not algorithm.uses_utilities


def has_letters_or_blanks(frontend: TreeFrontend) -> bool:
    """Return whether the open tree has several unknowns, or blanks that could become unknowns."""
    if can_make_blanks_letters(frontend):
        workspace = frontend.workspace
        return len(workspace.cursor.awaited_leaves) + len(workspace.tree.letters) > 1
    return has_several_letters(frontend)


def can_move_unknown(frontend: TreeFrontend) -> bool:
    """Return whether the open tree has an unknown, and its search is one that finds ranges."""
    return has_unknowns(frontend) and frontend.workspace.settings.implementation.is_exact


def why_no_cuts(frontend: TreeFrontend) -> str:
    """Return why the open search can make no cut, or "" if it can make one."""
    reason = frontend.workspace.cursor.frame.no_cuts_reason()
    if reason and frontend.offers("algorithm"):
        advice = as_sentence(f"{frontend.how_to('algorithm')} to change the algorithm")
        return f"{reason} {advice}"
    return reason


def why_no_recording(frontend: TreeFrontend) -> str:
    """Return a message if no search is being recorded, or "" if one is."""
    return "" if frontend.workspace.cursor.recording.is_running else "Nothing is being recorded."


def why_no_board(frontend: TreeFrontend) -> str:
    """Return a message if the open tree is not a game's, or "" if it is."""
    return "" if isinstance(frontend.workspace.tree, PositionTree) else "Only a game has a board."


def why_no_table(frontend: TreeFrontend) -> str:
    """Return a message if the open search has no table to show, or "" if it has one."""
    if table_panels(frontend.workspace.cursor.frame.presenter.panels()):
        return ""
    advice = as_sentence(f"{frontend.how_to('set')} to turn one on")
    return f"This search keeps no table. {advice}"


def why_no_node_edits(frontend: TreeFrontend) -> str:
    """Return why the open tree's nodes cannot be edited, or "" if they can."""
    if not frontend.workspace.tree.is_editable:
        return "These values come from the game's search, so they cannot be changed."
    try:
        frontend.workspace.tree.stored()
    except TutorError as error:
        return str(error)
    return ""


def why_no_random_leaves(frontend: TreeFrontend) -> str:
    """Return why the open tree's leaves cannot be given random values, or "" if they can."""
    if frontend.workspace.tree.playout_counts:
        return "This tree has MCTS counts, which would not match random leaves. Make a new tree."
    return why_no_node_edits(frontend)


def why_no_editor(frontend: TreeFrontend) -> str:
    """Return a message if neither the tree editor nor the board editor suits the tree, or ""."""
    tree = frontend.workspace.tree
    if isinstance(tree, GameTree) and not tree.game.palette:
        return _NO_BOARD_EDITOR
    return "" if tree.is_lazy else why_no_node_edits(frontend)


# At the selected node, and at blank leaves


def can_fill_blanks(frontend: TreeFrontend) -> bool:
    """Return whether the search is waiting for blank leaves, and no node is selected."""
    cursor = frontend.workspace.cursor
    return cursor.selected == NO_NODE and bool(cursor.awaited_leaves)


def is_at_blank_leaf(frontend: TreeFrontend) -> bool:
    """Return whether the selected node is a leaf that wants a value."""
    workspace = frontend.workspace
    node = workspace.cursor.selected
    return node != NO_NODE and wants_a_value(workspace.document, node)


def can_edit_selected(frontend: TreeFrontend) -> bool:
    """Return whether a node is selected that is the user's own: not a game's, nor the search's."""
    tree = frontend.workspace.tree
    node = frontend.workspace.cursor.selected
    return node != NO_NODE and not isinstance(tree, PositionTree) and node < len(tree)


def is_at_own_leaf(frontend: TreeFrontend) -> bool:
    """Return whether the selected node is a leaf that the user can edit."""
    workspace = frontend.workspace
    return can_edit_selected(frontend) and workspace.tree.is_leaf(workspace.cursor.selected)


def can_change_value(frontend: TreeFrontend) -> bool:
    """Return whether the selected node is a leaf, or one whose evaluation the search may read."""
    if not can_edit_selected(frontend):
        return False
    tree = frontend.workspace.tree
    settings = frontend.workspace.settings
    node = frontend.workspace.cursor.selected
    if tree.is_leaf(node):
        return True
    is_at_the_limit = tree.depths[node] == settings.depth_limit
    is_read = is_at_the_limit or (node != ROOT and settings.implementation.needs_inner_evaluations)
    return is_read and frontend.open_nodes() is None  # among folds, its key opens one


def can_delete_selected(frontend: TreeFrontend) -> bool:
    return can_edit_selected(frontend) and frontend.workspace.cursor.selected != ROOT


def can_swap_at_root(frontend: TreeFrontend) -> bool:
    """Return whether the root is selected, in a tree where MAX and MIN move."""
    return _is_at_players_node(frontend) and frontend.workspace.cursor.selected == ROOT


def can_change_player(frontend: TreeFrontend) -> bool:
    """Return whether an inner node below the root is selected, where MAX and MIN move."""
    return _is_at_players_node(frontend) and frontend.workspace.cursor.selected != ROOT


def _is_at_players_node(frontend: TreeFrontend) -> bool:
    """Return whether an inner node of the user's is selected, and the leaves are not tuples."""
    workspace = frontend.workspace
    if not can_edit_selected(frontend) or workspace.tree.utilities:
        return False
    return not workspace.tree.is_leaf(workspace.cursor.selected)


# In a lesson, or in practice


def is_asking(frontend: QuestionFrontend) -> bool:
    return frontend.is_asking


def is_not_asking(frontend: QuestionFrontend) -> bool:
    return not frontend.is_asking


def has_typed_text(frontend: TypingFrontend) -> bool:
    return frontend.has_typed_text


def has_task(frontend: QuestionFrontend) -> bool:
    return frontend.has_task


def why_no_next_screen(frontend: Frontend) -> str:
    """Return a message if the open lesson's screen has a task that must be done first, or ""."""
    lesson = frontend.session.lesson
    if lesson and lesson.has_task and not lesson.is_over:
        return f"Do the task first, or {frontend.how_to('show')} to see it done."
    return ""


def why_no_previous_screen(frontend: Frontend) -> str:
    """Return a message if the open lesson is at its first screen, or "" if it is not."""
    lesson = frontend.session.lesson
    return "This is the lesson's first screen." if lesson and lesson.number == 0 else ""


def is_showing_feedback(frontend: QuestionFrontend) -> bool:
    return frontend.is_reviewing


def can_look_back(frontend: QuestionFrontend) -> bool:
    return frontend.can_look_back


def has_levels(frontend: QuestionFrontend) -> bool:
    return frontend.has_levels


def is_round_over(frontend: QuestionFrontend) -> bool:
    return frontend.is_over


# On an answer sheet


def is_marked(frontend: SheetFrontend) -> bool:
    """Return whether the exam has been handed in and marked."""
    return frontend.is_marked


def is_unmarked(frontend: SheetFrontend) -> bool:
    """Return whether the exam is still being filled in."""
    return not frontend.is_marked


def is_on_line(frontend: SheetFrontend) -> bool:
    """Return whether the cursor is on a question below the tree, where letters are typed."""
    return frontend.is_on_a_line


def is_on_tree(frontend: SheetFrontend) -> bool:
    """Return whether the cursor is on a node of the sheet's tree."""
    return not frontend.is_on_a_line


def is_filling_in_tree(frontend: SheetFrontend) -> bool:
    """Return whether the exam is still being filled in, and the cursor is on a node."""
    return is_unmarked(frontend) and is_on_tree(frontend)


def has_several_questions(frontend: SheetFrontend) -> bool:
    return len(frontend.book.pages) > 1


def why_no_mistake(frontend: SheetFrontend) -> str:
    """Return why a marked exam has no mistake to go to, or "" if it has one."""
    return frontend.why_no_mistake


def why_no_strike(frontend: SheetFrontend) -> str:
    """Return why no edge can be struck out on this sheet, or "" if one can."""
    return frontend.answer_sheet.why_no_strike


def why_no_best_move(frontend: SheetFrontend) -> str:
    """Return why no best move can be named on this sheet, or "" if one can."""
    return frontend.answer_sheet.why_no_move


# In a match


def is_match_on(frontend: MatchFrontend) -> bool:
    return not frontend.match.is_over


def is_match_over(frontend: MatchFrontend) -> bool:
    return frontend.match.is_over


def is_holding_a_piece(frontend: MatchFrontend) -> bool:
    return frontend.is_holding_a_piece


def why_no_board_editor(frontend: MatchFrontend) -> str:
    """Return why this game's positions cannot be set up on a board, or "" if they can."""
    return "" if frontend.match.position.game.palette else _NO_BOARD_EDITOR


def why_not_thinking(frontend: MatchFrontend) -> str:
    """Return a message if neither the opponent nor the coach is searching, or "" if one is."""
    return "" if frontend.match.thinking.is_running else "The search is not thinking."
