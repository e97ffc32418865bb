"""Chinese and Japanese names in Russian letters, and spellings that came by way of English."""

from collections.abc import Collection
from functools import cache

import regex

from config.words.people import listed, table
from waves.language.russian import analyzer


def _pairs(text: str) -> dict[str, str]:
    return dict(entry.split(":") for entry in text.split())


_INITIALS = _pairs(
    "b:б p:п m:м f:ф d:д t:т n:н l:л g:г k:к h:х j:цз q:ц x:с zh:чж ch:ч sh:ш r:ж z:цз c:ц s:с"
)
_FINALS = _pairs(
    "a:а ai:ай an:ань ang:ан ao:ао e:э ei:эй en:энь eng:эн er:эр i:и ia:я ian:янь iang:ян iao:яо "
    "ie:е in:инь ing:ин iong:юн iu:ю o:о ong:ун ou:оу u:у ua:уа uai:уай uan:уань uang:уан ui:уй "
    "un:унь uo:о v:юй van:юань ve:юэ vn:юнь"
)
_WHOLE = _pairs(
    "zi:цзы ci:цы si:сы hui:хуэй ya:я yan:янь yang:ян yao:яо ye:е yi:и yin:инь ying:ин yo:ё "
    "yong:юн you:ю yu:юй yuan:юань yue:юэ yun:юнь wa:ва wai:вай wan:вань wang:ван wei:вэй "
    "wen:вэнь weng:вэн wo:во wu:у"
)
_PINYIN = regex.compile(r"([zcs]h|[bpmfdtnlgkhjqxrzcs]|)(.*)")
# Pinyin as a reader of English says it, where that differs from the system.
_ENGLISH_INITIALS = _pairs("zh:ж,дж j:дж q:к,кв x:кс r:р z:з")
_ENGLISH_FINALS = _pairs(
    "an:ан ang:анг ei:ей en:ен,эн eng:енг,энг ia:иа ian:иан,ян,ьян iang:ианг,янг iao:иао ie:ие "
    "in:ин ing:инг iong:ионг iu:иу,ью ong:онг uan:уан uang:уанг ui:уи un:ун uo:уо v:у,ю "
    "van:уан,юан ve:уэ,уе vn:ун,юн"
)
_ENGLISH_WHOLE = _pairs(
    "yan:ян yang:янг yin:ин ying:инг yong:йонг,ёнг,юнг yuan:юан yun:юн wan:ван wang:ванг,вонг "
    "wei:вей wen:вен,вэн"
)
_LONGEST_SYLLABLE = 7
_BEFORE_A_VOWEL = regex.compile(r"(?<=н) (?=[аеёиоуэюя])")
_JOINTS = str.maketrans("", "", "ъ- ")

_MORAE = _pairs(
    "あ:а い:и う:у え:э お:о か:ка き:ки く:ку け:кэ こ:ко が:га ぎ:ги ぐ:гу げ:гэ ご:го "
    "さ:са し:си す:су せ:сэ そ:со ざ:дза じ:дзи ず:дзу ぜ:дзэ ぞ:дзо た:та ち:ти つ:цу て:тэ "
    "と:то だ:да ぢ:дзи づ:дзу で:дэ ど:до な:на に:ни ぬ:ну ね:нэ の:но は:ха ひ:хи ふ:фу へ:хэ "
    "ほ:хо ば:ба び:би ぶ:бу べ:бэ ぼ:бо ぱ:па ぴ:пи ぷ:пу ぺ:пэ ぽ:по ま:ма み:ми む:му め:мэ "
    "も:мо や:я ゆ:ю よ:ё ら:ра り:ри る:ру れ:рэ ろ:ро わ:ва ゐ:и ゑ:э を:о ゔ:ву ん:н"
)
_SMALL = _pairs("ゃ:я ゅ:ю ょ:ё ぁ:а ぃ:и ぅ:у ぇ:э ぉ:о")
_HEPBURN = _pairs(
    "ши:си ша:ся шу:сю шо:сё шё:сё щи:си чи:ти ча:тя чу:тю чо:тё чё:тё джи:дзи джа:дзя джу:дзю "
    "джо:дзё тсу:цу за:дза зу:дзу зе:дзэ зэ:дзэ зо:дзо"
)
_HEPBURN_MORA = regex.compile(rf"ч(?=ч)|ш(?=ш)|(?<!д)(?:{'|'.join(_HEPBURN)})")
_JAPANESE = regex.compile(
    r"(?:(?:дз|дж|тс|тч|([кстпшч])\1|[кгсзтднхфбпмрвцшщч])?+[аиуэеояюё]й?+"
    r"(?:[нм](?![аиуэеояюё])ъ?)?+)++"
)
_CAPITALISED = regex.compile(r"\b\p{Lu}\p{Ll}*")
_HAN_NAME = regex.compile(r"\p{Han}{1,4}")


def transcribe(source: str, system: str) -> str | None:
    """A person's name by "palladius" or "polivanov", or None if the system cannot read it."""
    if system == "palladius":
        return _palladius_name(source) if _HAN_NAME.fullmatch(source) else None
    if system == "polivanov":
        words = [_polivanov(word) for word in regex.split(r"[\s・=＝]+", source.strip())]
        return " ".join(map(str.capitalize, words)) if all(words) else None
    return None


