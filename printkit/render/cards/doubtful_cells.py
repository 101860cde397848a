"""Cells that a deck's faces leave out, or print, against what their designer is likely to mean."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from printkit.core.cells import is_private
from printkit.core.findings import Finding, listing, shortened
from printkit.core.grouping import grouped
from printkit.core.model import Card, Game, Piece
from printkit.core.paths import LOCAL_PATH, PICTURE_SUFFIXES, SHARED_LINK
from printkit.load.spreadsheets.header_words import CATEGORY, HEADERS, LETTER, PHONE, TEXT, fold, may_be_a_fee
from printkit.render.cards.sides import design_for
from printkit.render.context import own_template
from printkit.render.plain_card import back_column, sheet_of

# A bare TODO is Spanish.
TO_DO = re.compile(
    r"(?:[\[(] ?(?:TODO\b|(?i:to ?do ?:))|\bTODO ?:|\bFIXME\b|\bTBD\b|\b(?i:lorem ipsum)"
    r"|(?:[\[(]|// ?)(?i:note to (?:my)?self|(?:dev|playtest|internal|private) note|placeholder ?[\])]|wip\b"
    r"|too (?:strong|weak|cheap|good) ?\?|(?:nerf|buff|rebalance|reword|fix)(?: this)?(?: later|\?))"
    r"|[\[(]NOTE\b|<!--|(?:[\[(]|// ?)(?i:(?:note: ?)?(?:was|used to be) \d+ ?(?:[\])?,;]|[-–—] |$)"
    r"|(?:nerfed|buffed)\b|(?:after|since|from) playtest"
    r"|too (?:strong|weak|cheap|good|expensive)\b|needs? (?:art|work|testing|playtesting|rewording)\b)"
    # A remark to a co-author. "[Action: draw a card]" and "[Hint: who wrote it?]" are for players.
    r"|\[(?!(?i:hint|clue|q|question|riddle|bonus|example|tip|prompt|ask|say)\b)[A-Z]\w+(?: [A-Z]\w*)?: "
    r"(?=[^\[\]]*(?:\?|\b(?i:I think|we (?:should|need)|not sure|check with)\b|\bask [A-Z][a-z]))"
    r"|\[(?:@[^\W\d]{2}|(?:[Aa]sk|[Cc]heck with) [A-Z][a-z]+(?:\]| about| if))"
    r"|(?<=[.!] )// ?\w|[\[(](?:DEV|DESIGN|BALANCE|PLAYTEST|IDEA|FIX|CHECK) ?:"
    r"|[\[(](?i:note:)(?=[^\[\]()]*(?:\?|\b(?i:too (?:strong|weak|cheap|good)|broken)\b))"
    r"|\b(?i:note to (?:my)?self ?[:,–—-])|\bNOTE TO SELF\b|\b(?i:(?:design(?:er.?s?)?|dev|playtest) note:)"
    r"|\[(?i:insert \w.{0,20} here\])).{0,30}"
)
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[a-zA-Z]{2,}")


def doubtful_cells(game: Game, pieces: Sequence[Piece]) -> Iterator[Finding]:
    yield from _unfinished(game, pieces)
    yield from _private_looking(game, pieces, "local-path", "a place on your computer", _local_path)
    yield from _private_looking(game, pieces, "artist-fee", "an artist's fee", _fee)
    yield from _private_looking(game, pieces, "email-address", "an e-mail address", partial(_email, game))
    yield from _private_looking(game, pieces, "phone-number", "a phone number", partial(_phone, game))
    yield from _private_looking(game, pieces, "shared-link", "a link to a shared file", _shared_link)
    yield from plain_columns(game, pieces)
    yield from _sides_as_rows(game, pieces)
    if not game.accepts("other-header"):
        yield from _under_other_headers(pieces)
    plain = [p.card for p in pieces if design_for(p.card, game.look).back == own_template("plain/back.html")]
    if header := back_column(plain):
        message = f"'{header}' is printed on the backs. To have it on the fronts, give it another header."
        yield Finding("note", "back-column", message, sheet_of(plain[0]))


def _sides_as_rows(game: Game, pieces: Sequence[Piece]) -> Iterator[Finding]:
    cards = [p.card for p in pieces if design_for(p.card, game.look).front == own_template("plain/card.html")]
    for header in cards[0].fields if cards else ():
        sides = [fold(card.fields[header]) for card in cards]
        if {*sides} - {""} == {"front", "back"} and fold(header) in ("side", "face", "cardside", "frontback"):
            message = (
                f"Each row is a card, so those with 'Back' under '{header}' are printed as fronts. "
                'For two-sided cards, move their words to a column "Back text" in the row of the front.'
            )
            yield Finding("warning", "back-column", message, cards[sides.index("back")].where)


def plain_columns(game: Game, pieces: Sequence[Piece], is_published: bool = False) -> list[Finding]:
    """Nobody chose what the plain card prints, and no list of words knows every header of a note."""
    plain = own_template("plain/card.html")
    cards = [piece.card for piece in pieces if design_for(piece.card, game.look).front == plain]
    filled = {
        h for card in cards for h, cell in card.printed_cells().items() if cell and not is_private(cell)
    }
    headers = [h for card in cards[:1] for h in card.fields if h in filled - {game.quantity_column}]
    if len(headers) < 2 or not (is_published or {*map(fold, headers)} - HEADERS - {*TEXT, *CATEGORY}):
        return []
    named = listing([f"'{header}'" for header in headers], len(headers))
    message = f'The cards show all of {named}. To keep one to yourself, add "(private)" to its header.'
    return [Finding("note", "published-columns", message, sheet_of(cards[0]))]


def _unfinished(game: Game, pieces: Sequence[Piece]) -> Iterator[Finding]:
    found = {
        piece.card.id: (piece.card, _as_in_its_cell(mark[0], piece.card))
        for piece in pieces
        if (mark := TO_DO.search(piece.text))
        and not (game.accepts("unfinished-text") or game.accepts("unfinished-text", piece.card.id))
    }
    if found:
        first, _ = next(iter(found.values()))
        named = listing([f"'{card.label}' ('{shortened(mark, 30)}')" for card, mark in found.values()])
        message = (
            f'A reminder seems to be printed on {named}. Move it to a column "Notes". '
            f'If it is meant, add accept = ["unfinished-text {first.id}"] to a game file.'
        )
        yield Finding("warning", "unfinished-text", message, first.where, cards=tuple(found))


def _as_in_its_cell(mark: str, card: Card) -> str:
    """On the face, the words of the next box follow a reminder."""
    typed = (TO_DO.search(" ".join(cell.split())) for cell in (*card.printed.values(), *card.fields.values()))
    return next((found[0] for found in typed if found and mark.startswith(found[0])), mark)


def _private_looking(
    game: Game, pieces: Sequence[Piece], code: str, what: str, part_of: Callable[[Card, str], str]
) -> Iterator[Finding]:
    """`part_of` gives the part of a card's cell that should perhaps not be printed, or blank."""
    found = [
        (header, piece.card, part)
        for piece in (() if game.accepts(code) else pieces)
        for header in piece.columns_read
        if (part := part_of(piece.card, header))
        # A line may break anywhere in a path.
        and "".join(part.casefold().split()) in "".join(piece.text.casefold().split())
    ]
    for header, own in grouped(found, lambda each: each[0]).items():
        _, first, part = own[0]
        remedy = (
            "Put the picture beside the card list, and write only its name in the cell."
            if first.fields[header].lower().endswith(PICTURE_SUFFIXES)
            else "Change the cell, or add (private) to the header and leave the column out of any template."
        )
        message = (
            f"'{header}' seems to hold {what}, and is printed on '{first.label}' ('{shortened(part, 40)}'). "
            f'{remedy} If it is meant, add accept = ["{code}"] to a game file.'
        )
        yield Finding("warning", code, message, first.where, cards=tuple({card.id: 0 for _, card, _ in own}))


