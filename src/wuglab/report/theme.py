"""The look of every chart. The colours are Okabe and Ito's, which colour-blind readers can tell apart."""

from typing import Any

BLUE = "#0072B2"
VERMILION = "#D55E00"
GREEN = "#009E73"
ORANGE = "#E69F00"
PURPLE = "#CC79A7"
SKY = "#56B4E9"
INK = "#1F2933"
GREY = "#7B8794"
PALETTE = [BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, INK, GREY]
WIDTH = 640
NARROW = 280  # The room for a plot on a phone.

_LABELS = {"labelFontSize": 12, "titleFontSize": 13, "labelColor": INK, "titleColor": INK}
CONFIG: dict[str, Any] = {
    "font": "Helvetica, Arial, sans-serif",
    "background": "white",
    "view": {"stroke": None, "continuousWidth": WIDTH, "continuousHeight": 360},
    "mark": {"color": BLUE},
    "text": {"color": INK},
    "axis": {
        **_LABELS,
        "titleFontWeight": "normal",
        "titlePadding": 8,
        "labelSeparation": 4,
        "gridColor": "#EDF0F3",
        "domainColor": GREY,
        "tickColor": GREY,
    },
    "legend": {**_LABELS, "titleFontWeight": "normal", "symbolOpacity": 1},
    "header": _LABELS,
    "title": {"color": INK, "fontSize": 14, "anchor": "start", "subtitleColor": INK, "offset": 10},
    "range": {
        "category": PALETTE,
        "diverging": {"scheme": "blueorange"},
        "heatmap": {"scheme": "blues"},
        "ramp": {"scheme": "blues"},
    },
}
