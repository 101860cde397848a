"""The rulebook's text, as the guide holds it."""

from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element

from markupsafe import Markup

from printkit.core.model import slug
from printkit.render.guide.sanitiser import Sanitiser, parse, take_out, text_of, with_class
from printkit.render.guide.unprinted import hidden_elements
from printkit.render.templating.markup import split_styles


class RulesSection(NamedTuple):
    """`chapters` gives each heading by its id, and `questions` is one of those ids, or blank."""

    html: Markup
    tagline: str
    chapters: dict[str, str]
    questions: str


def adapt_rules(html: str, title: str, styles: Iterable[str], sanitiser: Sanitiser) -> RulesSection:
    """`styles` holds the text of the rulebook's style sheets."""
    book = parse(html)
    take_out(book, hidden_elements(book, [*styles, Markup(split_styles(html)[0]).striptags()]))
    covers = list(with_class(book, "cover"))
    lines = [line for cover in covers for line in with_class(cover, "tagline")]
    lines += (line for cover in with_class(book, "cover-page") for line in cover.findall("p"))
    tagline = next(filter(None, map(text_of, lines)), "")
    # The page has its own title.
    titles = [heading for heading in book.iter("h1") if text_of(heading).casefold() == title.casefold()]
    take_out(book, [*covers, *with_class(book, "print-only"), *titles])
    for heading in book.iter("h1"):
        heading.tag = "h2"
    chapters = _name_chapters(book)
    questions = (
        heading.attrib["id"] for part in with_class(book, "questions") for heading in part.iter("h2")
    )
    return RulesSection(sanitiser.contents(book), tagline, chapters, next(questions, ""))


def _name_chapters(book: Element) -> dict[str, str]:
    chapters = {}
    for number, heading in enumerate(book.iter("h2"), 1):
        words = text_of(heading)
        chapters[heading.attrib.setdefault("id", f"rules-{number}-{slug(words, 'part')}")] = words
    return chapters
