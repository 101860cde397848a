"""Jinja for those of printkit's own pages that are part of a kit, and so are in its language."""

from jinja2 import Environment

from printkit.core.language import Language
from printkit.core.web_pages import own_pages
from printkit.render.templating import wording


def printed_pages(folder: str, language: Language) -> Environment:
    environment = own_pages(folder)
    environment.filters |= wording.filters(language)
    environment.globals |= {"_": language.say, "language": language}
    return environment
