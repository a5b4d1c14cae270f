"""Pages as HTML, for a browser to show or to print. They need no network."""

from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path

from tutor.classroom.assignments.pages import Page

GENERATOR = '<meta name="generator" content="minimax-tutor">'


class Html(str):
    """Text that is markup already. All other text is escaped as it goes into a tag."""


def tag(name: str, *contents: str, **attributes: str) -> Html:
    """`name` may have a class, as in `p.rules`."""
    name, _, kind = name.partition(".")
    given = {"class": kind, **attributes}
    written = "".join(f' {key}="{escape(value)}"' for key, value in given.items() if value)
    inside = "".join(each if isinstance(each, Html) else escape(each) for each in contents)
    ending = "" if name in ("b", "span", "code") else "\n"
    return Html(f"<{name}{written}>{inside}</{name}>{ending}")


def document(title: str, sections: Iterable[Html], paper: str = "a4") -> str:
    style = Path(__file__).with_name("page.css").read_text("utf-8") + f"@page {{ size: {paper}; }}"
    head = [
        '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n',
        f'<meta name="viewport" content="width=device-width">\n{GENERATOR}\n',
        tag("title", title),
        tag("style", Html(style)),
    ]
    return "".join([*head, *sections, "</html>\n"])


def row(kind: str, left: str, right: str) -> Html:
    """Return a line whose second text stands at the right-hand margin."""
    return tag(f"{kind}.row", tag("span", left), tag("span.marks", right))


def _question(question: Page) -> Iterator[Html]:
    yield row("h2", question["heading"], f"[{question['marks']}]")
    yield from (tag("p", line) for line in question["text"])
    if "svg" in question:
        yield tag("p.rules", question["rules"])
        yield tag("figure", Html(question["svg"]), style=f"width: {question['share']:.0%}")
    elif question["box"]:
        yield tag("div.box", style=f"height: {question['box']}mm")
    for part in question["parts"]:
        yield row("p", f"{part['letter']} {part['wording']}", f"[{part['marks']}]")
        for line in part["lines"]:
            prompt, label = tag("span", line["prompt"]), tag("code", f"{line['label']} =")
            yield tag(
                "p.line", *([prompt] if line["prompt"] else []), label, tag("b", line["answer"])
            )


def section(page: Page) -> Html:
    who = tag(
        "p.who",
        tag("span", "Name: ", tag("b", page["name"])),
        tag("span", "ID: ", tag("b", page["student"])),
    )
    return tag(
        "section",
        tag("p.course", page["course"]),
        row("h1", page["title"], page["marks"]),
        who,
        *(tag("p", line) for line in page["instructions"]),
        *(tag("article", *_question(question)) for question in page["questions"]),
    )
