"""Results as people and data frames read them: with words in place of ids."""

import dataclasses
import html
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sheaf._calls import WORD_FIELDS
from sheaf.records import ROW_SIMILARITY, Disjunct, Ids, Records

_SHOWN = 20  # Rows.


class _Column(NamedTuple):
    """Values, or with `texts` indices into those, so that a word is not copied for each row."""

    values: NDArray[Any]
    texts: NDArray[np.object_] | None = None

    def spelled(self, rows: slice = slice(None)) -> NDArray[Any]:
        return self.values[rows] if self.texts is None else self.texts[self.values[rows]]


class Table:
    """Named columns, from `View.table`. It iterates over its rows, and a name gives a column.

    `to_pandas()` makes a frame. Polars, DuckDB and PyArrow take the table as it is, through Arrow's
    interface. Words stay text, even `null` and `nan`.
    """

    def __init__(self, columns: dict[str, _Column]) -> None:
        self._columns = columns

    @property
    def columns(self) -> list[str]:
        return list(self._columns)

    def __len__(self) -> int:
        return max((len(column.values) for column in self._columns.values()), default=0)

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._columns[name].spelled()

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        for first in range(0, len(self), 1 << 12):
            yield from self._rows(slice(first, first + (1 << 12)))

    def to_pandas(self) -> Any:
        """A `pandas.DataFrame`."""
        import pandas

        return pandas.DataFrame({name: self[name] for name in self._columns})

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        import pyarrow

        arrays = {
            name: pyarrow.array(values)
            if texts is None
            else pyarrow.array(texts, pyarrow.large_string()).take(values)
            for name, (values, texts) in self._columns.items()
        }
        return pyarrow.table(arrays).__arrow_c_stream__(requested_schema)

    def __repr__(self) -> str:
        rows = [self.columns, *self._head()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        is_text = [self._columns[name].spelled(slice(0)).dtype == object for name in self._columns]
        lines = [
            "  ".join(
                cell.ljust(width) if left else cell.rjust(width)
                for cell, width, left in zip(row, widths, is_text, strict=True)
            ).rstrip()
            for row in rows
        ]
        return "\n".join([*lines, self._rest()]).rstrip()

    def _repr_html_(self) -> str:
        return html_table(self.columns, self._head()) + self._rest()

    def _rows(self, rows: slice) -> Iterator[tuple[Any, ...]]:
        return zip(*(each.spelled(rows).tolist() for each in self._columns.values()), strict=True)

    def _head(self) -> list[list[str]]:
        return [[*map(_shown, row)] for row in self._rows(slice(_SHOWN))]

    def _rest(self) -> str:
        return f"... and {len(self) - _SHOWN:,} more rows" if len(self) > _SHOWN else ""


def table_of(
    rows: Records | Sequence[Any],
    vocabulary: Callable[[], NDArray[np.object_]],
    disjuncts: Callable[[Ids], list[Disjunct]],
) -> Table:
    if not isinstance(rows, np.ndarray | np.void):
        fields = [_fields_of(row) for row in rows]
        columns = {name: [row[name] for row in fields] for name in (fields[0] if fields else ())}
        return Table({name: _Column(_array_of(cells)) for name, cells in columns.items()})
    if rows.dtype.names is None:
        raise TypeError("expected records; for an array of ids, use vocabulary()[ids]")
    records, words = np.ravel(rows), vocabulary()

    def column(name: str) -> _Column:
        values = np.array(records[name])
        if name == "disjunct":
            ids, indices = np.unique(values, return_inverse=True)
            texts = [_text_of(disjunct, words) for disjunct in disjuncts(ids)]
            return _Column(indices, np.array(texts, object))
        holds_words = name in WORD_FIELDS and records.dtype != ROW_SIMILARITY
        return _Column(values, words if holds_words else None)

    return Table({name: column(name) for name in rows.dtype.names})


def html_table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    def line(tag: str, cells: Iterable[object]) -> str:
        return f"<tr>{''.join(f'<{tag}>{html.escape(str(cell))}</{tag}>' for cell in cells)}</tr>"

    body = "".join(line("td", row) for row in rows)
    # The classes keep a notebook from reading the text between two dollar signs as a formula.
    return f'<table class="tex2jax_ignore mathjax_ignore">{line("th", headings)}{body}</table>'


def _fields_of(row: Any) -> dict[str, object]:
    if hasattr(row, "_asdict"):
        return dict(row._asdict())
    return {field.name: getattr(row, field.name) for field in dataclasses.fields(row)}


def _array_of(cells: list[object]) -> NDArray[Any]:
    return np.array(cells, object if isinstance(cells[0], str) else None)


def _text_of(disjunct: Disjunct, words: NDArray[np.object_]) -> str:
    connectors = " ".join(words[word] + side for word, side in disjunct.connectors)
    return connectors or f"#{disjunct.hash}"


def _shown(cell: object) -> str:
    if isinstance(cell, float):
        return (
            f"{cell:.0f}"
            if cell.is_integer()
            else f"{cell:.3f}"
            if abs(cell) > 0.01
            else f"{cell:.3g}"
        )
    return str(cell) if str(cell).isprintable() else repr(cell)
