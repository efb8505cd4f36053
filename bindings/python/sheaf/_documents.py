"""A column of documents, from a list or from any data frame library, as batches of text."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import astuple
from typing import Any

from sheaf.errors import BadInputError
from sheaf.reports import FileReport

_BATCH_BYTES = 1 << 23


class Documents:
    """Iterates once, and counts the documents and the missing values as it goes."""

    def __init__(self, column: Iterable[Any]) -> None:
        if isinstance(column, Mapping) or any(
            hasattr(type(column), name) for name in ("columns", "column_names")
        ):  # Iterating over one of these gives its names, or its rows.
            raise TypeError('expected one column of texts, but got a table; pass table["text"]')
        if not isinstance(column, Iterable):
            raise TypeError(
                f"expected a text or texts, but got {column!r}; count_files takes paths"
            )
        self._column = column
        self.read = self.missing = 0

    def __iter__(self) -> Iterator[bytes]:
        """An empty line ends a sentence, in raw and in tokenized text. There is always a batch."""
        batch = bytearray()
        for row, cell in enumerate(self._column):
            value = cell.as_py() if hasattr(cell, "as_py") else cell  # Arrow's.
            if _is_missing(value):
                self.missing += 1
                continue
            batch += _bytes_of(value, row) + b"\n\n"
            self.read += 1
            if len(batch) >= _BATCH_BYTES:
                yield bytes(batch)
                batch.clear()
        yield bytes(batch)


def sum_of(reports: Iterable[FileReport]) -> FileReport:
    return FileReport(*map(sum, zip(*map(astuple, reports), strict=True)))


def _is_missing(value: object) -> bool:
    if isinstance(value, float):
        return math.isnan(value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")  # Of pandas.


def _bytes_of(value: object, row: int) -> bytes:
    """Checked here, where the row is known."""
    try:
        text = value.decode() if isinstance(value, bytes) else value
        if not isinstance(text, str):
            raise BadInputError(f"row {row} is not text, but {type(value).__name__} {value!r:.60}")
        if "\0" in text:
            raise BadInputError(f"row {row} is binary, not text: it has a NUL")
        return text.removeprefix("\ufeff").encode()
    except UnicodeError as error:
        raise BadInputError(f"row {row} is not valid Unicode: {error}") from None
