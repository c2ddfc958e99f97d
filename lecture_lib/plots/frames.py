"""Fast frames: a figure's axes and labels are drawn once, and only what moves is drawn again."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure


class Stage:
    """What a figure holds now is its background. What a frame adds goes on top, for that frame."""

    def __init__(self, fig: Figure) -> None:
        self.figure = fig
        self._fixed = set(self._artists())
        self._containers = {ax: len(ax.containers) for ax in fig.axes}
        self._background: Any = None

    @contextmanager
    def frame(self, draw: Callable[[], str]) -> Iterator[str]:
        """Call `draw` and give its result. Inside the block, the canvas shows this frame."""
        try:
            result = draw()
            self._paint()
            yield result
        finally:
            for artist in self._added():
                artist.remove()
            for ax, count in self._containers.items():
                del ax.containers[count:]
                ax.set_prop_cycle(None)

    def _paint(self) -> None:
        added = self._added()
        # A frame that changes the background, say a title, still comes out right, only slower.
        if self._background is None or any(artist.stale for artist in self._fixed):
            self._paint_background(added)
        self.figure.canvas.restore_region(self._background)  # type: ignore[attr-defined]
        for artist in sorted(added, key=Artist.get_zorder):
            self.figure.draw_artist(artist)

    def _paint_background(self, added: list[Artist]) -> None:
        shown = [artist for artist in added if artist.get_visible()]
        for artist in shown:
            artist.set_visible(False)
        self.figure.canvas.draw()
        self._background = self.figure.canvas.copy_from_bbox(self.figure.bbox)  # type: ignore[attr-defined]
        for artist in shown:
            artist.set_visible(True)
        self.figure.set_layout_engine("none")  # from here on, the axes hold still
        for ax in self.figure.axes:
            ax.set_autoscale_on(False)
        for artist in self._fixed:
            artist.stale = False

    def _artists(self) -> Iterator[Artist]:
        for parent in (self.figure, *self.figure.axes):
            yield from (child for child in parent.get_children() if not isinstance(child, Axes))

    def _added(self) -> list[Artist]:
        return [artist for artist in self._artists() if artist not in self._fixed]
