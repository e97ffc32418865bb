"""What a picture's first bytes say about it."""

import struct
from dataclasses import dataclass

_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


@dataclass(frozen=True)
class Image:
    data: bytes
    extension: str
    media_type: str

    @property
    def size(self) -> tuple[int, int] | None:
        """In pixels, for the kinds that every word processor shows."""
        try:
            if self.extension == "png":
                return struct.unpack_from(">II", self.data, 16)
            if self.extension == "gif":
                return struct.unpack_from("<HH", self.data, 6)
            position = 2
            while self.extension == "jpg":
                marker, length, height, width = struct.unpack_from(">xBHxHH", self.data, position)
                if marker in _JPEG_FRAMES:
                    return width, height
                position += 2 + length
        except struct.error:
            pass
        return None


def recognise(data: bytes) -> Image | None:
    for signature, extension, kind in (
        (b"\x89PNG", "png", "png"),
        (b"\xff\xd8", "jpg", "jpeg"),
        (b"GIF8", "gif", "gif"),
    ):
        if data.startswith(signature):
            return Image(data, extension, f"image/{kind}")
    if data[8:12] == b"WEBP":
        return Image(data, "webp", "image/webp")
    return Image(data, "svg", "image/svg+xml") if b"<svg" in data[:2000] else None
