"""Looking things up among a presenter's panels."""

from collections.abc import Sequence

from tutor.core.panels import CallStack, TablePanel, find_panel, table_panels
from tutor.core.presenter import Presenter


def call_stack(presenter: Presenter) -> CallStack:
    stack = find_panel(presenter.panels(), CallStack)
    assert stack is not None
    return stack


def call_variables(presenter: Presenter) -> Sequence[str]:
    stack = find_panel(presenter.panels(), CallStack)
    return stack.variables if stack else ()


def tables(presenter: Presenter) -> dict[str, TablePanel]:
    return {table.name: table for table in table_panels(presenter.panels())}


def table_in_use(presenter: Presenter) -> str | None:
    return next((name for name, table in tables(presenter).items() if table.is_in_use), None)
