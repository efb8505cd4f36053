"""The reads that Engine and Reader share."""

from collections.abc import Callable, Iterable, Sequence
from types import TracebackType
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sheaf import _core
from sheaf._arguments import Path, Words, ids_of, records_of
from sheaf._calls import ViewCalls
from sheaf._handle import with_ids, words_in
from sheaf._table import Table, html_table, table_of
from sheaf.errors import Error, InvalidArgumentError, NotReadyError
from sheaf.records import (
    MEMBERSHIP,
    NO_ID,
    PAIR,
    PAIR_KEY,
    SECTION,
    SECTION_KEY,
    Disjunct,
    Floats,
    Ids,
    Matrix,
    Records,
    Word,
)

Selection = str | int | range | None


class View(ViewCalls):
    """The reads of a store. All are safe from several threads.

    Where a call takes words, each is an id, or a text as `lookup` takes it.
    """

    _store: Path | None

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self.close()

    def __repr__(self) -> str:
        sizes = ", ".join(f"{name}: {value}" for name, value in self._summary())
        return f"<sheaf.{type(self).__name__} {sizes}>"

    def _repr_html_(self) -> str:
        return html_table([f"sheaf.{type(self).__name__}", ""], self._summary())

    def close(self) -> None:
        """Releases the store. Closing twice is harmless."""
        self._native.release()

    def vocabulary(self) -> NDArray[np.object_]:
        """The text of each id, with `class:NAME` for a class. Index it with an array of ids."""
        return np.array(self._native.labels(), object)

    def table(self, rows: Records | Sequence[object]) -> Table:
        """What a call returned, with words in place of ids, to show or to hand to pandas or Arrow.

        It takes any array of records, and lists such as those of `words` and `inputs`.
        """
        return table_of(rows, self.vocabulary, self.disjuncts)

    def words(self, ids: Words | None = None) -> list[Word]:
        """These entries of the vocabulary, or all of them, with their counts."""
        return self._native.all_words() if ids is None else self._native.words(self._word_ids(ids))

    def lookup(self, query: str) -> int:
        """The id of a word under the store's case rule, or of `class:NAME`; or NotFoundError."""
        return self._native.lookup(query)

    def get_pairs(self, left: Words, right: Words) -> Records:
        """A `PAIR` for each two words. One that the store lacks has count 0; no MI is NaN."""
        keys = records_of(PAIR_KEY, self._word_ids(left), self._word_ids(right))
        return self._native.get_pairs(keys).reshape(keys.shape)

    def pairs(self, left: Selection = None) -> Records:
        """Every `PAIR` in key order, or those of one left word or of a range of ids."""
        batches = [np.empty(0, PAIR)]
        self.scan_pairs(batches.append, left)
        return np.concatenate(batches)

    def scan_pairs(self, visit: Callable[[Records], object], left: Selection = None) -> None:
        """Like `pairs`, but hands `visit` a batch at a time. It may raise to end the scan."""
        self._native.scan_pairs(visit, self._range_of(left))

    def adjacent_pairs(self, left: Selection = None) -> Records:
        """Like `pairs`, for the ordered pairs at distance 1 of a store that keeps them."""
        batches = [np.empty(0, PAIR)]
        self._native.scan_adjacent_pairs(batches.append, self._range_of(left))
        return np.concatenate(batches)

    def pair_matrix(self, values: Literal["count", "mi"] = "count") -> Matrix:
        """The pairs as a square `csr_array`, left words by right words, and the vocabulary.

        An unordered store's is symmetric. "mi" raises NotReadyError if a pair has none.
        """
        from scipy import sparse  # Slow to import, and only matrices need it.

        if values not in ("count", "mi"):
            raise InvalidArgumentError(f"values: expected 'count' or 'mi', but got {values!r}")
        data, columns, starts = self._native.pair_rows(values == "mi")
        if values == "mi" and np.isnan(data).any():
            raise NotReadyError("some pairs have no MI; call compute_mi first")
        vocabulary = self.vocabulary()
        size = len(vocabulary)
        starts = np.pad(starts, (0, size + 1 - len(starts)), "edge")
        index = np.int32 if max(len(data), size) < 2**31 else np.int64
        matrix = sparse.csr_array(
            (data, columns.astype(index), starts.astype(index)), shape=(size, size)
        )
        if self._native.rules().get("unordered"):
            # Adding the transpose would drop the pairs whose MI is 0.
            half = matrix.tocoo()
            both = np.concatenate([half.row, half.col]), np.concatenate([half.col, half.row])
            matrix = sparse.csr_array((np.tile(half.data, 2), both), shape=(size, size))
        return Matrix(matrix, vocabulary)

    def disjuncts(self, ids: ArrayLike) -> list[Disjunct]:
        """The disjuncts that have these ids."""
        return self._native.disjuncts(ids_of(ids))

    def find_disjuncts(self, disjuncts: Iterable[Disjunct]) -> Ids:
        """The ids of these disjuncts, with `NO_ID` for those that the store lacks."""
        listed = list(disjuncts)
        return self._native.find_disjuncts(with_ids(listed, self._word_ids(words_in(listed))))

    def get_sections(self, words: Words, disjuncts: ArrayLike) -> Floats:
        """A count for each word and disjunct's id, 0 where there is no such section."""
        keys = records_of(SECTION_KEY, self._word_ids(words), disjuncts)
        return self._native.get_sections(keys).reshape(keys.shape)

    def sections(self, word: Selection = None) -> Records:
        """Every `SECTION` in key order, or those of one word or of a range of ids."""
        batches = [np.empty(0, SECTION)]
        self.scan_sections(batches.append, word)
        return np.concatenate(batches)

    def scan_sections(self, visit: Callable[[Records], object], word: Selection = None) -> None:
        """Like `sections`, but hands `visit` a batch at a time. It may raise to end the scan."""
        self._native.scan_sections(visit, self._range_of(word))

    def section_matrix(self) -> Matrix:
        """The sections' counts as a `csr_array`, words by disjunct ids, and the vocabulary."""
        from scipy import sparse

        sections = self.sections()
        vocabulary = self.vocabulary()
        entries = sections["count"], (sections["word"], sections["disjunct"])
        shape = len(vocabulary), self.info().disjuncts
        return Matrix(sparse.csr_array(entries, shape=shape), vocabulary)

    def memberships(self) -> Records:
        """Every `MEMBERSHIP`, ordered by word, then class."""
        return _unmarked(self._native.memberships())

    def senses(self) -> Records:
        """The memberships whose class holds a part of the word's sections, as after a vote."""
        marked = self._native.memberships()
        return _unmarked(marked[marked["sense"]])

    def learner_state(self) -> bytes:
        """The bytes last given to `Engine.set_learner_state`."""
        return self._native.learner_state()

    def _summary(self) -> list[tuple[str, object]]:
        rows: list[tuple[str, object]] = [("store", self._store or "in memory")]
        try:
            info = self.info()
        except Error as error:
            return [*rows, ("state", error)]
        sizes = "words", "pairs", "observations", "sections", "classes"
        rows += [(name, f"{getattr(info, name):,.0f}") for name in sizes]
        rules = " ".join(f"{name}={value!r}" for name, value in info.rules.items())
        stale = [name for name in ("mi", "sections", "classes") if getattr(info, f"{name}_stale")]
        return [*rows, ("rules", rules or "none fixed"), ("stale", " ".join(stale) or "nothing")]

    def _range_of(self, words: Selection) -> tuple[int, int]:
        if isinstance(words, range):
            if words.step != 1:
                raise InvalidArgumentError("a range of ids must have a step of 1")
            return words.start, max(words.start, words.stop)
        word = self._id_of(words)
        return (0, NO_ID) if word is None else (word, word + 1)


class Reader(View):
    """A store's last checkpoint, read without a device. It stays whole while a writer goes on."""

    def __init__(self, store: Path) -> None:
        self._store = store
        self._native = _core.View(store)


def _unmarked(memberships: Records) -> Records:
    return memberships[["word", "word_class", "weight"]].astype(MEMBERSHIP)
