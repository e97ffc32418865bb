"""Mends what scrapers and converters get wrong in an EPUB's lists of its own files."""

import posixpath
from collections import defaultdict
from urllib.parse import quote, unquote

import filetype
import regex

from config.errors import InputError
from waves.chapters.paratext import names_paratext
from waves.formats.common.archive import Archive
from waves.formats.common.xml import Element, all_text, child, local, parse, remove, serialise
from waves.formats.epub.package import CONTAINER, Item, container_for, refuse_drm

_PAGE, _NCX = "application/xhtml+xml", "application/x-dtbncx+xml"
_BY_EXTENSION = {".css": "text/css", ".ncx": _NCX}
_PAGE_MARKUP = regex.compile(rb"(?i)<(?:html|body|p|div|h[1-6])[\s>]")
_NO_STORY = regex.compile(
    r"(?i)(?<![a-z])(?:cover|title-?page|toc|nav|contents|copyright|colophon)(?:page)?(?![a-z])"
)


def repair(archive: Archive) -> list[str]:
    """Changes the archive, unless it is sound. Returns what was wrong."""
    refuse_drm(archive)
    faults = _Repair(archive).faults
    return [
        f"{fault}: {', '.join(names[:3])}" + f" and {len(names) - 3} more" * (len(names) > 3) + "."
        for fault, names in faults.items()
    ]


