"""Handlers for the question "what if MIN plays at random?"."""

from tutor.core.editing import with_random_opponent
from tutor.core.run import validate
from tutor.formats.document import Document
from tutor.session.actions.action import TreeFrontend, as_sentence
from tutor.session.actions.changing import say_undoable
from tutor.system.errors import TutorError


async def answer_lines(frontend: TreeFrontend) -> list[str]:
    """Search the open tree against both opponents, and return the lines that compare them."""
    from tutor.explain import random_opponent  # the tutor starts sooner without it

    document = frontend.workspace.document
    comparison = await frontend.run_with_progress(
        "Searching", lambda: random_opponent.compare_opponents(document.tree, document.settings)
    )
    return random_opponent.comparison_lines(comparison)


async def show_answer(frontend: TreeFrontend, _: str) -> None:
    """Show the two results side by side, and say how to step through the new one."""
    from tutor.explain import random_opponent

    advice = as_sentence(f"{frontend.how_to('make_min_random')} to step through that tree")
    frontend.show_text(random_opponent.QUESTION, [*await answer_lines(frontend), advice])


async def open_random_tree(frontend: TreeFrontend, _: str) -> None:
    """Open the tree in which MIN's free choices are chance nodes. The old one is kept for undo."""
    workspace = frontend.workspace
    document = workspace.document
    changed = await frontend.run_with_progress(
        "Making the tree", lambda: _with_random_min(document)
    )
    workspace.open(changed, "the random MIN", is_edited=True)
    say_undoable(frontend, "Each of MIN's free choices is now a chance node.")


def _with_random_min(document: Document) -> Document:
    """Return the document with a random MIN. Its search is kept if it can take chance nodes."""
    from tutor.explain import random_opponent

    whole_tree, minimax = random_opponent.tree_for_question(document.tree, document.settings)
    tree = with_random_opponent(whole_tree)
    settings = document.settings
    try:
        validate(tree, settings)
    except TutorError:
        settings = minimax
    if document.tree.is_lazy or not settings.implementation.is_exact:
        settings = minimax
    title = f"{document.title}, with a random MIN" if document.title else "A random MIN"
    return document._replace(tree=tree, settings=settings, title=title, about="", notes=())
