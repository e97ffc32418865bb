"""Sets the direction of a Word document's text. Word does not work it out from the letters."""

from lxml import etree

from config.languages import RIGHT_TO_LEFT, Pair
from waves.formats.common.xml import Element, local
from waves.formats.docx.paragraph import W
from waves.language.scripts import count_letters, script_run

# The schema fixes the order of properties. For each that is set here: those that must follow it.
_LATER = {
    "pPr": "adjustRightInd snapToGrid spacing ind contextualSpacing mirrorIndents suppressOverlap "
    "jc textDirection textAlignment textboxTightWrap outlineLvl divId cnfStyle rPr sectPr "
    "pPrChange",
    "rPr": "cs em lang eastAsianLayout specVanish oMath rPrChange",
    "sectPr": "rtlGutter docGrid printerSettings sectPrChange",
    "tblPr": "tblStyleRowBandSize tblStyleColBandSize tblW jc tblCellSpacing tblInd tblBorders shd "
    "tblLayout tblCellMar tblLook tblCaption tblDescription tblPrChange",
}
_SWITCHES = {"pPr": "bidi", "rPr": "rtl", "sectPr": "bidi", "tblPr": "bidiVisual"}
# Right-to-left text takes its weight, slant and size from twins of the usual properties.
_TWINNED = ("b", "i", "sz")


def set_direction(root: Element, pair: Pair) -> None:
    """Each paragraph and run goes by its own letters, since a bilingual book has both kinds."""
    language = pair.target
    if not (language.right_to_left or pair.source.right_to_left):
        return
    etree.strip_elements(root, *(W + switch for switch in _SWITCHES.values()))
    for paragraph in root.iter(f"{W}p"):
        turned = _reads_leftwards(paragraph, otherwise=language.right_to_left)
        # One that does not say takes its section's direction.
        if turned or language.right_to_left:
            _switch(_properties(paragraph, "pPr"), on=turned)
        for run in paragraph.iter(f"{W}r"):
            if _reads_leftwards(run, otherwise=turned):
                _switch(_properties(run, "rPr"))
    if not language.right_to_left:
        return
    for properties in root.iter(f"{W}sectPr", f"{W}tblPr"):
        _switch(properties)
    for tag in root.iter(f"{W}lang"):
        tag.set(f"{W}bidi", language.tag)
    for look in list(root.iter(*(W + name for name in _TWINNED))):
        if (after := look.getnext()) is None or after.tag != f"{W}{local(look)}Cs":
            look.addnext(etree.Element(f"{W}{local(look)}Cs", dict(look.attrib)))


def _reads_leftwards(element: Element, otherwise: bool) -> bool:
    text = "".join(each.text or "" for each in element.iter(f"{W}t"))
    letters = count_letters(text)
    own = sum(map(len, script_run(RIGHT_TO_LEFT).findall(text)))
    return 3 * own > letters if letters else otherwise


def _properties(element: Element, name: str) -> Element:
    if (found := element.find(W + name)) is None:
        element.insert(0, found := etree.Element(W + name))
    return found


def _switch(properties: Element, on: bool = True) -> None:
    name = local(properties)
    if properties.find(W + _SWITCHES[name]) is None:
        later = (at for at, each in enumerate(properties) if local(each) in _LATER[name].split())
        switch = etree.Element(W + _SWITCHES[name], {} if on else {f"{W}val": "0"})
        properties.insert(next(later, len(properties)), switch)
