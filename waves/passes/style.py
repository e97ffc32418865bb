"""W2: the editor reads the translation as its readers will."""

from waves.passes.common.editing_knobs import TunableEditingPass


class Style(TunableEditingPass):
    name, wave = "style", "W2"
    outdated_by = (*TunableEditingPass.outdated_by, "style.j2")


PASS = Style()
