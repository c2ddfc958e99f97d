"""What a figure draws, as text. nbval cannot compare pixels, so it compares this.

Positions are fractions of their axes, to three decimals: fine enough to notice changed data, and
coarse enough to be the same on every processor.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, PathCollection, QuadMesh
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.ticker import FixedLocator
from matplotlib.transforms import Transform

from ..inputs import Array

# Give an artist `gid=CHAOTIC` if rounding errors grow in it, as they do in a bouncing run.
CHAOTIC = "chaotic"


def summarize(fig: Figure) -> str:
    """A line for each axes, and a line for each thing drawn in it."""
    lines = [text.get_text() for text in fig.texts]
    for ax in fig.axes:
        if ax.get_label() != "<colorbar>":
            lines.append(_frame(ax))
            lines.extend(f"  {line}" for line in _contents(ax))
    return "\n".join(lines)


def _frame(ax: Axes) -> str:
    parts = [ax.get_title("left") or ax.get_title() or "axes"]
    for axis in (ax.xaxis, ax.yaxis):
        low, high = np.multiply(axis.get_view_interval(), 1 + 1e-7)  # nudged off rounding ties
        ticks = f"{low:z.3g} to {high:z.3g}"
        if isinstance(axis.get_major_locator(), FixedLocator) or axis.have_units():
            ticks += " " + str([label.get_text() for label in axis.get_ticklabels()])
        parts.append(f"{axis.get_label_text()} {ticks}".strip())
    return " | ".join(parts)


def _contents(ax: Axes) -> Iterator[str]:
    def steady(artists: Any) -> list[Any]:
        return [a for a in artists if a.get_visible() and a.get_gid() != CHAOTIC]

    for artist in steady([*ax.lines, *ax.collections, *ax.images, *ax.artists]):
        label = str(artist.get_label())
        name = type(artist).__name__ if label[:1] in ("", "_") else label
        if isinstance(artist, Line2D | Collection) and not isinstance(artist, QuadMesh):
            yield f"{name}: {_cloud(ax, _pixels(artist))}"
        if getattr(artist, "get_array", lambda: None)() is not None:
            yield f"{name}: {_values(artist.get_array())}"
    if patches := steady(ax.patches):
        corners = [_vertices(patch.get_path(), patch.get_transform()) for patch in patches]
        yield f"{len(patches)} shapes: {_cloud(ax, np.vstack(corners))}"
    if texts := [text.get_text() for text in steady(ax.texts) if text.get_text()]:
        yield f"text: {texts}"


def _pixels(artist: Artist) -> Array:
    if isinstance(artist, Line2D):
        return artist.get_transform().transform(artist.get_xydata())
    assert isinstance(artist, Collection)
    if isinstance(artist, PathCollection):
        return artist.get_offset_transform().transform(artist.get_offsets())
    paths = [_vertices(path, artist.get_transform()) for path in artist.get_paths()]
    return np.vstack([np.empty((0, 2)), *paths])


def _vertices(path: Path, transform: Transform) -> Array:
    return transform.transform(np.reshape(path.vertices, (-1, 2)))


def _cloud(ax: Axes, pixels: Array) -> str:
    points = ax.transAxes.inverted().transform(pixels[np.isfinite(pixels).all(axis=1)])
    if len(points) == 0:
        return "empty"
    x, y = points.clip(-1, 2).T
    tilt = 4 * np.mean((x - x.mean()) * (y - y.mean()))
    return (
        f"{len(x)} points, centre {_rounded(x.mean(), y.mean())}, "
        f"spread {_rounded(x.std(), y.std())}, tilt {_rounded(tilt)}"
    )


def _values(array: Any) -> str:
    values = np.nan_to_num(np.ma.filled(array.astype(float), np.nan), posinf=0, neginf=0)
    slopes = [
        np.mean(np.moveaxis(values, axis, -1) * np.linspace(-1, 1, size))
        for axis, size in enumerate(values.shape)
    ]
    return (
        f"{values.shape} values, mean {_rounded(values.mean())}, "
        f"spread {_rounded(values.std())}, slope {_rounded(*slopes)}"
    )


def _rounded(*numbers: Any) -> str:
    return " ".join(f"{number + 1.234e-7:z.3f}" for number in numbers)  # nudged off rounding ties
