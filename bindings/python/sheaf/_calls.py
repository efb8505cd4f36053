# Written by scripts/generate from the headers in include/sheaf/. Change those instead.
# fmt: off
# ruff: noqa
"""The calls that take just what their C++ namesakes take."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Unpack

import numpy as np
from numpy.typing import NDArray

from sheaf import _core, options as _options, records, reports
from sheaf._arguments import Path, Paths, Words, path_list, text_list
from sheaf._handle import Handle
from sheaf.records import DTYPES, Floats, Ids, Records

WORD_FIELDS = frozenset(['a', 'b', 'left', 'right', 'word', 'word_class'])
DTYPES["SCORED_PAIR"] = np.dtype([('left', 'u4'), ('right', 'u4'), ('count', 'f8'), ('mi', 'f8'), ('score', 'f8')], align=True)


class ViewCalls(Handle):
    """Part of `View`."""

    _native: _core.View

    def info(self) -> reports.Info:
        """The store's sizes, its generation and which results are stale."""
        return self._native.info()

    def find_words(self, texts: Iterable[str]) -> Ids:
        """The ids of exactly these texts, with `NO_ID` for those that the store lacks."""
        return self._native.find_words(text_list(texts))

    def find_classes(self, names: Iterable[str]) -> Ids:
        """The ids of the classes with these names, with `NO_ID` for those that the store lacks."""
        return self._native.find_classes(text_list(names))

    def find_tokens(self, tokens: Iterable[str]) -> Ids:
        """The ids of tokens under the store's case rule, with `NO_ID` for those that the store lacks."""
        return self._native.find_tokens(text_list(tokens))

    def strongest_pairs(self, word: str | int | None = None, **options: Unpack[_options.StrongestOptions]) -> Records:
        """The pairs of highest MI, among all or those with a word: by falling MI, then falling count,
        then key. MI is computed for the pairs that have none or whose count has changed since, and
        is not stored. Takes `StrongestOptions`. Returns `PAIR` records.
        """
        return self._native.strongest_pairs({**options, "word": self._id_of(word)})

    def collocations(self, word: str | int | None = None, **options: Unpack[_options.CollocationOptions]) -> Records:
        """The best pairs by a measure of association: by falling score, then falling count, then key.
        The word that is asked about is never left out, as a stop word or as punctuation. Takes
        `CollocationOptions`. Returns `SCORED_PAIR` records.
        """
        return self._native.collocations({**options, "word": self._id_of(word)})

    def substitution_map(self) -> Ids:
        """What each id has been replaced by, over all substitutions; itself where it has not."""
        return self._native.substitution_map()

    def inputs(self) -> list[reports.Input]:
        """What has been counted, parsed and imported, in the order in which each last had a part
        added.
        """
        return self._native.inputs()


