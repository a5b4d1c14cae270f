"""`check`"""

import sys
from typing import Any

import click

from tutor.cli.options import (
    ascii_option,
    json_option,
    rule_options,
)
from tutor.cli.output import emit, emit_json, say
from tutor.drawing.glyphs import ASCII, UNICODE
from tutor.system.environment import can_show_unicode
from tutor.system.errors import TutorError


@click.command()
@click.argument("file", required=False)
@click.option("--template", is_flag=True, help="Print a starter file.")
@json_option
@ascii_option
@rule_options
def check(file: str | None, template: bool, as_json: bool, is_ascii: bool, **options: Any) -> None:
    """Test your own minimax or alphabeta. It runs FILE: this is no sandbox."""
    from tutor.codecheck import check as checking
    from tutor.codecheck.wording import finding_lines, findings_data

    if template:
        emit(checking.TEMPLATE)
        return
    if file is None:
        raise TutorError("Name a Python file. `minimax-tutor check --template` prints one.")
    findings = checking.check(file, options)
    if as_json:
        emit_json(findings_data(findings))
    else:
        findings.sort(key=lambda each: each.fault is not None)  # a fault stays in sight
        glyphs = ASCII if is_ascii or not can_show_unicode() else UNICODE
        say(
            "\n\n".join("\n".join(finding_lines(each, file, glyphs)) for each in findings), is_ascii
        )
    if any(finding.fault for finding in findings):
        sys.exit(1)
