"""The words by which headers are known, in the most widely used languages."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

from printkit.core.paths import SHARED_LINK

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
LETTER = re.compile(r"[^\W\d_]")
SENTENCE = re.compile(r"\S+(\s\S+){2,}[.?!…]['\"”’]?|.+[。？！]")
NUMBER = re.compile(r"[-+−]?\d[\d.,\s]*")


@lru_cache(maxsize=4096)
def fold(header: str) -> str:
    """A header without case, accents, spaces or signs: 'Qté.' and '@QTE' are both 'qte'."""
    letters = unicodedata.normalize("NFKD", header[:200].casefold()).translate(_PLAIN)
    # A unit stays: 'Amount ($)' is money, and 'Count %' a share.
    return re.sub(r"[^\w%$€£¥]+|_", "", letters)


def _words(text: str) -> tuple[str, ...]:
    return tuple(fold(word) for word in text.split(","))


# These can only mean copies of the card.
QUANTITY = _words(
    """qty, quantity, quantities, qnty, copies, card count, card qty, card quantity, card copies,
    number of copies to print, copies to print, number to print,
    copy count, number of copies, number of cards, no of copies, num copies, num cards, how many,
    # of cards, # of copies, no of cards, nr of cards, nr of copies, print count, print qty,
    base qty, deck qty, total qty, total copies, quantité, qté,
    exemplaires, nombre d'exemplaires, nb exemplaires, nb d'exemplaires,
    nombre de cartes, nombre de copies, Anzahl,
    Stückzahl, Stueckzahl, Kopien, Exemplare, Kartenanzahl, Anzahl Karten, Anzahl Kopien, Anzahl der Karten,
    nb cartes, numero di copie, número de cartas, aantal kaarten, ilość sztuk, liczba sztuk, nb d'ex,
    cantidad, copias, ejemplares,
    número de copias, nº de copias,
    quantità, qtà, copie, quantidade, qtd, qtde, quantitat, aantal, exemplaren, kopieën,
    antal, antall, kopior, kopier, määrä, lukumäärä, kpl, ilość, kopie, liczba kopii, liczba kart,
    ilość kart, počet, množství, množstvo, darabszám, mennyiség, cantitate, količina, adet, kiekis,
    daudzums, kogus, количество, кол-во, кількість, ποσότητα, 枚数, 数量, 數量, 张数, 張數, 份数, 份數,
    수량, 매수, 장수, כמות, עותקים, מספר עותקים, العدد, عدد, الكمية, عدد النسخ, تعداد, จำนวน, jumlah,
    số lượng, मात्रा"""
)
# These usually do, but may be a number that is printed on the card.
LOOSE_QUANTITY = _words("count, amount, Menge, Stück, Stk, hoeveelheid, sztuk, szt, darab, miktar, брой")
# These do only above numbers: Spanish 'nombre' is a name, and French 'nombre' a count.
NUMERIC_QUANTITY = _words("nombre, nb, liczba")
# These are never taken, but are worth suggesting.
QUANTITY_HINTS = _words(
    """duplication, duplicates, repeat, frequency, freq, times, copy, num, number, no, n, pcs, in deck,
    per deck, deck, x, cards, total, occurrences, instances, multiplicity, print"""
)
NAME = _words(
    """name, card name, title, card title, nom, titre, nom de la carte, Kartenname, Titel, nombre, título,
    nome, titolo, naam, namn, navn, nimi, nazwa, tytuł, název, názov, jméno, név, nume, naziv, ime, isim,
    название, имя, назва, όνομα, τίτλος, Bezeichnung, card, carte, Karte, carta, kaart, karta, カード名, 名前,
    名称, 名稱, 卡名, 이름, 카드명, שם, الاسم, اسم, نام, ชื่อ, nama, नाम"""
)
TEXT = _words(
    """text, card text, rules, rule, rules text, rule text, description, effect, effects, effect text,
    ability, abilities, ability text, body, texte, texto, testo, tekst, Beschreibung, Effekt, effet, efecto,
    descripción"""
)
QUESTION = _words("question, questions, problem, prompt, front, recto, Frage, Aufgabe, pregunta, domanda")
# Several cards share one of these.
CATEGORY = _words(
    """type, card type, subtype, category, set, expansion, faction, class, group, colour, color,
    element, tier, level, deck, Typ, Kategorie, Farbe, catégorie, couleur, tipo, categoría"""
)
# Beside a suit, or read by the rules, one of these is a card's rank.
RANK = _words("number, num, no, n, card number")
SUIT = _words("suit, suits, colour, color, Farbe, couleur, palo, seme, naipe, kleur")
# These never name a card.
LABEL = _words(
    """rarity, code, card code, card id, sku, ref, reference, artist, illustrator, author, designer, credit,
    image, art, icon, font, flavor, flavour, flavor text, flavour text, cost, version"""
)
TOTAL = _words(
    """total, totals, sum, grand total, subtotal, total cards, cards total, total count, sous-total, somme,
    totaux, Summe, Gesamt, Gesamtsumme, Insgesamt, Zwischensumme, Ergebnis, Gesamtergebnis, totale, suma,
    soma, totaal, totalt, summa, i alt, yhteensä, razem, łącznie, celkem, összesen, toplam, итого, всего,
    σύνολο, 合計, 合计, 総計, 总计, 總計, 小計, 小计, 합계, סה"כ, المجموع, รวม"""
)
# Above yes and no, these say whether to print the card.
SWITCH = _words(
    """print, printed, ready to print, print ready, ok to print, to print, printable, print this, print it,
    in print run, include, included, include in deck, enabled, in deck, in game, drucken,
    imprimer, imprimir, printen, afdrukken,
    stampa, stampare, drukuj"""
)
# These may say that too, or be the game's own words.
MAYBE_SWITCH = _words("released, published, active, live, use, used, in use, keep, approved, ready, final")
# And these say whether to leave it out.
OFF_SWITCH = _words(
    """do not print, don't print, no print, not printed, not to print, skip printing, exclude, excluded, omit,
    leave out, left out, disabled, nicht drucken, ne pas imprimer, exclure, no imprimir, excluir,
    non stampare"""
)
YES = _words("true, yes, y, x, wahr, ja, vrai, oui, verdadero, si, sim, waar, vero, tak")
NO = _words("false, no, n, falsch, nein, faux, non, falso, não, nee, onwaar, nie")
SUMMARY = _words(
    """stats, statistics, summary, average, avg, mean, share, percent, percentage, %, distribution, breakdown,
    legend, Statistik, Durchschnitt, Anteil, statistiques, moyenne, estadísticas, promedio, statistiche"""
)
STATISTICS = frozenset(
    SUMMARY + TOTAL + _words("max, min, maximum, minimum, median, count, size, sheets, pages")
)
# Below a total, these hold it against the size that the deck should have.
BUDGETING = _words("target, goal, remaining, left, needed, missing, over, under, limit, spare")
_NOTES = re.compile(
    r"""(?:(?:designer|design|dev|developer|playtest|test|internal|private|my|author|art|artist|balance)s?)?
        (?:notes?|comments?|remarks?|feedback)\d*
      | (?:designer|design|dev|developer|playtest|balance|balancing)s?(?:thoughts|ideas|issues|concerns)
      | emails?|invoices?|honorar(?:ium)?
      | paypal|venmo|iban|tele(?:phone|fon)|mail|paid|phone|royalt(?:y|ies)
      | afaire|arevoir|acorriger|zuerledigen|zutun|porhacer|dafare|afazer|tedoen|dozrobienia|attgora
      | appunti|sourceof(?:image|art|picture)|designrationale|designintent|winrate|(?:play)?testers?
      | (?:old|previous|former)(?:text|wording|name|effect|cost|version)|(?:text|wording|effect|name)v\d+
      | designers?intent|questionsfor\w+|\w*(?:name|text|effect)ideas?|created(?:time|by|on|at)|timesplayed
      | discord(?:handle|name)|instagram|twitter
      | (?:art|image|ai|midjourney)prompts?|art(?:status|request|ideas?)|(?:artist|illustrator)contact
      | (?:art|text|layout|rules?)(?:done|final|ready|finished|needed)|needsart|playtested|proofread|proofed
      | inspiredby|inspiration|calc|powerbudget|balance(?:score|check|value)|lastchanged?
      | fixme|tofix|assignedto|assignee|reviewer|lastedited(?:by)?|lastmodified(?:by)?|lastupdated
      | todos?|private?|priv(?:ee?s?|ad[oa]s?|at[io])|intern(?:al|e|o|a)?
      | confidenti[ae]l(?:le)?|vertraulich|changelog|memo|artbrief|artdirection
      | (?:design|designer|test)?(?:notiz|notizen|kommentare?)|anmerkung(?:en)?|bemerkung(?:en)?
      | remarques?|commentaires?|notas|comentarios?|observaciones|observacoes|obs|commenti
      | opmerking(?:en)?|notities
      | uwagi|notatki|komentarze?|poznamk[ay]|megjegyzes|anteckningar|kommentarer|notlar
      | заметки|примечани[ея]|комментари[ий]|メモ|備考|备注|備註|비고|메모""",
    re.VERBOSE,
)
NOT_TO_PRINT = re.compile(r"\b(do not|don.t|not to|never) print|\bnot printed|\bnicht drucken", re.IGNORECASE)
STATUS = _words(
    """status, card status, design status, dev status, state, progress, verdict, decision, keep,
    Stand, statut, état, estado, stato, статус"""
)
_UNRELEASED = _words("unreleased, unpublished, unannounced, embargoed")
# A bare "private" may be a soldier, and so may "(Private)".
HELD_BACK = re.compile(
    rf"(?<![^\W_])(?:{'|'.join(_UNRELEASED)}|not (?:yet )?(?:released|published|announced)"
    r"|not for (?:release|publication)|do not (?:publish|share|release)|unveröffentlicht)(?![^\W_])"
    r"|[(\[](?:(?-i:private|PRIVATE)|confidential|internal)[)\]]",
    re.IGNORECASE,
)
CUT = _UNRELEASED + _words(
    """cut, rejected, removed, dropped, scrapped, deleted, deprecated, obsolete, retired, shelved, archived,
    unused, cancelled, canceled, abandoned, old, gestrichen, verworfen, entfernt, supprimé, supprimée, rejeté,
    rejetée, descartado, descartada, eliminado, eliminada, scartato, scartata"""
)
_PROGRESS = _words(
    """final, done, ok, ready, approved, keep, draft, wip, idea, new, todo, test, testing, tested, playtest,
    review, in progress, backlog, on hold, planned, concept, needs work,
    needs art, released, published, fertig, Entwurf, terminé, brouillon,
    borrador"""
)
# In a card's or a picture's name. A bare "old" or "cut" may well be a word of the name.
WORK_MARK = re.compile(
    rf"(?<![^\W_])wip(?![^\W_])|[(\[](?:{'|'.join(CUT)}|draft|todo)[)\]]|{NOT_TO_PRINT.pattern}"
    rf"|(?:(?=[(\[])|(?<=[(\[])|(?<= - ))(?:{HELD_BACK.pattern})",
    re.IGNORECASE,
)
# These mean copies, unless they number the cards.
DECK_QUANTITY = tuple(
    fold(f"{count} {where}")
    for count in ("number", "no", "num", "qty", "quantity", "count", "copies", "cards")
    for where in ("in deck", "in the deck", "per deck")
)
# A fee may be a figure on the card, but not if it is an artist's, or in real money.
_FEES = _words("fee, fees, commission, tarif, tarifa, compenso")
_PRICES = _words("cost, costs, price, rate, payment")
_PAY = _words("payment, rate, owed")
_ARTISTS = _words("art, artist, artists, artiste, artista, illustrator, illustrateur, ilustrador")
_CURRENCY = re.compile(r"[$€£¥]|\b(USD|EUR|GBP|CAD|AUD|CHF|JPY)\b", re.IGNORECASE)
_OTHER = _words(
    """id, kind, type, pile, edition, text, description, cost, effect, art, image, rarity, flavor, flavour,
    Typ, tipo, texte, texto, testo, tekst, Beschreibung, descripción, Kosten, coût, coste, Bild, imagen,
    opis, question, questions, answer, answers, prompt, prompts, word, words"""
)
# These follow a card's text, and are about it.
ANSWER = _words(
    """answer, answers, solution, response, result, outcome, reward, penalty, hint, clue, source, speaker,
    translation, meaning, back, Antwort, Lösung, réponse, respuesta, risposta, resposta"""
)
_DEADLINES = _words("deadline, due, échéance, date limite, Frist, Abgabe, fecha límite, scadenza, prazo")
_DATE = re.compile(
    r"\d+[/.-]\d+[/.-]\d+|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d"
    r"|\d\.? (?:jan|f[eé][bv]|m[aä][ryi]|a[pvb]r|ju[nli]|a[uog]|se[pt]|o[ckt]t|nov|d[eéi][cz]|ene)",
    re.IGNORECASE,
)
_CONTACTS = _words(
    """contact, contacts, tel, mobile, cell, cellphone, whatsapp, signal, fax, Kontakt, Handy, contacto,
    contato, contatto, portable, móvil, celular, téléphone, teléfono, telefono, telefoon"""
)
_PHONE = re.compile(r"(?<![\w+])\+?\(?\d(?:[ ().-]{0,2}\d){6,14}(?!\d)")
# With a country's code, or grouped as in North America, Britain or France. Other digits may be a card's.
PHONE = re.compile(
    r"(?<![\w+])(?:\+[1-9](?:[ ().-]{0,2}\d){8,14}(?<=\d\d)|(?:\(\d{3}\) ?|\d{3}[.-])\d{3}[.-]\d{4}"
    r"|0\d{2,4} \d{3,4} ?\d{3,4}|0[1-9](?:[ .]\d\d){4})(?![\d-])"
)
# These head a table of what the game costs to make, or of work to do.
PLANNING = _words(
    """budget, budgets, expenses, expense, spending, quotes, production costs, print costs,
    printing costs, art costs, art budget, finances, schedule, timeline, milestones, Ausgaben, dépenses,
    presupuesto, gastos, orçamento"""
)
HEADERS = frozenset(QUANTITY + LOOSE_QUANTITY + NAME + _OTHER)


