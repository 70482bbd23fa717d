"""One Altair definition gives the interactive chart of a page, and the SVG, PDF or PNG of a paper."""

import json
import re
import textwrap
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

import polars as pl

from wuglab.data.io.atomic import replacing
from wuglab.data.io.download import cache_folder
from wuglab.errors import WuglabError
from wuglab.report.theme import CONFIG

if TYPE_CHECKING:
    import altair as alt

_NOT_IN_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"  # One would make a whole SVG unreadable.
_ALTAIR_ROWS = 5000  # Altair refuses a frame with more.
_TITLE_LETTERS, _SUBTITLE_LETTERS = 80, 100
_converting = Lock()  # Altair's choice of conversion is global.


@dataclass(frozen=True)
class Chart:
    """A chart of Polars frames. `name` ends the name of the file that it is saved as."""

    name: str
    chart: "alt.TopLevelMixin"
    caption: str = ""
    title: str = ""
    """Heads the saved figure, which has no page around it. By default, the heading of its section."""
    subtitle: str = ""
    """Such as r and n. By default, the title of the page."""
    narrow: "alt.TopLevelMixin | None" = None
    """Takes its place on a phone, if it cannot simply be squeezed."""

    def styled(self) -> "alt.TopLevelMixin":
        """The chart for a user to restyle, show or save with Altair."""
        styled: alt.TopLevelMixin = _unlimited(self.chart).configure(**CONFIG)
        return styled.properties(title=self._heading())

    def spec(self) -> dict[str, Any]:
        """The Vega-Lite specification, with its data."""
        return _spec(self.chart) | {"title": self._heading()}

    def pack(self) -> dict[str, Any]:
        """What `charts.js` reads. The two widths share their data."""
        wide, narrow = self.spec(), {} if self.narrow is None else _spec(self.narrow)
        datasets = wide.pop("datasets", {}) | narrow.pop("datasets", {})
        return {"wide": wide, "narrow": narrow or None, "datasets": datasets}

    def _heading(self) -> dict[str, list[str]]:
        title, subtitle = (re.sub(_NOT_IN_XML, "\ufffd", text) for text in (self.title, self.subtitle))
        return {
            "text": textwrap.wrap(title, _TITLE_LETTERS),
            "subtitle": textwrap.wrap(subtitle, _SUBTITLE_LETTERS),
        }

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


def _spec(chart: "alt.TopLevelMixin") -> dict[str, Any]:
    import altair as alt

    # Altair's own conversion refuses large frames, and lets NaN through.
    alt.data_transformers.register("wuglab", _values)
    with _converting, alt.data_transformers.enable("wuglab"):
        return chart.to_dict(validate=False) | {"config": CONFIG}


def _unlimited(chart: Any) -> Any:
    """A copy whose large frames are plain values, of which Altair takes any number."""
    chart = chart.copy(deep=False)
    if isinstance(chart.data, pl.DataFrame) and chart.data.height > _ALTAIR_ROWS:
        chart.data = _values(chart.data)
    for parts in ("layer", "hconcat", "vconcat", "concat"):
        if hasattr(chart, parts):
            chart[parts] = [_unlimited(part) for part in chart[parts]]
    return chart


def _values(frame: Any) -> dict[str, Any]:
    words = pl.col(pl.String).str.replace_all(_NOT_IN_XML, "\ufffd")
    return {"values": json.loads(frame.with_columns(words).write_json())}


def _vega_lite_version() -> str:
    import altair as alt

    return alt.VEGALITE_VERSION.rpartition(".")[0]