class EngineCalls(Handle):
    """Part of `Engine`."""

    _native: _core.Engine

    def checkpoint(self) -> int:
        """Saves what has changed, all or nothing, and returns the generation. After a failure the data
        is still there, and a later checkpoint saves it. Raises ConflictError in the callback of a
        call that is midway through a change, as a checkpoint in the background does.
        """
        return self._native.checkpoint()

    def start_checkpoint(self) -> None:
        """Begins a checkpoint of the present state, which is written while other calls go on. If it
        fails, the next call that checkpoints, waits or closes reports that.
        """
        return self._native.start_checkpoint()

    def wait_for_checkpoint(self) -> int:
        """Waits for the checkpoint in the background, and returns the generation."""
        return self._native.wait_for_checkpoint()

    def refresh(self) -> int:
        """Moves a read-only engine on to the newest checkpoint, and returns its generation. It reads
        only what has changed. If it fails, the engine stays at its old checkpoint.
        """
        return self._native.refresh()

    def set_rules(self, **rules: Unpack[_options.Rules]) -> None:
        """Fixes the rules that are set. Raises ConflictError if the store has fixed others. Takes
        `Rules`.
        """
        return self._native.set_rules({**rules})

    def intern_words(self, texts: Iterable[str]) -> Ids:
        """The ids of exactly these texts. New ones join the vocabulary with a count of 0."""
        return self._native.intern_words(text_list(texts))

    def intern_classes(self, names: Iterable[str]) -> Ids:
        """The ids of the classes with these names. New ones join the vocabulary."""
        return self._native.intern_classes(text_list(names))

    def intern_tokens(self, tokens: Iterable[str]) -> Ids:
        """The ids of tokens under the store's case rule. New ones join the vocabulary with a count of
        0.
        """
        return self._native.intern_tokens(text_list(tokens))

    def remove_files(self, paths: Paths, *, mi: _options.MiPass = "all", **options: Unpack[_options.TextOptions]) -> reports.FileReport:
        """Takes counted files out again, exactly and all or nothing, with the options that they were
        counted by. Then it makes the MI pass and checkpoints. Their words keep their ids, and their
        sections stay. Raises ConflictError for a file that the store has not counted, or if the
        store has been trimmed or substituted since. Takes `TextOptions`.
        """
        return self._native.remove_files(path_list(paths), {**options}, mi)

    def count_pairs(self, **filter: Unpack[_options.PairFilter]) -> int:
        """How many pairs pass the filter. Takes `PairFilter`."""
        return self._native.count_pairs({**filter})

    def filter_pairs(self, **filter: Unpack[_options.PairFilter]) -> Records:
        """The pairs that pass the filter, chosen on the device. Takes `PairFilter`. Returns `PAIR`
        records.
        """
        return self._native.filter_pairs({**filter})

    def trim_pairs(self, **options: Unpack[_options.TrimOptions]) -> reports.TrimReport:
        """Removes rare pairs, and ends with a full MI pass. Takes `TrimOptions`."""
        return self._native.trim_pairs({**options})

    def count_sections_in_files(self, paths: Paths, **options: Unpack[_options.SectionFileOptions]) -> reports.FileReport:
        """Parses files and adds their sections. It resumes, checkpoints and fails as counting them
        does. Takes `SectionFileOptions`.
        """
        return self._native.count_sections_in_files(path_list(paths), {**options})

    def trim_sections(self, **options: Unpack[_options.TrimOptions]) -> reports.TrimReport:
        """Removes rare sections. Takes `TrimOptions`."""
        return self._native.trim_sections({**options})

    def clear_sections(self) -> None:
        """Drops all sections, disjuncts and senses, and forgets which inputs they came from."""
        return self._native.clear_sections()

    def similar(self, word: str | int | None = None, **options: Unpack[_options.SimilarOptions]) -> Records:
        """The best partners of one word or all: exact, by falling score, then by ids. A zero dot
        product is no result. Takes `SimilarOptions`.
        """
        return self._native.similar({**options, "word": self._id_of(word)})

    def cluster(self, **options: Unpack[_options.ClusterOptions]) -> reports.ClusterReport:
        """Groups words into classes, which replace the earlier memberships, senses aside. Takes
        `ClusterOptions`.
        """
        return self._native.cluster({**options})

    def vote(self, members: Words) -> reports.VoteReport:
        """Merges words or classes into a class, by moving the sections that they share and the rare
        ones. Each word keeps its other senses.
        """
        return self._native.vote(self._word_ids(members))

    def substitute(self) -> reports.SubstitutionReport:
        """Replaces each word by its strongest class in pairs, word counts and sections, adds up the
        duplicates and recomputes MI. Later text is mapped the same way.
        """
        return self._native.substitute()

    def learn(self, paths: Paths, **options: Unpack[_options.LearnOptions]) -> reports.LearnReport:
        """Counts, computes MI, counts sections and clusters, with a checkpoint after each, which is
        written beside the next. Each further round first substitutes and clears the sections. The
        same call resumes a run that was cut off. Takes `LearnOptions`.
        """
        return self._native.learn(path_list(paths), {**options})

    def device(self) -> reports.DeviceInfo:
        """The device that the engine runs on."""
        return self._native.device()
