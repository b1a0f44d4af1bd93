"""The one design. Blue is the finding, orange its contrast, grey the context."""

INK = "#1f2933"
MUTED = "#5c6773"
GREY = "#9aa5b1"
PALE = "#dfe3e8"
GRID = "#edf0f2"
# Okabe and Ito's hues, which stay apart under the common kinds of colour blindness.
BLUE = "#0072b2"
ORANGE = "#d55e00"
SKY = "#56b4e9"
# Light to dark, so that their order survives printing in grey.
BLUES = ["#d6e8f4", "#a3cbe5", "#5fa5d1", "#1f77b4", "#0a4470"]
LINE_BLUES = ["#7ab3d9", "#4192c6", "#1468a3", "#08345a"]

FONT = "Helvetica Neue, Helvetica, Arial, Liberation Sans, sans-serif"
FONT_SIZE = 12
WIDTH = 760

CONFIG = {
    "font": FONT,
    "aria": False,
    "view": {"stroke": None},
    "text": {"fontSize": FONT_SIZE, "color": INK},
    "axis": {
        "domain": False,
        "ticks": False,
        "gridColor": GRID,
        "labelColor": MUTED,
        "labelFontSize": FONT_SIZE,
        "labelPadding": 6,
        "labelOverlap": "greedy",
        "labelSeparation": 8,
        "titleColor": MUTED,
        "titleFontSize": FONT_SIZE,
        "titleFontWeight": "normal",
        "titlePadding": 8,
        "domainColor": GREY,
        "tickColor": GREY,
    },
    "axisY": {"titleAngle": 0, "titleAlign": "left", "titleX": 0, "titleY": -12},
}
