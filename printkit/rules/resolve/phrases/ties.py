"""Sentences that say what happens when several players have the most."""

from printkit.rules.syntax.grammar import phrase, same

_TIE = "( on|in [case|event of] [a] tie | if [there is a] tie [for most|fewest] | "
_TIE += "if [( player|several | 2 or more [player] ) is] tied | tie )"
phrase(
    "ties",
    f"{_TIE} ( nobody | no one | no player | nothing ) [WORD [WORD [WORD]]]",
    "tie ( go to nobody | do not count )",
    "you lose tie",
)(lambda _s: "nobody")
phrase(
    "ties",
    f"{_TIE} ( they all|each|both | all|each|every [tied] player | all|each|both [of them] ) do|count [so]",
    "tie count [too]",
)(lambda _s: "all")
phrase("ties", "you win tie")(lambda _s: "yours")
phrase(
    "ties",
    f"{_TIE} you choose|decide|pick [one [of them] | where which [one] [of them | of tied player] [do]]",
    f"{_TIE} you choose|decide|pick among|between ( them | tied player )",
    "you break tie",
)(lambda _s: "you")
same("tie_case", f"{_TIE} <statement>")
