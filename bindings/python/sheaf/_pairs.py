"""An engine's calls on pairs."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from sheaf._arguments import Paths, Sentences, Words, floats_of, path_list, records_of
from sheaf._documents import Documents, sum_of
from sheaf._session import Session
from sheaf.options import CountOptions, FileOptions, MiPass, TextOptions
from sheaf.records import PAIR, PAIR_KEY, Floats, Histogram
from sheaf.reports import FileReport


class PairCalls(Session):
    def count(
        self,
        sentences: Sentences,
        lengths: ArrayLike | None = None,
        **options: Unpack[CountOptions],
    ) -> None:
        """Counts the pairs of some sentences, however few. Takes `CountOptions`.

        sentences: Lists of tokens, to which the store's case and wall apply. Or a NumPy array of
            ids, taken as they are: a sentence, a sentence in each row, or sentences end to end.
            None, or `NO_ID`, is a gap: it takes up a place, but is in no pair.
        lengths: Of the sentences, if they are ids end to end.
        """
        count, plain = self._native.count, not options
        self._add_sentences(
            sentences, lengths, lambda ids: count(ids, options), plain=plain, gaps=True
        )

    def count_text(
        self, text: str | bytes | Iterable[Any], **options: Unpack[TextOptions]
    ) -> FileReport:
        """Splits text into sentences and words, and counts the pairs. Takes `TextOptions`.

        text: A string, or any iterable of documents, such as a column of pandas, Polars, Arrow or a
            dataset. It is read a batch at a time, and counted whole or not at all. The report gives
            the documents as `inputs`, and the missing values as `empty_records`.
        """
        if isinstance(text, str | bytes):
            return self._native.count_text(text, options)
        documents = Documents(text)
        total = self.atomically(
            lambda: sum_of(self._native.count_text(batch, options) for batch in documents)
        )
        return replace(total, inputs=documents.read, empty_records=documents.missing)

    def count_files(
        self,
        paths: Paths,
        *,
        mi: MiPass = "all",
        **options: Unpack[FileOptions],
    ) -> FileReport:
        """Counts files, folders and archives, computes MI and checkpoints. Takes `FileOptions`.

        It knows inputs by their content: it skips a finished one, and continues one that is half
        done or has grown. On Ctrl-C it saves how far it got, so the same call resumes.
        """
        return self._native.count_files(path_list(paths), options, mi)

    def add_pairs(
        self, left: Words, right: Words, counts: ArrayLike, mi: ArrayLike | None = None
    ) -> None:
        """Adds to the counts of pairs. A pair that comes with an MI keeps it."""
        add = self._native.add_pairs if mi is None else self._native.add_pairs_with_mi
        values = counts, np.nan if mi is None else mi
        self._add_words(lambda a, b: add(records_of(PAIR, a, b, *values)), left, right)

    def set_pairs(self, left: Words, right: Words, counts: ArrayLike) -> None:
        """Sets the counts of pairs, in order. A count of 0 is no pair."""
        assign = self._native.set_pairs
        self._add_words(lambda a, b: assign(records_of(PAIR, a, b, counts, np.nan)), left, right)

    def erase_pairs(self, left: Words, right: Words) -> None:
        """Removes pairs."""
        self._native.erase_pairs(records_of(PAIR_KEY, self._word_ids(left), self._word_ids(right)))

    def compute_mi(self, *, dirty: bool = False) -> int:
        """Sets the MI of all pairs, or of those whose own count has changed. Returns how many."""
        return self._native.compute_mi("dirty" if dirty else "all")

    def mi_histogram(
        self, low: float | None = None, high: float | None = None, bins: int | None = None
    ) -> Histogram:
        """Counts pairs in bins of equal width. `HistogramOptions` gives the defaults."""
        return self._native.mi_histogram({"low": low, "high": high, "bins": bins})

    def mi_of(
        self, counts: ArrayLike, left_sums: ArrayLike, right_sums: ArrayLike, total: float
    ) -> Floats:
        """log2(count * total / (left * right)) of arrays of one length, without the store."""
        return self._native.mi_of(
            floats_of(counts), floats_of(left_sums), floats_of(right_sums), total
        )
