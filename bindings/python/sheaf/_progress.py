"""Where the library's progress and notices go."""

import logging
from collections.abc import Callable
from typing import Any

from sheaf.records import Progress

Display = bool | Callable[[Progress], object] | None


class Watcher:
    """Shows one tqdm bar at a time, or tells the caller's function instead."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self._bars: dict[tuple[str, str], Any] = {}

    def progress(self, stage: str, unit: str, done: int, total: int) -> None:
        if callable(self._display):
            self._display(Progress(stage, unit, done, total))
        elif self._display is not False:
            bar = self._bar(stage, unit, done, total)
            bar.total = total or None
            bar.update(done - bar.n)

    def notice(self, line: str) -> None:
        logging.getLogger("sheaf").warning("%s", line)

    def finish(self) -> None:
        bars, self._bars = self._bars, {}
        for bar in bars.values():
            bar.close()

    def _bar(self, stage: str, unit: str, done: int, total: int) -> Any:
        from tqdm.auto import tqdm  # Slow to import, and short calls show no bar.

        bar = self._bars.get((stage, unit))
        if bar is None:
            self.finish()
            bar = self._bars[stage, unit] = tqdm(
                desc=stage,
                unit="B" if unit == "bytes" else f" {unit}",
                unit_scale=True,
                initial=done,
                total=total or None,
                leave=False,
                disable=False if self._display else None,
            )
        return bar
