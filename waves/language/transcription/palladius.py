"""Chinese names in Russian letters: 单雄信 is Шань Сюнсинь."""

import os
from collections.abc import Collection, Mapping
from functools import cache, lru_cache

import regex

from config.words.people import listed, table
from waves.language.russian.dictionary import is_name, is_nominative
from waves.language.transcription.tables import CAPITALISED, pairs

_INITIALS = pairs(
    "b:б p:п m:м f:ф d:д t:т n:н l:л g:г k:к h:х j:цз q:ц x:с zh:чж ch:ч sh:ш r:ж z:цз c:ц s:с"
)
_FINALS = pairs(
    "a:а ai:ай an:ань ang:ан ao:ао e:э ei:эй en:энь eng:эн er:эр i:и ia:я ian:янь iang:ян iao:яо "
    "ie:е in:инь ing:ин iong:юн iu:ю o:о ong:ун ou:оу u:у ua:уа uai:уай uan:уань uang:уан ui:уй "
    "un:унь uo:о v:юй van:юань ve:юэ vn:юнь"
)
_WHOLE = pairs(
    "zi:цзы ci:цы si:сы hui:хуэй ya:я yan:янь yang:ян yao:яо ye:е yi:и yin:инь ying:ин yo:ё "
    "yong:юн you:ю yu:юй yuan:юань yue:юэ yun:юнь wa:ва wai:вай wan:вань wang:ван wei:вэй "
    "wen:вэнь weng:вэн wo:во wu:у"
)
_PINYIN = regex.compile(r"([zcs]h|[bpmfdtnlgkhjqxrzcs]|)(.*)")
# Pinyin as a reader of English says it, where that differs from the system.
_ENGLISH_INITIALS = pairs("zh:ж,дж j:дж q:к,кв x:кс r:р z:з")
_ENGLISH_FINALS = pairs(
    "an:ан ang:анг ei:ей en:ен,эн eng:енг,энг ia:иа ian:иан,ян,ьян iang:ианг,янг iao:иао ie:ие "
    "in:ин ing:инг iong:ионг iu:иу,ью ong:онг uan:уан uang:уанг ui:уи un:ун uo:уо v:у,ю "
    "van:уан,юан ve:уэ,уе vn:ун,юн"
)
_ENGLISH_WHOLE = pairs(
    "yan:ян yang:янг yin:ин ying:инг yong:йонг,ёнг,юнг yuan:юан yun:юн wan:ван wang:ванг,вонг "
    "wei:вей wen:вен,вэн"
)
_LONGEST_SYLLABLE = 7
_BEFORE_A_VOWEL = regex.compile(r"(?<=н) (?=[аеёиоуэюя])")
_JOINTS = str.maketrans("", "", "ъ- ")

_CHINESE_WORD = regex.compile(
    r"(?:(?:цз|чж|дж|дз|[бвгдж-нпр-тф-ш])?[аеёиоуыэюя]+(?:н[ьъг]?|[йр])?+){1,3}+[мв]?"
)
_HAN = regex.compile(r"\p{Han}+")
_HAN_NAME = regex.compile(r"\p{Han}{1,4}")


def split_surname(name: str) -> tuple[str, str]:
    """A Chinese name's surname, which is empty if it has no known one, and the rest."""
    surnames = listed("zh", "surnames")
    size = 2 if name[:2] in surnames else int(name[:1] in surnames)
    return name[:size], name[size:]


def palladius_syllables(word: str) -> list[str] | None:
    """The syllables of a word, if the Palladius system could have written it."""
    return _split(word.lower().translate(_JOINTS), _syllables())


def pinyin_syllables(word: str) -> list[str] | None:
    """The same for pinyin."""
    return _split("".join(filter(str.isalpha, word.lower())).replace("ü", "v"), _pinyin(), 4)


def may_be_a_surname(word: str) -> bool:
    """Whether it is one syllable, or one of the few surnames that have two."""
    return word.lower() in _syllables() or word.title() in _long_surnames()


@cache
def _long_surnames() -> frozenset[str | None]:
    return frozenset(spelt(name) for name in listed("zh", "surnames") if len(name) > 1)


def sounds_chinese(word: str) -> bool:
    """Whether it could be up to three syllables, however carelessly spelt, and an ending."""
    return _CHINESE_WORD.fullmatch(word.lower(), concurrent=False) is not None


def spelt(name: str) -> str | None:
    """A person's name of up to four characters."""
    words, joint = name_readings(name)
    written = [[_palladius(syllable) for syllable in word] for word in words]
    return joint.join(map(_joined, written)) if words and all(map(all, written)) else None


def name_readings(name: str) -> tuple[list[list[str]], str]:
    """The pinyin syllables of each of a name's words, if it can be one, and what joins those."""
    if not _HAN_NAME.fullmatch(name):
        return [], ""
    surname, given = split_surname(name)
    joint = " "
    if not surname and len(name) > 1 and name[0] in "小老阿":
        surname, given, joint = name[0], name[1:], "-" if name[0] == "阿" else " "
    elif not surname and len(name) == 3:
        surname, given = name[0], name[1:]
    if len(given) > 2:
        return [], ""
    special = table("zh", "surname_readings").get(surname)
    words = [special[0].split("-") if special else _readings(surname), _readings(given)]
    return list(filter(None, words)), joint


def _readings(characters: str) -> list[str]:
    # A character at a time: a name is not the phrase that it may look like.
    return list(map(_reading, characters))


