"""One Altair definition gives the interactive chart of a page, and the SVG, PDF or PNG of a paper."""

import json
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from wuglab.data.io.atomic import replacing
from wuglab.data.io.download import cache_folder
from wuglab.errors import WuglabError
from wuglab.report.theme import CONFIG

if TYPE_CHECKING:
    import altair as alt

_NOT_IN_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"  # One would make a whole SVG unreadable.


@dataclass(frozen=True)
class Chart:
    """A chart of Polars frames. `name` is the name of the file that it is saved as."""

    name: str
    chart: "alt.TopLevelMixin"
    caption: str = ""

    def styled(self) -> "alt.TopLevelMixin":
        styled: alt.TopLevelMixin = self.chart.configure(**CONFIG)
        return styled

    def spec(self) -> dict[str, Any]:
        """The Vega-Lite specification, with its data."""
        import altair as alt

        # Altair's own conversion refuses over 5,000 rows, and lets NaN through.
        alt.data_transformers.register("wuglab", _values)
        with alt.data_transformers.enable("wuglab"):
            return self.chart.to_dict(validate=False) | {"config": CONFIG}

    def save(self, path: Path) -> None:
        """Write the chart in the format that the suffix names: .svg, .pdf or .png."""
        import vl_convert

        svg = vl_convert.vegalite_to_svg(self.spec(), _vega_lite_version())
        if path.suffix == ".pdf":
            path.write_bytes(vl_convert.svg_to_pdf(svg))
        elif path.suffix == ".png":
            path.write_bytes(vl_convert.svg_to_png(svg, ppi=300))
        else:
            path.write_bytes(svg.encode())


@cache
def vega_bundle() -> str:
    """Vega, Vega-Lite and Vega-Embed as one script. vl-convert takes seconds to build it, so it is kept."""
    kept = cache_folder() / "vega" / f"{version('vl-convert-python')}-{_vega_lite_version()}.js"
    if kept.is_file():
        return kept.read_bytes().decode()
    import vl_convert

    bundle = vl_convert.javascript_bundle(vl_version=_vega_lite_version())  # type: ignore[call-arg]
    with suppress(OSError, WuglabError), replacing(kept) as draft:  # Without it, reports are only slower.
        draft.write_bytes(bundle.encode())
    return bundle


def _values(frame: Any) -> dict[str, Any]:
    words = pl.col(pl.String).str.replace_all(_NOT_IN_XML, "\ufffd")
    return {"values": json.loads(frame.with_columns(words).write_json())}


def _vega_lite_version() -> str:
    import altair as alt

    return alt.VEGALITE_VERSION.rpartition(".")[0]
