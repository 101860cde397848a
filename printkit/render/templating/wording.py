"""Filters that keep a sentence right whatever number a setting has."""

from collections.abc import Callable, Iterable

from printkit.core.language import Language


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def without(items: Iterable[str], taken: Iterable[str]) -> list[str]:
    """Each of `taken` removes one item, so a hand with two of a kind keeps the other."""
    left = list(items)
    for item in taken:
        if item in left:
            left.remove(item)
    return left


def filters(language: Language) -> dict[str, Callable[..., object]]:
    def plural(number: float | str, singular: str, many: str = "", *others: str) -> str:
        """With the singular alone, the plural is the catalogue's, or else English."""
        # Half a point is not "1 point".
        number = 2 if isinstance(number, float) and not number.is_integer() else number
        if many:
            return language.plural(int(number), (singular, many, *others))
        if f"{{n}} {singular}" in language.phrases:
            return language.count(int(number), f"{{n}} {singular}", "", n="").strip()
        return language.plural(int(number), (singular, f"{singular}s"))

    return {
        "without": without,
        "words": lambda number: (
            number
            if isinstance(number, float) and not number.is_integer()
            else language.number_word(int(number))
        ),
        "plural": plural,
        "of": lambda number, *forms, **named: f"{number} {plural(number, *forms, **named)}",
        "a": with_article,
        "listing": language.listing,
    }