def answer_in(cell: str) -> str:
    """Return a cell folded, with a tick as yes and a cross or an empty box as no."""
    return (
        "yes"
        if cell[:1] in tuple("✓✔☑✅☒")
        else "no"
        if cell[:1] in tuple("✗✘❌☐")
        else fold(cell.partition("(")[0])
    )


def words_of(text: str) -> set[str]:
    return set(map(fold, re.findall(r"\w+", text)))


def first_clause(cell: str) -> str:
    """Return it folded: 'Cut: too strong' and 'cut in v3' are both 'cut'."""
    return fold(re.split(r"[,;:.(–—]| - | (?:in|for|after|from|since) ", cell[:200], maxsplit=1)[0])


def is_progress(header: str, cells: Iterable[str]) -> bool:
    """Return whether a column says how far the work on each card is. A status may also be Poisoned."""
    states = [first_clause(cell) for cell in cells if cell] if fold(header) in STATUS else []
    return 2 * sum(state in CUT + _PROGRESS for state in states) > len(states) and any(
        state in _PROGRESS or state == "cut" for state in set(states) - {"new", "ready"}
    )


def is_paperwork(header: str, cells: Iterable[str]) -> bool:
    """Return whether a column has links to shared files, or the dates when work is due and not turns."""
    is_deadline = {fold(header), *words_of(header)}.intersection(_DEADLINES)
    fits = [bool(SHARED_LINK.fullmatch(c) or (is_deadline and _DATE.search(c))) for c in cells if c]
    return any(fits) and 2 * sum(fits) >= len(fits)


