# Written by scripts/generate from the headers in include/sheaf/. Change those instead.
# fmt: off
# ruff: noqa: E501, F401, RUF100
# mypy: disable-error-code="no-any-return"
"""The calls that take just what their C++ namesakes take, and the dtypes of their records."""

from collections.abc import Iterable
from typing import Unpack

import numpy as np

from sheaf import _core, reports
from sheaf import options as _options
from sheaf._arguments import Paths, Words, path_list, text_list
from sheaf._handle import Handle
from sheaf.records import DTYPES, Ids, Records

WORD_FIELDS = frozenset(['a', 'b', 'left', 'right', 'word', 'word_class'])
DTYPES["SCORED_PAIR"] = np.dtype([('left', 'u4'), ('right', 'u4'), ('count', 'f8'), ('mi', 'f8'), ('score', 'f8')], align=True)


class ViewCalls(Handle):
    """Part of `View`."""

    def find_tokens(self, tokens: Iterable[str]) -> Ids:
        """The ids of tokens under the store's case rule. One that the store lacks has the highest id,
        which stands for no word.
        """
        return _core.calls.find_tokens(self._native, text_list(tokens))

    def collocations(self, word: str | int | None = None, **options: Unpack[_options.CollocationOptions]) -> Records:
        """The best pairs by a measure of association: by falling score, then falling count, then key.
        The word that is asked about is never left out, as a stop word or as punctuation. Takes
        `CollocationOptions`. Returns `SCORED_PAIR` records.
        """
        return _core.calls.collocations(self._native, {**options, "word": self._id_of(word)})

    def inputs(self) -> list[reports.Input]:
        """What has been counted, parsed and imported, in the order in which each last had a part
        added.
        """
        return _core.calls.inputs(self._native)


class EngineCalls(Handle):
    """Part of `Engine`."""

    def checkpoint(self) -> int:
        """Saves what has changed, all or nothing, and returns the generation. After a failure the data
        is still there, and a later checkpoint saves it. Raises ConflictError in the callback of a
        call that is midway through a change, as a checkpoint in the background does.
        """
        return _core.calls.checkpoint(self._native)

    def start_checkpoint(self) -> None:
        """Begins a checkpoint of the present state, which is written while other calls go on. If it
        fails, the next call that checkpoints, waits or closes reports that.
        """
        _core.calls.start_checkpoint(self._native)

    def wait_for_checkpoint(self) -> int:
        """Waits for the checkpoint in the background, and returns the generation."""
        return _core.calls.wait_for_checkpoint(self._native)

    def refresh(self) -> int:
        """Moves a read-only engine on to the newest checkpoint, and returns its generation. It reads
        only what has changed. If it fails, the engine stays at its old checkpoint.
        """
        return _core.calls.refresh(self._native)

    def intern_tokens(self, tokens: Iterable[str]) -> Ids:
        """The ids of tokens under the store's case rule. New ones join the vocabulary with a count of
        0.
        """
        return _core.calls.intern_tokens(self._native, text_list(tokens))

    def remove_files(self, paths: Paths, *, mi: _options.MiPass = "all", **options: Unpack[_options.TextOptions]) -> reports.FileReport:
        """Takes counted files out again, exactly and all or nothing, with the options that they were
        counted by. Then it makes the MI pass and checkpoints. Their words keep their ids, and their
        sections stay. Raises ConflictError for a file that the store has not counted, or if the
        store has been trimmed or substituted since. Takes `TextOptions`.
        """
        return _core.calls.remove_files(self._native, path_list(paths), {**options}, mi)

    def clear_sections(self) -> None:
        """Drops all sections, disjuncts and senses, and forgets which inputs they came from."""
        _core.calls.clear_sections(self._native)

    def vote(self, members: Words) -> reports.VoteReport:
        """Merges words or classes into a class, by moving the sections that they share and the rare
        ones. Each word keeps its other senses.
        """
        return _core.calls.vote(self._native, self._word_ids(members))

    def substitute(self) -> reports.SubstitutionReport:
        """Replaces each word by its strongest class in pairs, word counts and sections, adds up the
        duplicates and recomputes MI. Later text is mapped the same way.
        """
        return _core.calls.substitute(self._native)
