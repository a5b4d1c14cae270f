"""The layout of a command's --help: its own options first, then the shared ones in sections."""

from collections.abc import Collection, Sequence
from typing import Any

import click

# A command with no more shared options than this describes them all, and needs no --help-all.
_MAX_DESCRIBED_OPTIONS = 10


class SharedOption(click.Option):
    """An option that many commands take, which the help lists under the heading `section`."""

    def __init__(self, *args: Any, section: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.section = section


class SectionedCommand(click.Command):
    """A command whose help describes its own options, and then names the shared ones by section.

    The sections in `described_sections` are described in full too. --help-all describes them all.
    """

    def __init__(self, *args: Any, described_sections: Collection[str] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._sections: dict[str, list[click.Parameter]] = {}
        for param in self.params:
            if isinstance(param, SharedOption):
                self._sections.setdefault(param.section, []).append(param)
        self._abridged_sections: set[str] = set()
        if sum(map(len, self._sections.values())) > _MAX_DESCRIBED_OPTIONS:
            self._abridged_sections = self._sections.keys() - described_sections
            self.params.append(_help_all_option())

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Write the command's own options, and then each section of shared options."""
        own_options = [
            param for param in self.get_params(ctx) if not isinstance(param, SharedOption)
        ]
        with formatter.section("Options"):
            formatter.write_dl(_help_rows(own_options, ctx))
        for heading, options in self._sections.items():
            rows = _help_rows(options, ctx)
            with formatter.section(heading):
                if heading in self._abridged_sections and not ctx.meta.get("help_all"):
                    _write_flags([flag for flag, _ in rows], formatter)
                else:
                    formatter.write_dl(rows)


def _help_all_option() -> click.Option:
    """Return the flag --help-all, which prints the help with every option described, and exits."""

    def show_full_help(ctx: click.Context, _param: click.Parameter, is_given: bool) -> None:
        if is_given and not ctx.resilient_parsing:
            ctx.meta["help_all"] = True
            click.echo(ctx.get_help(), color=ctx.color)
            ctx.exit()

    return click.Option(
        ["--help-all"],
        is_flag=True,
        is_eager=True,
        expose_value=False,
        callback=show_full_help,
        help="Describe every option below too, and exit.",
    )


def _help_rows(params: Sequence[click.Parameter], ctx: click.Context) -> list[tuple[str, str]]:
    """Return the flag and the description of each option. Arguments are left out."""
    rows = (param.get_help_record(ctx) for param in params if isinstance(param, click.Option))
    return [row for row in rows if row is not None]


def _write_flags(flags: Sequence[str], formatter: click.HelpFormatter) -> None:
    """Write flags side by side, breaking lines only between one flag and the next."""
    indent = " " * formatter.current_indent
    lines = [indent + flags[0]]
    for flag in flags[1:]:
        longer_line = f"{lines[-1]}   {flag}"
        if len(longer_line) <= formatter.width:
            lines[-1] = longer_line
        else:
            lines.append(indent + flag)
    formatter.write("".join(f"{line}\n" for line in lines))
