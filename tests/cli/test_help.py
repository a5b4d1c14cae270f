"""A command's help puts its own options first, groups the rest, and leaves none out."""

import re

import click
import pytest

from tests.support.terminal import run
from tutor.cli.group import cli
from tutor.cli.help import SectionedCommand, SharedOption
from tutor.cli.options import rule_options
from tutor.core import catalogue

CONTEXT = click.Context(cli)
COMMANDS = cli.list_commands(CONTEXT)


def help_sections(*arguments):
    """Return the text under each heading of a command's help."""
    status, output, errors = run(*arguments)
    assert (status, errors) == (0, "")
    return dict(re.findall(r"^(\S.*):\n((?:  .*\n)+)", output, re.M))


def without_spaces(text):
    return "".join(text.split())


@pytest.mark.parametrize("name", COMMANDS)
def test_help_is_short_and_names_every_flag(name):
    output = run(name, "--help")[1]
    options = [p for p in cli.get_command(CONTEXT, name).params if isinstance(p, click.Option)]
    flags = {flag for option in options for flag in (*option.opts, *option.secondary_opts)}
    assert flags <= set(re.findall(r"--?[\w-]+", output))
    if name != "check":  # which has many options of its own
        assert len(output.splitlines()) <= 60


def test_a_commands_own_options_come_first():
    sections = help_sections("present", "--help")
    assert next(iter(sections)) == "Options"
    assert sections["Options"].split()[0] == "--predict"
    assert "--iterations" not in sections["Options"]
    assert "--prune" in sections["Conventions"]
    assert "--position" in sections["Games"]


def test_an_algorithms_options_are_under_its_title():
    algorithm = catalogue.algorithm("mcts")
    section = help_sections("export", "--help")[algorithm.title]
    assert re.findall(r"--([\w-]+)", section) == [option.flag_name for option in algorithm.options]


@pytest.mark.parametrize("name", ["present", "export", "worksheets"])
def test_help_all_describes_every_option_even_without_the_required_ones(name):
    described = without_spaces("".join(help_sections(name, "--help-all").values()))
    for param in cli.get_command(CONTEXT, name).params:
        if isinstance(param, click.Option):
            assert without_spaces(param.help or "") in described


def test_a_command_describes_the_section_that_it_is_about():
    assert "Moves to play first" in help_sections("play", "--help")["Games"]
    assert "Moves to play first" not in help_sections("export", "--help")["Games"]


def test_a_few_shared_options_are_all_described():
    command = click.command("few", cls=SectionedCommand)(rule_options(lambda **options: None))
    output = command.get_help(click.Context(command))
    assert "--help-all" not in output
    for param in command.params:
        assert isinstance(param, SharedOption)
        assert without_spaces(param.help) in without_spaces(output)


def test_the_list_of_commands_is_not_cut_short():
    lines = help_sections("--help")["Commands"].splitlines()
    assert [line.split()[0] for line in lines] == COMMANDS
    assert not any(line.endswith("...") for line in lines)
