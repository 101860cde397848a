"""Say what is wrong with a line that has no reading, and offer the nearest right words."""

from dataclasses import replace
from difflib import SequenceMatcher

from printkit.core.findings import listing
from printkit.rules.syntax.lines import Line, Mistake, as_written
from printkit.rules.syntax.parser import Stop, classes_by_word, parse, where_it_stops
from printkit.rules.syntax.vocabulary import Vocabulary
from printkit.rules.syntax.words import Word, stems

NEAR = 0.6
MOST_TRIES = 6
_SORTS = {
    "PILE": "a pile",
    "OWN_PILE": "a pile",
    "LISTED_PILE": "a pile of the card list",
    "NOUN": "a kind of card",
    "COLUMN": "a column of the card list",
    "NUMERAL": "a number",
    "SETTING": "a setting",
    "RULE": "the name of a rule",
    "QUOTED": "words in quotation marks",
}
_USEFUL = "draw discard move deal shuffle choose score if card to from is hold has your you player one turn"


def not_understood(line: Line, part: str, vocabulary: Vocabulary) -> Mistake:
    words = line.words
    stop = where_it_stops(words, part, vocabulary)
    # A misspelt word may pass for part of a name, or spoil one, so that the parser stops elsewhere.
    strange = [at for at, word in enumerate(words) if at != stop.at and not _is_known(word, vocabulary)]
    for at in [stop.at] * (stop.at < len(words)) + sorted(strange, key=lambda at: abs(at - stop.at))[:3]:
        if mended := _mended(words, at, part, vocabulary):
            return line.mistake(f"'{words[at].text}' is not understood. Did you mean '{mended}'?", words[at])
    wanted = _wanted(stop, vocabulary)
    if stop.at == len(words):
        end = replace(words[-1], text="", column=words[-1].column + len(words[-1].text))
        if not wanted or parse(words, part, vocabulary):
            return line.mistake("These words are not understood together. Split the sentence, or reword it.")
        return line.mistake(f"The sentence stops too soon. Go on with {wanted}.", end)
    word = next((each for each in words[stop.at :] if each.text), words[stop.at])
    if not wanted or (part == "statement" and stop.at and parse(words[: stop.at], part, vocabulary)):
        understood = f"'{as_written(words[: stop.at])}' is understood, but not what follows."
        return line.mistake(f"{understood} Reword the rest, or make it a sentence of its own.", word)
    lead = f"After '{as_written(words[: stop.at])}' comes" if stop.at else "A line here starts with"
    return line.mistake(f"'{word.text}' is not understood here. {lead} {wanted}.", word)


def _is_known(word: Word, vocabulary: Vocabulary) -> bool:
    in_names = any(word.stem in name for name in vocabulary.spellings)
    return in_names or word.stem in classes_by_word() or not word.stem[:1].isalpha()


def _mended(words: tuple[Word, ...], at: int, part: str, vocabulary: Vocabulary) -> str:
    """The line with one word or name respelt, if that can be read."""
    known = {(word,): word for word in classes_by_word() if word.isalpha() and word.islower()}
    scored = []
    for name, spelling in (known | vocabulary.spellings).items():
        for start in range(max(0, at - len(name) + 1), min(at, len(words) - len(name)) + 1):
            typed = words[start : start + len(name)]
            if sum(word.stem != each for word, each in zip(typed, name, strict=True)) == 1:
                wrong, right = words[at].stem, name[at - start]
                swapped = 0.2 * (sorted(wrong) == sorted(right))
                if (
                    wrong != right
                    and (ratio := SequenceMatcher(None, wrong, right).ratio() + swapped) >= NEAR
                ):
                    scored.append((-ratio, -len(name), spelling, start))
    for _, length, spelling, start in sorted(scored)[:MOST_TRIES]:
        respelt = [replace(words[start], text="", stem=each) for each in stems(spelling)]
        if not respelt:
            continue
        plural = "s" * (words[at].text.endswith("s") and spelling in known.values() and spelling[-1] != "s")
        respelt = [replace(respelt[0], text=spelling + plural)] + [
            replace(each, after_the=False, after_comma=False) for each in respelt[1:]
        ]
        mended = (*words[:start], *respelt, *words[start - length :])
        if parse(mended, part, vocabulary):
            return as_written(mended)
    return ""


def _wanted(stop: Stop, vocabulary: Vocabulary) -> str:
    classes = {each.split(":")[0] for name in stop.expected for each in name.split("|")}
    first = sorted({name.split("|")[0] for name in stop.expected if name[0].islower()})
    useful = [word for word in _USEFUL.split() if word in classes]
    if "NUMERAL" in classes and "draw" not in classes:
        # A number can start with too many words to list.
        return "a number or a setting" + ", or a card or a pile" * ("PILE" in classes)
    offers = [f"'{word}'" for word in (useful[:7] if len(first) > 8 and useful else first[:8])]
    named: dict[str, list[str]] = {}
    for sort, words in _SORTS.items():
        examples = vocabulary.spelt(sort.lower())
        if sort in classes and (examples or sort in ("NUMERAL", "QUOTED")):
            named.setdefault(words, []).extend(each for each in examples if not each.endswith(" pile"))
    sorts = [
        f"{words} ({listing(names, 6, 'or')})" if names and len(named) < 3 else words
        for words, names in named.items()
    ]
    return listing(offers + sorts + ["a name"] * ("WORD" in classes), most=14, last="or")