def through_english(target: str, system: str, source: str = "") -> str | None:
    """The corrected form of a spelling that came through English, or None for any other.

    Dictionary words are let be. With a Chinese `source`, a correction has to be its reading.
    """
    if system == "palladius":
        corrected = _from_pinyin(target, source)
    elif system == "polivanov":
        corrected = _CAPITALISED.sub(lambda match: _from_hepburn(match[0]), target)
        corrected = regex.sub(r"(?<=\w)-чан\b", "-тян", corrected)
    else:
        return None
    return corrected if corrected != target else None


def split_surname(name: str) -> tuple[str, str]:
    """A Chinese name's surname, which is empty if it has no known one, and the rest."""
    size = next((size for size in (2, 1) if name[:size] in listed("zh", "surnames")), 0)
    return name[:size], name[size:]


def palladius_syllables(word: str) -> list[str] | None:
    """The syllables of a word, if the Palladius system could have written it."""
    return _split(word.lower().translate(_JOINTS), _syllables())


def _palladius_name(name: str) -> str | None:
    surname, given = split_surname(name)
    joint = " "
    if not surname and len(name) > 1 and name[0] in "小老阿":
        surname, given, joint = name[0], name[1:], "-" if name[0] == "阿" else " "
    elif not surname and len(name) == 3:
        surname, given = name[0], name[1:]
    if len(given) > 2:
        return None
    special = table("zh", "surname_readings").get(surname)
    words = [special[0].split("-") if special else _readings(surname), _readings(given)]
    spelt = [[_palladius(syllable) for syllable in word] for word in words if word]
    return joint.join(map(_joined, spelt)) if all(map(all, spelt)) else None


def _readings(characters: str) -> list[str]:
    # A character at a time: a name is not the phrase that it may look like.
    return list(map(_reading, characters))


@cache
def _reading(character: str) -> str:
    from pypinyin import lazy_pinyin

    return (table("zh", "given_readings").get(character) or lazy_pinyin(character))[0]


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


def _from_pinyin(target: str, source: str) -> str:
    read = ""
    if han := "".join(regex.findall(r"\p{Han}", source)):
        surname = table("zh", "surname_readings").get(split_surname(han)[0], ("",))[0]
        read = " ".join(map(_palladius, [*surname.split("-"), *_readings(han)]))

    def corrected(word: str) -> str:
        parts = _split(word.lower(), _english_syllables()) or []
        options = [
            [s for s in _english_syllables()[part] if not han or s in read.split()]
            for part in parts
        ]
        if not options or not all(options) or (not han and _is_ordinary(word, names_too=False)):
            return word
        return _joined([option[0] for option in options])

    words = _CAPITALISED.findall(target)
    wrong = [word for word in words if not palladius_syllables(word) and corrected(word) != word]
    # With no source to go by, Бен and Джон are Western names, unless a Chinese word is beside them.
    if not han and not any(map(palladius_syllables, words)):
        wrong = [w for w in wrong if w.endswith("нг") or not _is_ordinary(w, names_too=True)]
        if any(corrected(word) == word and _is_name(word) for word in words):
            return target
    return _CAPITALISED.sub(lambda match: corrected(match[0]), target) if wrong else target


def _from_hepburn(word: str) -> str:
    if not _JAPANESE.fullmatch(word.lower()) or _is_ordinary(word, names_too=True):
        return word
    doubled = {"ч": "т", "ш": "с"}
    spelt = _HEPBURN_MORA.sub(lambda match: (_HEPBURN | doubled)[match[0]], word.lower())
    return spelt.replace("е", "э").capitalize() if spelt != word.lower() else word


def _is_name(word: str) -> bool:
    return any(
        p.is_known and {"Name", "Surn", "Geox"} & p.tag.grammemes for p in analyzer().parse(word)
    )


def _is_ordinary(word: str, names_too: bool) -> bool:
    known = any(p.is_known and p.tag.case == "nomn" for p in analyzer().parse(word))
    return known and (names_too or not _is_name(word))


def _polivanov(word: str) -> str:
    """Empty unless the word is all kana. Long vowels are not marked."""
    import jaconv

    spelt = ""
    for kana in jaconv.kata2hira(jaconv.h2z(word)).replace("ー", ""):
        if kana in _SMALL and spelt:
            spelt = ("в" if spelt == "у" else spelt[:-1]) + _SMALL[kana]
        elif kana == "い" and spelt.endswith(tuple("аэуяю")):
            spelt += "й"
        elif kana in _MORAE or kana == "っ":
            mora = _MORAE.get(kana, kana)
            spelt += "ъ" + mora if spelt.endswith("н") and mora[0] in "аиуэояюё" else mora
        else:
            return ""
    spelt = regex.sub("(?<=[оёую])у(?!э)|(?<=[оё])о", "", spelt)
    spelt = regex.sub("н(?=[бпм])", "м", spelt).replace("っц", "тц")
    return regex.sub("っ([^аиуэояюё]?)", r"\1\1", spelt)
