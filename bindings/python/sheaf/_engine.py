"""The engine, with its whole jobs."""

from typing import Unpack

from sheaf._arguments import Path, Paths, path_list
from sheaf._grammar import GrammarCalls
from sheaf._pairs import PairCalls
from sheaf.options import Format, LearnOptions, Measure, ParseOptions, Table, VectorOptions
from sheaf.reports import FormatReport, LearnReport, RatingReport, TreebankReport


class Engine(PairCalls, GrammarCalls):
    """A store open for writing, mirrored on an OpenCL device. A store has one engine at a time.

    Work is durable only after `checkpoint` or `close`. A `with` block closes the engine at its end,
    and after an exception drops what came after the last checkpoint. Calls are safe from several
    threads, take effect one at a time, and release the GIL.
    """

    def learn(
        self,
        paths: Paths,
        *,
        rounds: int = 1,
        replace: bool = False,
        **options: Unpack[LearnOptions],
    ) -> LearnReport:
        """Counts, computes MI, counts sections and clusters. Takes `LearnOptions`.

        It checkpoints after each stage, and the same call resumes a run that was cut off.

        rounds: In all. Each further one first substitutes and clears the sections.
        replace: Drop the sections that are there first.
        """
        keywords = {**options, "rounds": rounds, "replace": replace}
        return self._native.learn(path_list(paths), keywords)

    def merge(self, other: Path, *, again: bool = False) -> None:
        """Adds another store's last checkpoint, matching words by their text, and recomputes MI.

        An empty engine becomes an exact copy instead. Raises ConflictError if the rules or the
        substitutions differ, or, without `again`, if both have counted the same input.
        """
        self._native.merge(other, again)

    def import_files(
        self,
        paths: Paths,
        *,
        format: Format | None = None,
        what: Table | None = None,
        encoding: str = "",
        again: bool = False,
    ) -> FormatReport:
        """Adds the counts in tables, matrices, dumps or OpenCog's files, all or nothing.

        Each file tells its format and table where it can. An engine without pairs keeps the files'
        MI; otherwise MI is recomputed. `again` adds a dump whose inputs the store has counted.
        """
        options = {"format": format, "what": what, "encoding": encoding, "again": again}
        return self._native.import_files(path_list(paths), {**options, "watcher": self._watcher})

    def evaluate_treebank(
        self, paths: Paths, *, encoding: str = "", **options: Unpack[ParseOptions]
    ) -> TreebankReport:
        """Scores parses and classes against CoNLL-U files. Takes `ParseOptions`."""
        return self._native.evaluate_treebank(path_list(paths), {**options, "encoding": encoding})

    def evaluate_similarity(
        self,
        paths: Paths,
        *,
        measure: Measure = "cosine",
        encoding: str = "",
        **options: Unpack[VectorOptions],
    ) -> RatingReport:
        """Ranks similarities against rows of two words and a rating. Takes `VectorOptions`."""
        keywords = {**options, "measure": measure, "encoding": encoding}
        return self._native.evaluate_similarity(path_list(paths), keywords)
