"""ZIP archives, read within limits and written to the same bytes every time.

Members are only ever held in memory, so no name in an archive can reach the disk.
"""

import io
import posixpath
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from config.errors import InputError
from waves.formats.common.encodings import decode
from waves.formats.common.xml import Element, parse

MOST_MEMBERS = 50_000
MOST_UNPACKED_BYTES = 512 * 2**20
MOST_TEXT_BYTES = 128 * 2**20
MOST_TAGS = 4_000_000
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


class Archive:
    def __init__(self, data: bytes, file_name: str, within: "Archive | None" = None) -> None:
        """An archive `within` another counts against that one's limits."""
        self.file_name = file_name
        self._used: Counter[str] = within._used if within else Counter()
        if data.count(b"PK\x01\x02") > 2 * MOST_MEMBERS:
            raise self._over(f"{MOST_MEMBERS:,} files")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE:
            raise InputError(
                f"{file_name} is damaged, or is not the archive that it should be"
            ) from None
        infos = [info for info in self._zip.infolist() if not info.filename.endswith("/")]
        if len(infos) > MOST_MEMBERS:
            raise self._over(f"{MOST_MEMBERS:,} files")
        self._used["unpacked"] += sum(info.file_size for info in infos)
        if self._used["unpacked"] > MOST_UNPACKED_BYTES:
            raise self._over(f"{MOST_UNPACKED_BYTES // 2**20} MiB unpacked")
        if any(info.flag_bits & _ENCRYPTED for info in infos):
            raise InputError(f"{file_name} is locked with a password: unpack it first")
        if any(
            info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for info in infos
        ):
            raise InputError(f"{file_name} has an unusual compression: pack it again as plain ZIP")
        self._members = dict(zip(_names(infos, file_name), infos, strict=True))
        self._replaced: dict[str, bytes] = {}
        self._folded = {_fold(name): name for name in self._members}
        for name in self._members:
            if name.startswith("/") or ".." in name.split("/") or name[1:3] == ":/":
                raise InputError(f"{file_name} holds {name!r}, a path that leads out of it")

    def __iter__(self) -> Iterator[str]:
        return iter(self._members | self._replaced)

    def __contains__(self, name: str) -> bool:
        return name in self._members or name in self._replaced

    def replace(self, name: str, data: bytes) -> None:
        self._replaced[name] = data

    def find(self, reference: str, base: str = "") -> str:
        """The member that a URL in the member `base` means. Makers are careless about case."""
        names = [
            posixpath.normpath(posixpath.join(posixpath.dirname(base), path)).lstrip("/")
            for path in (unquote(reference), reference)
        ]
        found = (name if name in self else self._folded.get(_fold(name)) for name in names)
        return next(filter(None, found), names[0])

    def read(self, name: str) -> bytes:
        if name in self._replaced:
            return self._replaced[name]
        if (info := self._members.get(name)) is None:
            raise InputError(f"{self.file_name} is damaged: it lacks {name!r}")
        try:
            with self._zip.open(info) as member:
                # With a size, so that no more is unpacked than the archive owned up to.
                return member.read(info.file_size + 1)
        except _DAMAGE:
            raise InputError(f"{self.file_name} is damaged: {name!r} cannot be unpacked") from None

    def get(self, name: str) -> bytes | None:
        return self.read(name) if name in self else None

    def text(self, name: str) -> bytes:
        """A member that will be parsed, which takes many times its size in memory."""
        self._used["text"] += self._members[name].file_size if name in self._members else 0
        if self._used["text"] > MOST_TEXT_BYTES:
            raise self._over(f"{MOST_TEXT_BYTES // 2**20} MiB of text and markup")
        data = self.read(name)
        self._used["tags"] += data.count(b"<")
        if self._used["tags"] > MOST_TAGS:
            raise self._over(f"{MOST_TAGS:,} tags")
        return data

    def xml(self, name: str) -> Element:
        return parse(self.text(name), f"{self.file_name}: {name}")

    def verify(self) -> None:
        """A damaged picture would otherwise be found only when the translation is paid for."""
        for name in self:
            self.read(name)

    def repacked(self, changed: dict[str, bytes]) -> bytes:
        names = dict.fromkeys([*self, *changed])
        return pack((name, changed[name] if name in changed else self.read(name)) for name in names)

    def _over(self, limit: str) -> InputError:
        return InputError(f"{self.file_name} is over the limit of {limit}")


def _names(infos: list[zipfile.ZipInfo], file_name: str) -> list[str]:
    """Most archivers write names in the system's encoding, and do not say which that is."""
    unsaid = [i for i in infos if not i.flag_bits & _UTF8_NAME and not i.filename.isascii()]
    raw = b"\n".join(info.filename.encode("cp437").replace(b"\n", b" ") for info in unsaid)
    decoded = decode(raw, f"a name in {file_name}", remedy="unpack it first").split("\n")
    names = dict(zip(unsaid, decoded, strict=False))
    return [names.get(info, info.filename).replace("\\", "/") for info in infos]


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", posixpath.normpath(name)).casefold()


def pack(members: Iterable[tuple[str, bytes]], compress: bool = True) -> bytes:
    """An EPUB's `mimetype` goes first and uncompressed, where readers look for it."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(members, key=lambda member: member[0] != "mimetype"):
            info = zipfile.ZipInfo(name)
            info.create_system, info.external_attr = 3, 0o100644 << 16
            if compress and name != "mimetype":
                info.compress_type = zipfile.ZIP_DEFLATED
            archive.writestr(info, data)
    return buffer.getvalue()
