"""plot.py MARKDOWN_FILE SVG_FILE [TITLE]

Draws the first of whole_job.py's tables in a file: time, memory and disk, beside DuckDB.
"""

import sys
from itertools import dropwhile, takewhile
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure
from whole_job import HEAD

MEASURES = ("Time", "Peak host memory", "Disk")
SIDES = {"SheafDB": (2, "#0b6fb8"), "DuckDB": (5, "#b0b0b0")}  # The first column, and the colour.
BAR = 0.38


def read_rows(path: Path) -> list[list[str]]:
    heading = HEAD.splitlines()[0]
    lines = dropwhile(heading.__ne__, path.read_text(encoding="utf-8").splitlines())
    table = list(takewhile(lambda line: line.startswith("|"), lines))
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in table[2:]]


def amount(cell: str) -> float:
    return float(cell.split()[0].replace(",", "")) if cell[:1].isdigit() else 0


def draw(rows: list[list[str]], title: str) -> Figure:
    """Each size has a scale of its own, so that the lengths of its two bars compare truly."""
    figure = Figure(figsize=(9, 1.1 + 0.65 * len(rows)), layout="constrained")
    for measure, name in enumerate(MEASURES):
        axes = figure.add_subplot(1, len(MEASURES), measure + 1)
        for side, (label, (column, colour)) in enumerate(SIDES.items()):
            cells = [row[column + measure] for row in rows]
            lengths = [share(row, column + measure, measure) for row in rows]
            places = [size + BAR * (side - 0.5) for size in range(len(rows))]
            bars = axes.barh(places, lengths, BAR, color=colour, label=None if measure else label)
            axes.bar_label(bars, cells, padding=3)
        sizes = [f"{row[0]} tokens" if measure == 0 else "" for row in rows]
        axes.set(title=name, xlim=(0, 1.45), xticks=[], frame_on=False)
        axes.set_yticks(range(len(rows)), sizes)
        axes.tick_params(length=0)
        axes.invert_yaxis()
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    figure.suptitle(title)
    return figure


def share(row: list[str], column: int, measure: int) -> float:
    """Of the larger of both sides' figures."""
    return amount(row[column]) / max(amount(row[first + measure]) for first, _ in SIDES.values())


def main() -> None:
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    rows = read_rows(Path(sys.argv[1]))
    if not rows:
        sys.exit(f"{sys.argv[1]} has no table of whole_job.py's")
    title = sys.argv[3] if len(sys.argv) == 4 else "From text to pairs with MI, on disk"
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "sheaf"}):  # The same bytes each time.
        draw(rows, title).savefig(sys.argv[2], metadata={"Date": None})


if __name__ == "__main__":
    main()
