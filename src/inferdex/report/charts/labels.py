"""Direct labels that keep out of each other's way."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from inferdex.report.charts.plot import Mark, Plot
from inferdex.report.wording import shortened

LINE_HEIGHT = 14
POINT_FONT_SIZE = 11
CHARACTER_WIDTH = 5.8
GAP = 7
# The least room that a plot has between its axes, and the longest label, in each layout.
LAYOUTS = {"!narrow": (630, 34), "narrow": (235, 22)}
# Which way a label goes from its point, rightward and downward.
UPPER_LEFT_FIRST = [(-1, -1), (1, 1), (1, -1), (-1, 1)]
UPPER_RIGHT_FIRST = [(1, -1), (-1, 1), (1, 1), (-1, -1)]


class Box(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )


def spread(positions: Sequence[float], gap: float) -> list[float]:
    """Positions moved as little as it takes to be `gap` apart, in the order given."""
    order = sorted(range(len(positions)), key=positions.__getitem__)
    # Less its rank's share of the gaps, each position must not fall: pool those that do.
    pools: list[list[float]] = []
    for rank, index in enumerate(order):
        pools.append([positions[index] - rank * gap])
        while len(pools) > 1 and _mean(pools[-2]) > _mean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    levels = [_mean(pool) for pool in pools for _ in pool]
    moved = {index: levels[rank] + rank * gap for rank, index in enumerate(order)}
    return [moved[index] for index in range(len(positions))]


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)


def label_line_ends(plot: Plot, ends: Sequence[Mark]) -> None:
    """Name lines in the right margin. Each mark has y, color and text of one line or more."""
    lines = max((end["text"].count("\n") + 1 for end in ends), default=1)
    heights = [(1 - plot.y.share(end["y"])) * plot.height for end in ends]
    for end, height in zip(ends, spread(heights, lines * LINE_HEIGHT + 2), strict=True):
        plot.add(
            "text",
            [{"text": end["text"], "color": end["color"]}],
            x="width",
            y=round(height - (lines - 1) * LINE_HEIGHT / 2),
            dx=6,
            align="left",
            fontWeight="bold",
            lineBreak="\n",
        )


def label_points(
    plot: Plot,
    points: Sequence[Mark],
    sides: Sequence[tuple[int, int]] = tuple(UPPER_LEFT_FIRST),
    avoid: Sequence[Mark] = (),
) -> None:
    """Name as many points as fit, the first ones first. Each mark has x, y and text."""
    for layout, (width, length) in LAYOUTS.items():
        dots = [_pixel(plot, point, width) for point in [*points, *avoid]]
        taken = [Box(x - 3, x + 3, y - 3, y + 3) for x, y in dots]
        placed: dict[tuple[int, int], list[dict[str, Any]]] = {side: [] for side in sides}
        for point, (x, y) in zip(points, dots, strict=False):
            name = point["text"]
            # A long name gives up its provider's prefix first.
            text = shortened(name if len(name) <= length else name.split("/", 1)[-1], length)
            for side in sides:
                left, right = sorted(
                    x + side[0] * reach for reach in (GAP, GAP + len(text) * CHARACTER_WIDTH)
                )
                middle = y + side[1] * (GAP + 1)
                box = Box(left, right, middle - 6, middle + 6)
                inside = left >= 0 and right <= width and -3 <= box.top < plot.height - 12
                if inside and not any(map(box.meets, taken)):
                    taken.append(box)
                    placed[side].append({"x": point["x"], "y": point["y"], "text": text})
                    break
        for (across, down), marks in placed.items():
            style: dict[str, Any] = {
                "when": layout,
                "align": "left" if across > 0 else "right",
                "dx": across * GAP,
                "dy": down * (GAP + 1),
                "fontSize": POINT_FONT_SIZE,
            }
            plot.add_outlined(marks, **style)


def _pixel(plot: Plot, point: Mark, width: int) -> tuple[float, float]:
    return plot.x.share(point["x"]) * width, (1 - plot.y.share(point["y"])) * plot.height
