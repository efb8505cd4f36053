"""What calls return. The dtypes have the layout of the library's own records."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

NO_ID = 0xFFFFFFFF
WALL = "###LEFT-WALL###"

ID = np.dtype(np.uint32)
SIZE = np.dtype(np.uint64)
COUNT = np.dtype(np.float64)
VECTOR_VALUE = np.dtype(np.float32)
LINK = np.dtype((ID, (2,)))
PAIR_KEY = np.dtype([("left", ID), ("right", ID)], align=True)
PAIR = np.dtype([("left", ID), ("right", ID), ("count", COUNT), ("mi", COUNT)], align=True)
SECTION_KEY = np.dtype([("word", ID), ("disjunct", ID)], align=True)
SECTION = np.dtype([("word", ID), ("disjunct", ID), ("count", COUNT)], align=True)
MEMBERSHIP = np.dtype([("word", ID), ("word_class", ID), ("weight", COUNT)], align=True)
MARKED_MEMBERSHIP = np.dtype([*MEMBERSHIP.descr, ("sense", np.bool_)], align=True)
SIMILARITY = np.dtype([("a", ID), ("b", ID), ("score", COUNT)], align=True)
ROW_SIMILARITY = np.dtype([("a", ID), ("b", ID), ("score", np.float32)], align=True)

Ids = NDArray[np.uint32]
Floats = NDArray[np.float64]
Records = NDArray[np.void]


# By name. sheaf._calls adds those of its own records.
DTYPES = {name: value for name, value in globals().items() if isinstance(value, np.dtype)}


def _array_of(memory: NDArray[np.uint8], dtype: str) -> NDArray[Any]:
    return np.frombuffer(memory, DTYPES[dtype])


class Word(NamedTuple):
    """An entry of the vocabulary, with its occurrences and the sums of its pairs."""

    text: str
    is_class: bool
    occurrences: float
    left_sum: float
    right_sum: float


class Connector(NamedTuple):
    """A linked word's id, with "-" if it stands to the left and "+" if to the right.

    Calls take the word's text too.
    """

    word: int
    side: Literal["-", "+"]


class Disjunct(NamedTuple):
    """The linked words in sentence order. With none it is opaque, and `hash` identifies it."""

    connectors: tuple[Connector, ...] = ()
    hash: int = 0


class Matrix(NamedTuple):
    """A sparse matrix, and the word of each row."""

    matrix: "csr_array[np.float64]"
    vocabulary: NDArray[np.object_]


class DenseVectors(NamedTuple):
    """A row of length 1 for each word, the commonest word first."""

    matrix: NDArray[np.float32]
    vocabulary: NDArray[np.object_]  # The word of each row,
    ids: Ids  # and its id.
    singular_values: Floats  # One for each column.


@dataclass(frozen=True, eq=False)
class Parses:
    """The links of some sentences. An item is one sentence's, as rows of two positions from 0."""

    links: Ids  # Of all sentences, end to end.
    counts: Ids  # The number of links in each.
    split_sentences: int = 0  # Parsed in pieces.
    # For each token, its head's position, or `NO_ID` for a root. Empty unless it was projective.
    heads: Ids = field(default_factory=lambda: np.empty(0, np.uint32))

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, sentence: int) -> Ids:
        end = int(self._ends[sentence])
        return self.links[end - int(self.counts[sentence]) : end]

    def __iter__(self) -> Iterator[Ids]:
        return map(self.__getitem__, range(len(self)))

    @cached_property
    def _ends(self) -> NDArray[np.int64]:
        return np.cumsum(self.counts, dtype=np.int64)


@dataclass(frozen=True)
class Progress:
    """How far a call has got. `total` is 0 where it is not known."""

    stage: str
    unit: str
    done: int
    total: int


@dataclass(frozen=True, eq=False)
class Histogram:
    """How many pairs have their MI in each bin, outside all bins, or have none."""

    bins: NDArray[np.uint64]
    below: int
    above: int
    without_mi: int
