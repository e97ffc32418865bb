import pytest

from tests.support.formats import PNG
from waves.formats.common.images import recognise

JPEG = bytes.fromhex("ffd8ffe000104a46494600010100000100010000ffc0000b080002000301011100ffd9")


@pytest.mark.parametrize(
    ("data", "media_type", "size"),
    [
        (PNG, "image/png", (1, 1)),
        (PNG[:12], "image/png", None),
        (JPEG, "image/jpeg", (3, 2)),
        (b"GIF89a\x03\0\x02\0" + bytes(30), "image/gif", (3, 2)),
        (b"RIFF\0\0\0\0WEBPVP8X" + bytes(30), "image/webp", None),
        (b'<?xml version="1.0"?><svg width="3" height="2"/>', "image/svg+xml", None),
    ],
)
def test_a_picture_has_a_size_if_word_can_show_it(data, media_type, size):
    image = recognise(data)
    assert (image.media_type, image.size) == (media_type, size)


@pytest.mark.parametrize("data", [b"", b"<html>Not found</html>"])
def test_other_bytes_are_no_picture(data):
    assert recognise(data) is None