def is_contacts(header: str, cells: Iterable[str], headers: Iterable[str]) -> bool:
    """Return whether a column says how to reach people. A spy's card may have a Contact of its own."""
    filled = [cell for cell in cells if cell]
    has_artists = any(words_of(other).intersection(_ARTISTS) - {"art"} for other in headers)
    if has_artists and fold(header) == "discord":
        return True
    if words_of(header.replace("_", " ")).intersection(_CONTACTS):
        is_reachable = (
            (_PHONE.search(cell) and not _DATE.fullmatch(cell)) or re.search(r"@\w", cell) for cell in filled
        )
        if any(is_reachable):
            return True
    numbers = sum(bool(PHONE.fullmatch(cell)) for cell in filled)
    return has_artists and fold(header) not in NAME + TEXT + ANSWER and 2 * numbers > len(filled)


def heads_notes(header: str) -> bool:
    """Return whether a column with this header holds the designer's own notes."""
    words = {
        unicodedata.normalize("NFC", word) for word in (fold(header), *words_of(header.replace("_", " ")))
    }
    is_fee = (words.intersection(_FEES) and _CURRENCY.search(header)) or (
        words.intersection(_FEES + _PRICES) and words.intersection(_ARTISTS)
    )
    return bool(is_fee or NOT_TO_PRINT.search(header)) or any(map(_NOTES.fullmatch, words))