class _Repair:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self.faults: defaultdict[str, list[str]] = defaultdict(list)
        self._namesakes = defaultdict(list)
        for name in archive:
            self._namesakes[posixpath.basename(name).casefold()].append(name)
        self._name = self._package_name()
        self._root = archive.xml(self._name)
        # The contents' title for each file that they name.
        self._titles: dict[str, str] = {}
        items = list(self._root.iter("{*}item"))
        # A missing file must not be taken for its namesake in another volume.
        claimed = set(map(self._file, items))
        for item in items:
            found = self._find(item.get("href", ""), self._name)
            if found == self._file(item) or found not in claimed:
                self._mend_path(item, "href", self._name)
        spine = self._spine(items)
        for item in items:
            self._mend_media_type(item, item in spine)
            if item.get("media-type") == _NCX or "nav" in item.get("properties", "").split():
                self._mend_contents(self._file(item))
        self._drop_missing(spine)
        if self.faults:
            archive.replace(self._name, serialise(self._root))

    def _file(self, item: Element) -> str:
        return self._archive.find(item.get("href", ""), self._name)

    def _find(self, url: str, base: str) -> str | None:
        """However it is spelt, and in whatever folder, if only one file has that name."""
        path = unquote(unquote(url.strip())).replace("\\", "/")
        paths = [url, path, regex.sub(r"[?#].*", "", path), path.replace("+", " ")]
        found = [self._archive.find(each, folder) for folder in (base, "") for each in paths]
        namesakes = (self._namesakes[posixpath.basename(each).casefold()] for each in paths)
        found += [names[0] for names in namesakes if len(names) == 1]
        stem = posixpath.splitext(self._archive.find(path, base))[0]
        if regex.search(r"\.x?html?$", path):
            found += [stem + ending for ending in (".xhtml", ".html", ".htm")]
        return next((name for name in found if name in self._archive), None)

    def _package_name(self) -> str:
        archive = self._archive
        named = archive.find(CONTAINER)
        listed = archive.xml(named).iter("{*}rootfile") if named in archive else ()
        path = next((element.get("full-path", "") for element in listed), "")
        if (name := archive.find(path)) in archive:
            return name
        packages = [name for name in archive if name.lower().endswith(".opf")]
        found = self._find(path, "") or next((n for n in packages if "__MACOSX" not in n), None)
        if found is None:
            raise InputError(f"{archive.file_name} is damaged: it lacks {CONTAINER} or its package")
        self.faults["the EPUB does not say rightly where its package file is"].append(found)
        archive.replace(named, container_for(quote(found)))
        return found

    def _mend_path(self, element: Element, attribute: str, base: str) -> bool:
        url, mark, fragment = element.get(attribute, "").partition("#")
        if not url or "://" in url or (name := self._find(url, base)) is None:
            return False
        if name == posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(url))):
            return False
        path = posixpath.relpath("/" + name, "/" + posixpath.dirname(base))
        element.set(attribute, quote(path) + mark + fragment)
        self.faults["the EPUB misspells paths, and the files were found all the same"].append(url)
        return True

    def _spine(self, items: list[Element]) -> dict[Element, Element]:
        """The item that each reference means, with the reference."""
        known = defaultdict(list)
        for item in items:
            known[item.get("id", "")].append(item)
        alike = {
            key.casefold(): [item]
            for item in items
            for key in (posixpath.basename(self._file(item)), item.get("id", ""))
        }
        spine: dict[Element, Element] = {}
        for reference in list(self._root.iter("{*}itemref")):
            key = reference.get("idref", "")
            meant = known.get(key) or alike.get(key.strip().casefold(), [])
            if len(known[key]) != 1:
                self.faults["the EPUB's reading order names pages wrongly"].append(key)
            if not meant:
                remove(reference)
            for item in [each for each in meant if each not in spine][:1]:
                # Some makers give several pages one id.
                item.set("id", item.get("id", "") + f"-{len(spine)}" * (item is not meant[0]))
                reference.set("idref", item.get("id", ""))
                spine[item] = reference
        if not spine:
            if (order := self._root.find("{*}spine")) is None:
                order = child(self._root, "spine")
            pages = (i for i in items if Item(self._file(i), i.get("media-type", ""), []).is_page)
            spine = {item: child(order, "itemref", idref=item.get("id", "")) for item in pages}
            self.faults["the EPUB has no reading order, so its list of files is used"] = [
                self._name
            ]
        return spine

    def _mend_media_type(self, item: Element, in_spine: bool) -> None:
        name, given = self._file(item), item.get("media-type", "")
        right = _BY_EXTENSION.get(posixpath.splitext(name)[1].lower())
        if in_spine and (data := self._archive.get(name)) is not None:
            is_page = given != "image/svg+xml" and _PAGE_MARKUP.search(data.replace(b"\0", b""))
            if picture := filetype.image_match(data):
                right = picture.mime
            elif is_page or Item(name, given, []).is_page:
                right = _PAGE
            if not (right or given.startswith("image/")):
                self.faults["these pages are not HTML, and are not translated"].append(name)
        if right and right != given:
            item.set("media-type", right)
            self.faults["the EPUB gives wrong media types, which are ignored"].append(name)

    def _mend_contents(self, name: str) -> None:
        if name not in self._archive:
            return
        root = parse(self._archive.text(name), f"{self._archive.file_name}: {name}", html=True)
        mended = False
        for link in root.iter("{*}content", "{*}a"):
            attribute = "src" if local(link) == "content" else "href"
            mended |= self._mend_path(link, attribute, name)
            target = self._archive.find(link.get(attribute, "").partition("#")[0], name)
            label = link.getprevious() if attribute == "src" else link
            self._titles.setdefault(target, all_text(label))
        if mended:
            self._archive.replace(name, serialise(root))

    def _drop_missing(self, spine: dict[Element, Element]) -> None:
        """A book that lacks a chapter is left to be refused."""
        present = [n for n, item in enumerate(spine) if self._file(item) in self._archive]
        shapes = {_shape(name) for name in map(self._file, spine) if name in self._archive}
        for number, (item, reference) in enumerate(spine.items()):
            if (name := self._file(item)) in self._archive or not present:
                continue
            title = self._titles.get(name)
            apart = _shape(name) not in shapes or (number < present[0] and bool(self._titles))
            if (
                _NO_STORY.search(f"{posixpath.basename(name)} {item.get('id')}")
                or reference.get("linear") == "no"
                or (apart if title is None else names_paratext(title))
            ):
                remove(item)
                remove(reference)
                self.faults["the EPUB lacks pages that seem to be no chapters"].append(name)


def _shape(name: str) -> str:
    """The same for the files of all the chapters, as a rule."""
    return regex.sub(r"\d+", "", posixpath.basename(name))
