"""A whole page, which runs no script and loads nothing."""

from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from ..formats.files import replacing
from .html import Content, Html, join, tag

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


@dataclass(frozen=True)
class Section:
    heading: str
    content: list[Content]


def write_page(
    path: Path, title: str, lead: Iterable[Content], sections: Iterable[Section], *, overwrite: bool
) -> None:
    numbered = list(enumerate(sections, 1))
    links = [tag("a", section.heading, href=f"#section-{place}") for place, section in numbered]
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("title", title),
        tag("style", Html(files(__package__).joinpath("page.css").read_text("utf-8"))),
    )
    body = tag(
        "body",
        tag("header", tag("h1", title), join(lead), tag("nav", *links)),
        *(
            tag("section", tag("h2", section.heading), *section.content, id=f"section-{place}")
            for place, section in numbered
        ),
    )
    with replacing(path, overwrite=overwrite) as scratch:
        markup = tag("html", head, body, lang="en").markup
        scratch.write_text(f"<!doctype html>\n{markup}\n", "utf-8")
