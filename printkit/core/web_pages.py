"""Jinja for printkit's own web pages. A game's templates go through render/templating/ instead."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from printkit.core.paths import TEMPLATES


def own_pages(folder: str) -> Environment:
    return Environment(
        loader=FileSystemLoader(TEMPLATES / folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
