"""An engine's life, durability and vocabulary, on which the stages build."""

from collections.abc import Callable
from contextlib import suppress
from types import TracebackType
from typing import TypeVar, Unpack

import numpy as np
from numpy.typing import ArrayLike

from sheaf import _core, _unclosed
from sheaf._arguments import Path, Sentences, Words, floats_of, holds_ids, id_sentences
from sheaf._calls import EngineCalls
from sheaf._handle import LABEL, holds_texts
from sheaf._progress import Display, Watcher
from sheaf._view import View
from sheaf.errors import ClosedError, InvalidArgumentError
from sheaf.options import EngineOptions, Rules
from sheaf.records import ID, NO_ID, Ids
from sheaf.reports import ProfileStep

T = TypeVar("T")

_SMALL_BATCH = 1 << 12  # Tokens.
_GAP = np.array([NO_ID], ID)


class Session(View, EngineCalls):
    _native: _core.Engine

    def __init__(
        self,
        store: Path | None = None,
        *,
        progress: Display = None,
        **options: Unpack[EngineOptions],
    ) -> None:
        """Opens a store, or without one works in memory. Takes `OpenOptions` and `Rules`.

        progress: Whether to show tqdm bars, or a function that takes each `Progress` and may raise
            to stop the call. Bars, if standard error is a terminal.
        """
        keywords: dict[str, object] = {**options}
        rules = {name: keywords.pop(name, None) for name in Rules.__annotations__}
        self._store = store
        self._watcher = Watcher(progress)
        self._native = _core.Engine(store, keywords, self._watcher)
        self._final_profile: list[ProfileStep] | None = None
        try:
            self._native.set_rules(rules)
        except BaseException:
            self.abandon()
            raise
        if store is not None and not options.get("read_only"):
            _unclosed.watch(self, self._native, store)

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        """Closes. After an exception it abandons instead, but `sys.exit(0)` is no failure."""
        try:
            if error is None:
                self.close()
            elif isinstance(error, SystemExit) and error.code in (0, None):
                _unclosed.finish(self._native)
        finally:
            self.abandon()

    def close(self) -> None:
        """Checkpoints, and releases the store and the device. If it raises, they stay open."""
        with suppress(ClosedError):
            self._native.close()
            self._final_profile = self._native.profile()
        self.abandon()

    def abandon(self) -> None:
        """Releases the store and the device, and drops what came after the last checkpoint."""
        self._native.release()
        _unclosed.forget(self._native)

    def atomically(self, body: Callable[[], T]) -> T:
        """Returns `body()`, run with other threads held off.

        If it raises, the engine goes back to where it was, or to the last checkpoint within it.
        """
        results: list[T] = []
        self._native.atomically(lambda: results.append(body()))
        return results[0]

    def set_learner_state(self, state: bytes) -> None:
        """Sets up to 16 MiB of your own, which are saved with each checkpoint."""
        self._native.set_learner_state(bytes(memoryview(state)))

    def add_word_counts(self, words: Words, counts: ArrayLike) -> None:
        """Adds to the occurrences of these words."""
        self._add_words(lambda ids: self._native.add_word_counts(ids, floats_of(counts)), words)

    def profile(self) -> list[ProfileStep]:
        """Where the time went, if the engine was opened with `profile`. Works after `close` too."""
        return self._native.profile() if self._final_profile is None else self._final_profile

    def _add_words(self, add: Callable[..., T], *columns: Words) -> T:
        """Calls `add` with each column's ids. New words join the vocabulary, unless it raises."""

        def intern_and_add() -> T:
            return add(*(self._word_ids(column, self._intern_labels) for column in columns))

        return (
            self.atomically(intern_and_add) if any(map(holds_texts, columns)) else intern_and_add()
        )

    def _intern_labels(self, texts: list[str]) -> Ids:
        """Takes the spelling of `vocabulary`, under the store's case rule."""
        ids = np.empty(len(texts), ID)
        is_class = np.array([text.startswith("class:") for text in texts], bool)
        bare = np.array(
            [text[1:] if text[:1] == "\\" and LABEL.match(text) else text for text in texts], object
        )
        ids[~is_class] = self.intern_tokens(bare[~is_class])
        ids[is_class] = self.intern_classes(name.removeprefix("class:") for name in bare[is_class])
        return ids

    def _add_sentences(
        self,
        sentences: Sentences,
        lengths: ArrayLike | None,
        add: Callable[[tuple[Ids, Ids]], T],
        *,
        plain: bool = False,
        gaps: bool = False,
    ) -> T:
        """Calls `add` with ids and lengths. New words join the vocabulary, unless it raises.

        A transaction sends gathered calls to the device. So there is none if no word is new, or
        for a small batch whose call is `plain`: without an argument that could be refused.
        """
        if holds_ids(sentences, lengths):
            return add(id_sentences(sentences, lengths))
        rules = self._native.rules()
        wall, fixed = rules.get("wall", False), "case" in rules and "wall" in rules
        (_gap, *texts), indices, sizes = _core.number_tokens(sentences, wall)
        if not (gaps or indices.all()):
            raise InvalidArgumentError("sections need every word, so their sentences take no gaps")

        def intern_and_add() -> T:
            if not fixed:
                self.set_rules(case=rules.get("case", "keep"), wall=wall)
            return add((_with_gap(self.intern_tokens(texts)).take(indices), sizes))

        if fixed and (
            (plain and len(indices) < _SMALL_BATCH) or NO_ID not in self.find_tokens(texts)
        ):
            return intern_and_add()
        return self.atomically(intern_and_add)

    def _find_sentences(self, sentences: Sentences, lengths: ArrayLike | None) -> tuple[Ids, Ids]:
        """Ids and lengths, with `NO_ID` for gaps and unknown words."""
        if holds_ids(sentences, lengths):
            return id_sentences(sentences, lengths)
        wall = self._native.rules().get("wall", False)
        (_gap, *texts), indices, sizes = _core.number_tokens(sentences, wall)
        return _with_gap(self.find_tokens(texts)).take(indices), sizes


def _with_gap(ids: Ids) -> Ids:
    return np.concatenate([_GAP, ids])
