"""Japanese names in Russian letters: しんじ is Синдзи. Kanji cannot be read by code."""

import regex

from waves.language.russian.dictionary import is_nominative
from waves.language.transcription.tables import CAPITALISED, pairs

_MORAE = pairs(
    "あ:а い:и う:у え:э お:о か:ка き:ки く:ку け:кэ こ:ко が:га ぎ:ги ぐ:гу げ:гэ ご:го "
    "さ:са し:си す:су せ:сэ そ:со ざ:дза じ:дзи ず:дзу ぜ:дзэ ぞ:дзо た:та ち:ти つ:цу て:тэ "
    "と:то だ:да ぢ:дзи づ:дзу で:дэ ど:до な:на に:ни ぬ:ну ね:нэ の:но は:ха ひ:хи ふ:фу へ:хэ "
    "ほ:хо ば:ба び:би ぶ:бу べ:бэ ぼ:бо ぱ:па ぴ:пи ぷ:пу ぺ:пэ ぽ:по ま:ма み:ми む:му め:мэ "
    "も:мо や:я ゆ:ю よ:ё ら:ра り:ри る:ру れ:рэ ろ:ро わ:ва ゐ:и ゑ:э を:о ゔ:ву ん:н"
)
_SMALL = pairs("ゃ:я ゅ:ю ょ:ё ぁ:а ぃ:и ぅ:у ぇ:э ぉ:о")
_HEPBURN = pairs(
    "ши:си ша:ся шу:сю шо:сё шё:сё щи:си чи:ти ча:тя чу:тю чо:тё чё:тё джи:дзи джа:дзя джу:дзю "
    "джо:дзё тсу:цу за:дза зу:дзу зе:дзэ зэ:дзэ зо:дзо"
)
_HEPBURN_MORA = regex.compile(rf"ч(?=ч)|ш(?=ш)|(?<!д)(?:{'|'.join(_HEPBURN)})")
_JAPANESE = regex.compile(
    r"(?:(?:дз|дж|тс|тч|([кстпшч])\1|[кгсзтднхфбпмрвцшщч])?+[аиуэеояюё]й?+"
    r"(?:[нм](?![аиуэеояюё])ъ?)?+)++"
)


def spelt(name: str) -> str | None:
    words = [from_kana(word) for word in regex.split(r"[\s・=＝]+", name.strip())]
    return " ".join(map(str.capitalize, words)) if all(words) else None


def from_english(target: str, source: str) -> str:
    """Шинджи becomes Синдзи. A word of the Russian dictionary stays: Наташа and Джон, but also the
    odd Japanese name that it has."""
    corrected = CAPITALISED.sub(lambda match: _from_hepburn(match[0]), target)
    return regex.sub(r"(?<=\w)-чан\b", "-тян", corrected)


def _from_hepburn(word: str) -> str:
    if not _JAPANESE.fullmatch(word.lower()) or is_nominative(word):
        return word
    doubled = {"ч": "т", "ш": "с"}
    written = _HEPBURN_MORA.sub(lambda match: (_HEPBURN | doubled)[match[0]], word.lower())
    return written.replace("е", "э").capitalize() if written != word.lower() else word


def from_kana(word: str) -> str:
    """Empty unless the word is all kana. Long vowels are not marked."""
    import jaconv

    written = ""
    for kana in jaconv.kata2hira(jaconv.h2z(word)).replace("ー", ""):
        if kana in _SMALL and written:
            written = ("в" if written == "у" else written[:-1]) + _SMALL[kana]
        elif kana == "い" and written.endswith(tuple("аэуяю")):
            written += "й"
        elif kana in _MORAE or kana == "っ":
            mora = _MORAE.get(kana, kana)
            written += "ъ" + mora if written.endswith("н") and mora[0] in "аиуэояюё" else mora
        else:
            return ""
    written = regex.sub("(?<=[оёую])у(?!э)|(?<=[оё])о", "", written)
    written = regex.sub("н(?=[бпм])", "м", written).replace("っц", "тц")
    return regex.sub("っ([^аиуэояюё]?)", r"\1\1", written)