def may_be_a_fee(header: str, cell: str, headers: Collection[str]) -> bool:
    """Return whether a cell looks like what an artist is paid. A card may have a fee of its own."""
    if not fold(header).endswith(_FEES + _PAY) or not words_of(header).intersection(_FEES + _PAY):
        return False
    artists = [n for n, other in enumerate(headers) if words_of(other).intersection(_ARTISTS) - {"art"}]
    if _CURRENCY.search(cell) or (fold(header) == "commission" and len(cell) > 1):
        return bool(artists) and any(map(str.isdigit, cell))
    return [*headers].index(header) - 1 in artists and re.match(r"[1-9][\d,]+\b", cell) is not None


@lru_cache(maxsize=16)
def name_column(headers: tuple[str, ...]) -> str | None:
    named = [header for header in headers if fold(header) in NAME]
    return min(named, key=lambda header: NAME.index(fold(header)), default=None)


def is_switch(header: str, cells: Iterable[str]) -> bool:
    """Return whether a column says which rows to print: it has such a header, and answers to match."""
    filled = list(filter(None, cells)) if fold(header) in SWITCH + OFF_SWITCH else []
    answers = list(map(answer_in, filled))
    leaving_out = YES if fold(header) in OFF_SWITCH else NO
    # One row that is marked to stay out is enough, even with a remark after its answer.
    if any(answer_in(re.split(r" ?[,;:(]| [-–—] ", cell)[0]) in leaving_out for cell in filled):
        return True
    return 2 * sum(answer in YES + NO for answer in answers) > len(answers)