@cache
def _reading(character: str) -> str:
    if special := table("zh", "given_readings").get(character):
        return special[0]
    listing = _listings().get(ord(character))
    return _toneless(listing.partition(",")[0]) if listing else character


@cache
def _listings() -> Mapping[int, str]:
    """Each character's readings, the usual one first. Asking `lazy_pinyin` is far slower."""
    # Its phrases take most of the time that it needs to load, and none is one character long.
    os.environ.setdefault("PYPINYIN_NO_PHRASES", "1")
    # Through the package, so that a thread waits until all of it is loaded. One that went on to
    # import another part of it could deadlock with the thread that is loading it.
    from pypinyin import constants

    return constants.PINYIN_DICT


@cache
def _toneless(syllable: str) -> str:
    from pypinyin.contrib.tone_convert import to_normal

    return str(to_normal(syllable))


def _parts(pinyin: str) -> tuple[str, str]:
    initial, final = _PINYIN.findall(pinyin)[0]
    return initial, regex.sub("^u", "v", final) if initial in ("j", "q", "x") else final


@cache
def _palladius(pinyin: str) -> str:
    initial, final = _parts(pinyin)
    regular = _INITIALS.get(initial, "") + _FINALS[final] if final in _FINALS else ""
    return _WHOLE.get(pinyin, regular)


def _joined(syllables: list[str]) -> str:
    """A hard sign keeps a final -ng from the next syllable's vowel: Чанъань."""
    return _BEFORE_A_VOWEL.sub("ъ", " ".join(syllables)).replace(" ", "").title()


@cache
def _pinyin() -> list[str]:
    """Every syllable, and a few that Mandarin happens to lack."""
    open_finals = [final for final in _FINALS if final[0] in "aeo" and final != "er"]
    u_finals = [final for final in _FINALS if final[0] == "u"]
    i_finals = [final for final in _FINALS if final[0] == "i"]
    finals = {
        "zh ch sh r z c s": [*open_finals, *u_finals, "i"],
        "j q x": [*i_finals, "u", "uan", "ue", "un"],
        "g k h": [*open_finals, *u_finals],
        "d t n l": [*open_finals, *u_finals, *i_finals],
        "b p m": [*open_finals, "u", *i_finals],
        "f": [*open_finals, "u"],
    }
    regular = [i + f for initials, ends in finals.items() for i in initials.split() for f in ends]
    others = ["a", "ai", "an", "ang", "ao", "e", "en", "er", "ou", "lv", "nv", "lve", "nve"]
    return [*regular, *others, *_WHOLE]


@cache
def _syllables() -> frozenset[str]:
    # Хой is the older spelling of hui.
    return frozenset({"хой", *map(_palladius, _pinyin())})


@cache
def _english_syllables() -> dict[str, list[str]]:
    """What each spelling may stand for, the likeliest first."""
    meant: dict[str, list[str]] = {}
    for pinyin in _pinyin():
        initial, final = _parts(pinyin)
        starts = [_INITIALS.get(initial, ""), *_ENGLISH_INITIALS.get(initial, "").split(",")]
        ends = [_FINALS.get(final, ""), *_ENGLISH_FINALS.get(final, "").split(",")]
        spellings = [start + end for start in starts if start or not initial for end in ends if end]
        if pinyin[0] in "yw":
            spellings = _ENGLISH_WHOLE.get(pinyin, _WHOLE[pinyin]).split(",")
        for spelling in spellings:
            meant.setdefault(spelling, []).append(_palladius(pinyin))
    for syllable in sorted(_syllables()):
        meant.setdefault(syllable, []).append(syllable)
    # Ку is ku before it is qu; but Лин, beside a word that came through English, is lin.
    return {key: sorted(value, key=lambda s: s.rstrip("ь") != key) for key, value in meant.items()}


def _split(word: str, syllables: Collection[str], most: int = 2) -> list[str] | None:
    if word in syllables:
        return [word]
    for size in range(min(len(word) - 1, _LONGEST_SYLLABLE), 0, -1) if most > 1 else ():
        if word[:size] in syllables and (rest := _split(word[size:], syllables, most - 1)):
            return [word[:size], *rest]
    return None


@lru_cache(maxsize=1 << 13)
def from_english(target: str, source: str) -> str:
    """Жанг becomes Чжан, if that agrees with the source's reading. A wrong form that is also good
    Palladius, such as Лин for 林, is caught only beside one that is not."""
    read = ""
    if han := "".join(_HAN.findall(source, concurrent=False)):
        surname = table("zh", "surname_readings").get(split_surname(han)[0], ("",))[0]
        read = " ".join(map(_palladius, [*surname.split("-"), *_readings(han)]))

    def corrected(word: str) -> str:
        parts = _split(word.lower(), _english_syllables()) or []
        options = [
            [s for s in _english_syllables()[part] if not han or s in read.split()]
            for part in parts
        ]
        if (
            not options
            or not all(options)
            or (not han and is_nominative(word) and not is_name(word))
        ):
            return word
        return _joined([option[0] for option in options])

    words = CAPITALISED.findall(target)
    wrong = [word for word in words if not palladius_syllables(word) and corrected(word) != word]
    # With no source to go by, Бен and Джон are Western names, unless a Chinese word is beside them.
    if not han and not any(map(palladius_syllables, words)):
        wrong = [w for w in wrong if w.endswith("нг") or not is_nominative(w)]
        if any(corrected(word) == word and is_name(word) for word in words):
            return target
    return CAPITALISED.sub(lambda match: corrected(match[0]), target) if wrong else target
