"""The compact forms of stored texts and requests. Whatever was once written must stay readable."""

import hashlib
import json
import struct
import sys
from collections.abc import Iterable, Sequence
from typing import Any

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# A paragraph is too short for a compressor to learn that each of its letters takes two bytes, so
# it is first put into an encoding where they take one. More may be added at the end.
_ENCODINGS = ("utf-8", "utf-16-le", "cp1251", "cp1253", "cp1255", "cp1256", "cp874")
# So many of a text's first characters choose its encoding.
_SAMPLE = 48
# Added to the first byte, which is the encoding's number.
_COMPRESSED = 0x80
# In bytes. A shorter text gains too little for the time.
_SHORTEST_COMPRESSED = 128
_Option = zstd.CompressionParameter
_TEXT_OPTIONS: dict[int, int] = {_Option.checksum_flag: 1}
# Without long matches, a paragraph is pieced together from the phrases that others have too.
_BODY_OPTIONS: dict[int, int] = _TEXT_OPTIONS | {
    _Option.compression_level: 5,
    _Option.enable_long_distance_matching: 1,
    _Option.ldm_min_match: 32,
    _Option.ldm_hash_rate_log: 4,
}
# A request begins with the sizes of its chapter's key and of its fingerprints.
_SIZES = struct.Struct("<HI")
# It need only tell apart the texts of one chapter.
_FINGERPRINT_BYTES = 6


class Unreadable(ValueError):
    """A stored value is damaged."""


def pack_text(text: str) -> bytes:
    form = _best_encoding(text[:_SAMPLE])
    data = _encode(text, _ENCODINGS[form])
    if len(data) >= _SHORTEST_COMPRESSED:
        compressed = zstd.compress(data, options=_TEXT_OPTIONS)
        if len(compressed) < len(data):
            form, data = form + _COMPRESSED, compressed
    return bytes([form]) + data


def unpack_text(packed: bytes) -> str:
    try:
        compressed, number = divmod(packed[0], _COMPRESSED)
        data = zstd.decompress(packed[1:]) if compressed else packed[1:]
        return _decode(data, _ENCODINGS[number])
    except (zstd.ZstdError, UnicodeError, LookupError, TypeError) as error:
        raise Unreadable(f"a text in the database is damaged: {error}") from None


def pack_json(value: Any) -> bytes:
    return pack_text(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def unpack_json(stored: Any) -> Any:
    """It may also be plain, or parsed already by the database's driver."""
    text = unpack_text(stored) if isinstance(stored, bytes) else stored
    return json.loads(text) if isinstance(text, str) else text


def pack_body(body: bytes, chapter_key: str = "", quoted: Sequence[str] = ()) -> bytes:
    """`quoted` are texts that are stored elsewhere. They are the compressor's dictionary, so
    whatever the body has of them, whole or in part, takes a few bytes."""
    texts = list(dict.fromkeys(filter(None, quoted)))
    key, prints = chapter_key.encode(), b"".join(map(fingerprint, texts))
    frame = zstd.compress(body, options=_BODY_OPTIONS, zstd_dict=_dictionary(texts))
    return _SIZES.pack(len(key), len(prints)) + key + prints + frame


def quoted_chapter(packed: bytes) -> str:
    return _split(packed)[0]


def unpack_body(packed: bytes, stored: Iterable[str]) -> bytes:
    """`stored` has the texts that it was packed with, among any others."""
    _, prints, frame = _split(packed)
    known = {fingerprint(text): text for text in stored}
    starts = range(0, len(prints), _FINGERPRINT_BYTES)
    try:
        texts = [known[prints[start : start + _FINGERPRINT_BYTES]] for start in starts]
        return zstd.decompress(frame, zstd_dict=_dictionary(texts))
    except KeyError:
        raise Unreadable("a text that it quotes is gone") from None
    except zstd.ZstdError as error:
        raise Unreadable(str(error)) from None


def fingerprint(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=_FINGERPRINT_BYTES).digest()


def _best_encoding(sample: str) -> int:
    sizes = []
    for encoding in _ENCODINGS:
        sizes.append(len(_encode(sample, encoding)))
        if sizes[-1] == len(sample):
            break
    return sizes.index(min(sizes))


def _encode(text: str, encoding: str) -> bytes:
    """A character that a code page lacks is escaped."""
    if encoding.startswith("utf"):
        return text.encode(encoding, "surrogatepass")
    return text.replace("\\", "\\\\").encode(encoding, "backslashreplace")


def _decode(data: bytes, encoding: str) -> str:
    text = data.decode(encoding, "surrogatepass")
    if encoding.startswith("utf") or "\\" not in text:
        return text
    return text.encode("latin-1", "backslashreplace").decode("unicode_escape")


def _dictionary(texts: Sequence[str]) -> tuple[zstd.ZstdDict, int]:
    """Escaped, as they are in a body. The padding is because zstd takes none that is shorter."""
    content = json.dumps("\n".join(texts), ensure_ascii=False).encode().rjust(8)
    return zstd.ZstdDict(content, is_raw=True).as_prefix


def _split(packed: bytes) -> tuple[str, bytes, bytes]:
    try:
        key_size, prints_size = _SIZES.unpack_from(packed)
        key, prints = struct.unpack_from(f"{key_size}s{prints_size}s", packed, _SIZES.size)
        return key.decode(), prints, packed[_SIZES.size + key_size + prints_size :]
    except (struct.error, UnicodeError, TypeError) as error:
        raise Unreadable(str(error)) from None
