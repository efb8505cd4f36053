"""The engine, with its whole jobs."""

from typing import Unpack

from sheaf._arguments import Path, Paths, path_list
from sheaf._grammar import GrammarCalls
from sheaf._pairs import PairCalls
from sheaf.options import (
    ImportOptions,
    RatingOptions,
    TreebankOptions,
    VectorExportOptions,
)
from sheaf.reports import FormatReport, RatingReport, TreebankReport


class Engine(PairCalls, GrammarCalls):
    """A store open for writing, mirrored on an OpenCL device. A store has one engine at a time.

    Work is durable after `checkpoint` or `close`. An engine that is dropped, or still open when the
    program ends normally, is saved too. A `with` block closes the engine at its end, and after an
    exception drops what came after the last checkpoint. Calls are safe from several threads, take
    effect one at a time, and release the GIL.
    """

    def merge(self, other: Path, *, again: bool = False) -> None:
        """Adds another store's last checkpoint, matching words by their text, and recomputes MI.

        An empty engine becomes an exact copy instead. Raises ConflictError if the rules or the
        substitutions differ, or, without `again`, if both have counted the same input.
        """
        self._native.merge(other, again)

    def import_files(self, paths: Paths, **options: Unpack[ImportOptions]) -> FormatReport:
        """Adds the counts in tables, matrices, dumps or OpenCog's files. Takes `ImportOptions`.

        It adds all or nothing. An engine that has all its pairs from one file keeps that file's
        MI; otherwise MI is recomputed.
        """
        return self._native.import_files(path_list(paths), {**options, "observer": self._watcher})

    def export_word_vectors(
        self, output: Path, **options: Unpack[VectorExportOptions]
    ) -> FormatReport:
        """Writes `word_vectors` for gensim: .vec, .txt or .bin. Takes `VectorExportOptions`."""
        return self._native.export_word_vectors({**options, "output": output})

    def evaluate_treebank(self, paths: Paths, **options: Unpack[TreebankOptions]) -> TreebankReport:
        """Scores parses and classes against CoNLL-U files. Takes `TreebankOptions`."""
        return self._native.evaluate_treebank(path_list(paths), options)

    def evaluate_similarity(self, paths: Paths, **options: Unpack[RatingOptions]) -> RatingReport:
        """Ranks similarities against rows of two words and a rating. Takes `RatingOptions`."""
        return self._native.evaluate_similarity(path_list(paths), options)
