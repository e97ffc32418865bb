"""The cases that each preposition takes, and the form that it has before a word."""

import regex

# By the folded preposition. They tell the case of a name that does not show it.
GOVERNED = {
    preposition: cases.split()
    for prepositions, cases in {
        "у от для без из до около возле после кроме вместо против вокруг мимо ради": "gent",
        "из-за насчет": "gent",
        "к ко по благодаря вопреки согласно навстречу": "datv",
        "про через сквозь": "accs",
        "над перед между": "ablt",
        "о об обо при": "loct",
        "в во на": "accs loct",
        "за под": "accs ablt",
        "с со": "gent ablt",
    }.items()
    for preposition in prepositions.split()
}
# Which of these is right depends on the noun: «в ущелье», but «на перевале».
PLACING = ("в", "во", "на", "из", "с", "со")
# A preposition, or a noun, after which a name is a place's.
BEFORE_A_PLACE = regex.compile(r"во?|(город|гор|рек|деревн|остров|провинци|уезд|озер)[а-я]{0,2}")
# A preposition's longer form, and the beginnings of words that call for it.
_LONGER = {
    "о": ("об", "[аиоуэы]"),
    "с": ("со", "[сзшж][^аеёиоуыэюяьъ]|щ|ль[вд]"),
    "в": ("во", "[вф][^аеёиоуыэюяьъ]|ль[вд]"),
    "к": ("ко", "ль[вд]"),
}


def before_word(preposition: str, word: str) -> str | None:
    """«о Янлосе» but «об Ианлосе». None for a word that has one form only."""
    for short, (long, start) in _LONGER.items():
        if preposition in (short, long):
            return long if regex.match(start, word.lower()) else short
    return None
