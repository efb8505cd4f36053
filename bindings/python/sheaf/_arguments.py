"""Callers' values as the arrays and lists that the library takes."""

import os
from collections.abc import Iterable, Sequence, Set
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sheaf.errors import InvalidArgumentError
from sheaf.records import ID, NO_ID, Floats, Ids, Parses, Records

Path = str | os.PathLike[str]
Paths = Path | Iterable[Path]
Sentences = Iterable[Iterable[str | None]] | NDArray[np.integer[Any]]
Words = ArrayLike | Set[str]  # Ids, or texts.
Links = Parses | Iterable[ArrayLike]


def path_list(paths: Paths) -> list[Path]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def text_list(texts: Iterable[str]) -> Sequence[str]:
    if isinstance(texts, str):
        raise TypeError(f"expected a list of texts; write [{texts!r}] for one")
    return list(texts)


def ids_of(values: ArrayLike, name: str = "ids") -> Ids:
    """Refuses what a cast would quietly change."""
    array = np.asarray(values)
    if array.dtype != ID and array.size > 0:
        if array.dtype.kind not in "iu":
            raise InvalidArgumentError(f"{name} must be integers, not {array.dtype.name}")
        if array.min() < 0 or array.max() > NO_ID:
            raise InvalidArgumentError(f"{name} must lie from 0 to {NO_ID}")
    return _contiguous(array, ID)


def floats_of(values: ArrayLike) -> Floats:
    return _contiguous(values, np.dtype(np.float64))


def _contiguous(values: ArrayLike, dtype: np.dtype[Any]) -> NDArray[Any]:
    array = np.ascontiguousarray(values, dtype)
    return array if array.flags.aligned else array.copy()


def records_of(dtype: np.dtype[np.void], *columns: ArrayLike) -> Records:
    """Takes a column for each field. They broadcast, so that one value may stand for many."""
    names = dtype.names or ()
    arrays = [
        ids_of(column, name) if dtype[name] == ID else floats_of(column)
        for name, column in zip(names, columns, strict=True)
    ]
    try:
        records = np.empty(np.broadcast(*arrays).shape, dtype)
    except ValueError:
        shapes = ", ".join(str(array.shape) for array in arrays)
        raise InvalidArgumentError(f"the columns must be of one length, not {shapes}") from None
    for name, array in zip(names, arrays, strict=True):
        records[name] = array
    return records


def holds_ids(sentences: Sentences, lengths: ArrayLike | None) -> TypeGuard[NDArray[Any]]:
    if isinstance(sentences, np.ndarray) and sentences.dtype.kind not in "UTO":
        return True
    if lengths is not None:
        raise InvalidArgumentError("`lengths` goes with a NumPy array of ids, not token lists")
    return False


def id_sentences(tokens: NDArray[Any], lengths: ArrayLike | None) -> tuple[Ids, Ids]:
    if tokens.ndim != 1 and (tokens.ndim != 2 or lengths is not None):
        raise InvalidArgumentError("ids must have one dimension, or two and no `lengths`")
    if lengths is None:
        lengths = np.full(tokens.shape[:-1], tokens.shape[-1], ID)
    return ids_of(tokens), ids_of(lengths, "lengths")


def links_of(links: Links) -> tuple[Ids, Ids]:
    if isinstance(links, Parses):
        return ids_of(links.links, "links"), ids_of(links.counts, "counts")
    rows = [ids_of(sentence, "links") for sentence in links]
    if any(row.size > 0 and row.shape[1:] != (2,) for row in rows):
        raise InvalidArgumentError("each sentence's links must be rows of two positions")
    positions = np.concatenate([np.empty(0, ID), *(row.ravel() for row in rows)])
    return positions, ids_of([len(row) for row in rows])
