"""The type and size of a picture, from its bytes. Names and manifests are often wrong."""

import io
from dataclasses import dataclass

import filetype
from filetype.types.image import Gif, Jpeg, Png, Webp

# With SVG, these are the types that an EPUB may hold.
_TYPES = (Png(), Jpeg(), Gif(), Webp())
_SHOWN_BY_WORD = ("png", "jpg", "gif")


@dataclass(frozen=True)
class Image:
    data: bytes
    extension: str
    media_type: str

    @property
    def size(self) -> tuple[int, int] | None:
        """In pixels, for the types that every word processor shows."""
        if self.extension not in _SHOWN_BY_WORD:
            return None
        import imagesize

        width, height = imagesize.get(io.BytesIO(self.data), exif_rotation=False)
        return (width, height) if min(width, height) > 0 else None


def recognise(data: bytes) -> Image | None:
    if found := filetype.match(data, _TYPES):
        return Image(data, found.extension, found.mime)
    # SVG is text, and has no signature.
    return Image(data, "svg", "image/svg+xml") if b"<svg" in data[:2000] else None
