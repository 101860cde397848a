"""The verbs with which a move's name may begin."""

_KNOWN = """
accept accuse act activate add advance aim allow answer arm ask attack auction bake bank bargain battle beat
bet bid bless block bluff boost borrow break brew bribe bring build burn bury buy call camp cancel capture
carry cash cast catch challenge change charge chase check choose claim clean clear climb close collect command
complete conquer continue cook copy count counter cover craft cross curse cut cycle dare deal declare defend
deliver deploy destroy dig discard dive do dodge donate double doubt draft draw drink drive drop earn eat end
enter equip escape exchange exhaust exile expand explore farm feed fetch fight fill find finish fire fish flee
flip fly fold follow forage forge gain gamble gather get give go grab grow guard guess harvest heal help hide
hire hit hold hunt invest join jump keep kill knock launch lay lead learn leave let lie load lock look loot
lose make march mark match meditate meld mend mill mine move mulligan name offer open pass patrol pay peek
pick place plan plant play plunder pray prepare press produce promote protect pull push put quit raid raise
rally read recall recover recruit redraw refill refresh refuse reload remove repair replace reroll rescue
research reserve reshuffle resign rest retire retreat return reveal reverse ride risk rob roll run sacrifice
sail salvage save say scavenge score scout scrap scry search sell send serve set settle share shoot shop show
showcase shuffle sigh skip sleep smuggle snag snap snatch sneak spend split spot spy stand start stash stay
steal stick stir stop store strike study suffer summon surrender swap swim switch take tap tax throw trade
train trash travel try turn twist unlock untap upgrade use visit vote wager wait wake walk wander watch win
wish withdraw work yield
"""
VERBS = frozenset(_KNOWN.split())
# A move that is only one of these lets play go on, and does nothing itself.
IDLE = frozenset(["allow", "continue", "decline", "done", "end"])
# These say that a card is singled out, and not what becomes of it.
CHOOSING = frozenset(["call", "choose", "guess", "name", "reveal", "select", "show", "target"])
# These say nothing without the place that a card goes to.
CARRYING = frozenset(["add", "give", "move", "place", "put", "return", "send", "steal", "take"])
DRAWING = frozenset(["draw", "flip", "pick", "take"])


def does(verb: str) -> str:
    """'buy' gives 'buys', and 'turn up' gives 'turns up'."""
    word, space, rest = verb.partition(" ")
    if word in ("be", "have"):
        word = "is" if word == "be" else "has"
    elif word.endswith(("s", "sh", "ch", "x", "z", "go", "do", "to")):
        word += "es"
    elif word.endswith("y") and word[-2:-1] not in "aeiou":
        word = word[:-1] + "ies"
    else:
        word += "s"
    return word + space + rest
