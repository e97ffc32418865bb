"""Knows subtitles by their timings, whatever the file is called."""

import regex

_TIMING = regex.compile(
    r"""(?mx)^[ \t]*(?:
        [\d:.,]{5,12}[ ]*-->[ ]*\d                 # SRT, WebVTT
      | Dialogue:[ ]*\w*=?\d+,\d+:\d\d:\d\d        # ASS, SSA
      | \{\d+\}\{\d+\}                             # MicroDVD
      | \d+:\d\d:\d\d\.\d+,\d+:\d\d:\d\d\.\d+      # SubViewer, YouTube
      | \[\d\d:\d\d\.\d\d\d?\]                     # LRC
      | (?i:<sync[ ]start=)                        # SAMI
    )"""
)
_SAMPLE, _HEAD = 20_000, 500
# A cue has a number, its timing and a few lines. A novel may quote some.
_LINES_PER_CUE = 6


def is_subtitles(data: bytes) -> bool:
    # Timings are in ASCII, and UTF-16 only adds zeros to that.
    sample = data[:_SAMPLE].replace(b"\0", b"").replace(b"\r", b"\n").decode("ascii", "replace")
    headed = sample.lstrip("\ufffd\n ").startswith(("WEBVTT", "[Script Info]"))
    headed |= "http://www.w3.org/ns/ttml" in sample[:_HEAD]
    lines = sum(bool(line.strip()) for line in sample.splitlines())
    return headed or _LINES_PER_CUE * len(_TIMING.findall(sample)) >= max(lines, 1)
