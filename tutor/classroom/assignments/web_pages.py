"""Pages as HTML, for a browser to show or to print. They need no network."""

from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path

from tutor.classroom.assignments.pages import Page

GENERATOR = '<meta name="generator" content="minimax-tutor">'


class Html(str):
    """Text that is markup already. All other text is escaped as it goes into a tag."""


def tag(name: str, *contents: str, **attributes: str) -> Html:
    """Return an HTML element, with any plain text escaped. `name` may have a class: `p.rules`."""
    name, _, css_class = name.partition(".")
    all_attributes = {"class": css_class, **attributes}
    written = "".join(f' {key}="{escape(value)}"' for key, value in all_attributes.items() if value)
    inside = "".join(piece if isinstance(piece, Html) else escape(piece) for piece in contents)
    ending = "" if name in ("b", "span", "code") else "\n"
    return Html(f"<{name}{written}>{inside}</{name}>{ending}")


def document(title: str, sections: Iterable[Html], paper: str = "a4") -> str:
    """Return a whole web page of these sections, with its style sheet inside it."""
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
    """Yield the HTML of one numbered question, given its printing data."""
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
            contents = [tag("code", f"{line['label']} ="), tag("b", line["answer"])]
            if line["prompt"]:
                contents.insert(0, tag("span", line["prompt"]))
            yield tag("p.line", *contents)


def section(page: Page) -> Html:
    """Return the HTML of one student's sheet, given its printing data."""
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
