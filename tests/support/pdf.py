"""Small PDFs in a typewriter face, where a character is 0.6 of the size wide."""

import textwrap

TOP, PITCH, MARGIN = 700, 12, 72


def pdf(*pages):
    """A page is a list of (x, y, size, text), or its content stream."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>"
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        font,
    ]
    for page in pages:
        if not isinstance(page, str):
            page = "\n".join(f"BT/F {size} Tf {x} {y} Td({text})Tj ET" for x, y, size, text in page)
        objects += [
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(page)}>>stream\n{page}\nendstream",
        ]
    body, index = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n"
    return (body + index + trailer).encode("cp1252")


def typeset(paragraphs, indent=0, space=0, heading=10, rows=9, columns=1, margins=lambda page: []):
    """Those that begin with "Chapter" are headings. `space` is in rows."""
    lines = []
    for text in paragraphs:
        if text.startswith("Chapter"):
            lines += [(0, heading, text), None]
            continue
        for line in textwrap.wrap(text, 36, initial_indent=" " * indent):
            lines.append((6 * (len(line) - len(line.lstrip())), 10, line.strip()))
        lines += [None] * space
    pages = []
    for start in range(0, len(lines), rows * columns):
        placed = [
            (MARGIN + 250 * (n // rows) + line[0], TOP - PITCH * (n % rows), *line[1:])
            for n, line in enumerate(lines[start : start + rows * columns])
            if line
        ]
        pages.append([*margins(len(pages) + 1), *placed])
    return pdf(*pages)
