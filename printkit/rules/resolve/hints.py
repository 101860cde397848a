"""Say where a line that has no reading goes wrong."""

from dataclasses import replace

from printkit.rules.syntax.lines import Line, Mistake, Remedy, as_written
from printkit.rules.syntax.parser import classes_by_word, parse, where_it_stops
from printkit.rules.syntax.vocabulary import Vocabulary
from printkit.rules.syntax.words import Word

LARGEST_NUMERAL = 999_999_999


def not_understood(line: Line, part: str, vocabulary: Vocabulary) -> Mistake:
    words = line.words
    if large := next((word for word in words if word.stem.isdigit() and len(word.stem) > 9), None):
        smaller = as_written(tuple(replace(w, text=str(LARGEST_NUMERAL)) if w is large else w for w in words))
        return line.mistake(f"A number may be {LARGEST_NUMERAL:,} at most.", large, Remedy(smaller))
    if parse(words, part, vocabulary):
        # An option's own words have a reading of some sort, so its test is the likelier culprit.
        test = next((each for each in words[1:] if each.stem in ("if", "unless") and line.is_bullet), None)
        return line.mistake("These words are not understood together.", test)
    stop = where_it_stops(words, part, vocabulary)
    # A misspelt word may pass for part of a name, or spoil one, so that the parser stops elsewhere.
    strange = [at for at, word in enumerate(words) if is_strange(word, vocabulary)]
    # An option may start with any word.
    strange = [at for at in strange if at or part != "option"]
    at = min(strange, key=lambda at: abs(at - stop), default=stop)
    if at == len(words):
        end = replace(words[-1], text="", column=words[-1].column + len(words[-1].text))
        return line.mistake("The sentence stops too soon.", end)
    word = next((each for each in words[at:] if each.text), words[at])
    if part == "statement" and at and parse(words[:at], part, vocabulary):
        return line.mistake(f"'{as_written(words[:at])}' is understood, but not what follows.", word)
    return line.mistake(f"'{word.text}' is not understood{'' if strange else ' here'}.", word)


def is_strange(word: Word, vocabulary: Vocabulary) -> bool:
    """Return whether the word is neither one of ours nor one of the game's."""
    is_known = word.stem in classes_by_word() or any(word.stem in name for name in vocabulary.spellings)
    return word.stem[:1].isalpha() and len(word.stem) > 1 and not is_known
