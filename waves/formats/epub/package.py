"""What an EPUB's package file says is in it."""

from dataclasses import dataclass

from config.errors import InputError
from waves.formats.common.archive import Archive
from waves.formats.common.xml import Element

CONTAINER = "META-INF/container.xml"
_FONT_OBFUSCATION = {"http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC"}
_LOCKS = {
    "META-INF/license.lcpl": "Readium LCP",
    "META-INF/sinf.xml": "Apple FairPlay",
    "META-INF/rights.xml": "Adobe ADEPT",
    "rights.xml": "Kobo",
}


@dataclass(frozen=True)
class Item:
    name: str
    media_type: str
    properties: list[str]

    @property
    def is_page(self) -> bool:
        return "html" in self.media_type or self.name.lower().endswith((".xhtml", ".html", ".htm"))


class Package:
    def __init__(self, archive: Archive) -> None:
        refuse_drm(archive)
        container = archive.xml(archive.find(CONTAINER))
        paths = [element.get("full-path", "") for element in container.iter("{*}rootfile")]
        if not paths:
            raise InputError(f"{archive.file_name} is damaged: it names no package file")
        self.name = archive.find(paths[0])
        self.root = archive.xml(self.name)
        self.items = {
            item.get("id", ""): Item(
                archive.find(item.get("href", ""), self.name),
                item.get("media-type", ""),
                item.get("properties", "").split(),
            )
            for item in self.root.iter("{*}item")
        }
        references = (element.get("idref", "") for element in self.root.iter("{*}itemref"))
        spine = (self.items[key] for key in references if key in self.items)
        self.spine = list(dict.fromkeys(item.name for item in spine if item.is_page))

    def having(self, what: str) -> list[str]:
        """The files with this property or media type."""
        items = self.items.values()
        return [item.name for item in items if what in (item.media_type, *item.properties)]

    def described(self, *names: str) -> list[Element]:
        tags = [f"{{http://purl.org/dc/elements/1.1/}}{name}" for name in names]
        return list(self.root.iter(*tags))

    @property
    def cover(self) -> str:
        metas = (meta for meta in self.root.iter("{*}meta") if meta.get("name") == "cover")
        named = [item.name for meta in metas if (item := self.items.get(meta.get("content", "")))]
        return next(iter(self.having("cover-image") + named), "")


def container_for(package: str) -> bytes:
    return f"""<?xml version="1.0" encoding="utf-8"?>
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>
<rootfile full-path="{package}" media-type="application/oebps-package+xml"/>
</rootfiles></container>
""".encode()


def refuse_drm(archive: Archive) -> None:
    locked = "rights.xml" in archive
    for name in (name for name in archive if name.endswith("META-INF/encryption.xml")):
        methods = archive.xml(name).iter("{*}EncryptionMethod")
        locked = any(method.get("Algorithm") not in _FONT_OBFUSCATION for method in methods)
    if locked:
        scheme = next((f" ({name})" for file, name in _LOCKS.items() if file in archive), "")
        raise InputError(f"{archive.file_name} is locked with DRM{scheme}: use a copy without it")