def _local_path(card: Card, header: str) -> str:
    cell = card.fields.get(header, "")
    found = LOCAL_PATH.search(cell) if "/" in cell or "\\" in cell else None
    return found[0] if found else ""


def _shared_link(card: Card, header: str) -> str:
    cell = card.fields.get(header, "")
    found = SHARED_LINK.search(cell) if "/" in cell else None
    return found[0] if found else ""


def _email(game: Game, card: Card, header: str) -> str:
    cell = card.fields.get(header, "")
    found = _EMAIL.search(cell) if "@" in cell and not cell.lower().endswith(PICTURE_SUFFIXES) else None
    return found[0] if found and found[0] not in game.look.contact else ""


def _phone(game: Game, card: Card, header: str) -> str:
    found = PHONE.search(card.fields.get(header, ""))
    return found[0] if found and found[0] not in game.look.contact else ""


def _fee(card: Card, header: str) -> str:
    cell = card.fields.get(header, "")
    return cell if cell and may_be_a_fee(header, cell, card.fields) else ""


def _under_other_headers(pieces: Sequence[Piece]) -> Iterator[Finding]:
    """A template asks for one sheet's "Text", and another sheet calls that "Description"."""
    sheets = grouped(pieces, lambda piece: sheet_of(piece.card))
    if len(sheets) < 2:
        return
    filled = {sheet: _worded([piece.card for piece in own]) for sheet, own in sheets.items()}
    for sheet, own in sheets.items():
        read = {header for piece in own for header in piece.columns_read}
        blank = {header for header in read if not any(piece.card.fields[header] for piece in own)}
        pairs = (
            (asked, unread)
            for theirs in filled.values()
            for place, unread in enumerate(header for header in filled[sheet] if header not in theirs)
            for asked in theirs
            if asked in blank and unread not in read
            # Each sheet's first column names its cards, whatever its header.
            if (asked == theirs[0] and not place) or {fold(asked), fold(unread)} <= set(TEXT)
        )
        for asked, unread in dict.fromkeys(pairs):
            message = (
                f"The template asks for '{asked}', which is blank here, and leaves out '{unread}'. If they "
                'are one column, head them alike. If not, add accept = ["other-header"] to a game file.'
            )
            yield Finding("warning", "other-header", message, sheet, cards=tuple({p.card.id: 0 for p in own}))


def _worded(cards: Sequence[Card]) -> list[str]:
    """Return the headers with words under them that could be printed."""
    cells = [card.printed_cells() for card in cards]
    return [
        header
        for header in cards[0].fields
        if header.casefold() not in ("id", "kind", "pile", "edition")
        and any(LETTER.search(own.get(header, "")) for own in cells)
    ]
