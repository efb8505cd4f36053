"""An engine's calls on pairs."""

from typing import Literal, Unpack

import numpy as np
from numpy.typing import ArrayLike

from sheaf._arguments import Paths, Sentences, floats_of, path_list, records_of
from sheaf._session import Session
from sheaf.options import FileOptions, TextOptions
from sheaf.records import PAIR, PAIR_KEY, Floats, Histogram, Records
from sheaf.reports import FileReport, TrimReport


class PairCalls(Session):
    def count(
        self,
        sentences: Sentences,
        lengths: ArrayLike | None = None,
        *,
        window: int | None = None,
        map_words: bool = True,
    ) -> None:
        """Counts the pairs of some sentences, however few.

        sentences: Lists of tokens, to which the store's case and wall apply. Or a NumPy array of
            ids, taken as they are: a sentence, a sentence in each row, or sentences end to end.
        lengths: Of the sentences, if they are ids end to end.
        window: For this call alone.
        map_words: Replace words as earlier substitutions did.
        """
        plain = window is None and map_words is True
        count, options = (
            self._native.count,
            {} if plain else {"window": window, "map_words": map_words},
        )
        self._add_sentences(sentences, lengths, lambda ids: count(ids, options), plain=plain)

    def count_text(self, text: str, **options: Unpack[TextOptions]) -> FileReport:
        """Splits text into sentences and words, and counts the pairs. Takes `TextOptions`."""
        return self._native.count_text(text, options)

    def count_files(
        self,
        paths: Paths,
        *,
        mi: Literal["all", "dirty", "none"] = "all",
        **options: Unpack[FileOptions],
    ) -> FileReport:
        """Counts files, folders and archives, computes MI and checkpoints. Takes `FileOptions`.

        It knows inputs by their content: it skips a finished one, and continues one that is half
        done or has grown. On Ctrl-C it saves how far it got, so the same call resumes.
        """
        return self._native.count_files(path_list(paths), options, mi)

    def add_pairs(
        self, left: ArrayLike, right: ArrayLike, counts: ArrayLike, mi: ArrayLike | None = None
    ) -> None:
        """Adds to the counts of pairs of ids. A pair that comes with an MI keeps it."""
        if mi is None:
            self._native.add_pairs(records_of(PAIR, left, right, counts, np.nan))
        else:
            self._native.add_pairs_with_mi(records_of(PAIR, left, right, counts, mi))

    def set_pairs(self, left: ArrayLike, right: ArrayLike, counts: ArrayLike) -> None:
        """Sets the counts of pairs of ids, in order. A count of 0 is no pair."""
        self._native.set_pairs(records_of(PAIR, left, right, counts, np.nan))

    def erase_pairs(self, left: ArrayLike, right: ArrayLike) -> None:
        """Removes pairs of ids."""
        self._native.erase_pairs(records_of(PAIR_KEY, left, right))

    def compute_mi(self, *, dirty: bool = False) -> int:
        """Sets the MI of all pairs, or of those whose own count has changed. Returns how many."""
        return self._native.compute_mi("dirty" if dirty else "all")

    def mi_histogram(self, low: float = -10, high: float = 25, bins: int = 35) -> Histogram:
        """Counts pairs in bins of equal width. A bin includes its lower edge."""
        return self._native.mi_histogram({"low": low, "high": high, "bins": bins})

    def count_pairs(self, *, mi_above: float | None = None, min_count: float = 0) -> int:
        """How many pairs `filter_pairs` would return."""
        return self._native.count_pairs({"mi_above": mi_above, "min_count": min_count})

    def filter_pairs(self, *, mi_above: float | None = None, min_count: float = 0) -> Records:
        """Each `PAIR` that passes, chosen on the device."""
        return self._native.filter_pairs({"mi_above": mi_above, "min_count": min_count})

    def trim_pairs(self, *, min_count: float = 0, min_word_count: float = 0) -> TrimReport:
        """Removes pairs under a count, or whose words' sums are under one, and recomputes MI."""
        return self._native.trim_pairs({"min_count": min_count, "min_word_count": min_word_count})

    def mi_of(
        self, counts: ArrayLike, left_sums: ArrayLike, right_sums: ArrayLike, total: float
    ) -> Floats:
        """log2(count * total / (left * right)) of arrays of one length, without the store."""
        return self._native.mi_of(
            floats_of(counts), floats_of(left_sums), floats_of(right_sums), total
        )
