"""An engine's life, durability and vocabulary, on which the stages build."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from types import TracebackType
from typing import TypeVar, Unpack

from numpy.typing import ArrayLike

from sheaf import _core, _unclosed
from sheaf._arguments import Path, Sentences, floats_of, holds_ids, id_sentences, ids_of, text_list
from sheaf._calls import EngineCalls
from sheaf._progress import Display, Watcher
from sheaf._view import View
from sheaf.errors import ClosedError
from sheaf.options import EngineOptions, Rules
from sheaf.records import NO_ID, WALL, Ids
from sheaf.reports import DeviceInfo, ProfileStep

T = TypeVar("T")

_SMALL_BATCH = 1 << 12  # Tokens.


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
        self._watcher = Watcher(progress)
        self._native = _core.Engine(store, keywords, self._watcher)
        self._text_rules: tuple[bool, bool] | None = None
        self._final_profile: list[ProfileStep] | None = None
        try:
            self._native.set_rules(rules)
        except BaseException:
            self.abandon()
            raise
        if store is not None:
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
        try:
            self._native.atomically(lambda: results.append(body()))
        except BaseException:
            self._text_rules = None
            raise
        return results[0]

    def set_learner_state(self, state: bytes) -> None:
        """Sets up to 16 MiB of your own, which are saved with each checkpoint."""
        self._native.set_learner_state(bytes(memoryview(state)))

    def set_rules(self, **rules: Unpack[Rules]) -> None:
        """Fixes these `Rules`. Raises ConflictError if the store has fixed others."""
        self._native.set_rules(rules)

    def intern_words(self, texts: Iterable[str]) -> Ids:
        """The ids of exactly these texts. New ones join the vocabulary with a count of 0."""
        return self._native.intern_words(text_list(texts))

    def intern_classes(self, names: Iterable[str]) -> Ids:
        """Like `intern_words`, for classes."""
        return self._native.intern_classes(text_list(names))

    def add_word_counts(self, words: ArrayLike, counts: ArrayLike) -> None:
        """Adds to the occurrences of the words that have these ids."""
        self._native.add_word_counts(ids_of(words), floats_of(counts))

    def device(self) -> DeviceInfo:
        """The device that the engine runs on."""
        return self._native.device()

    def profile(self) -> list[ProfileStep]:
        """Where the time went, if the engine was opened with `profile`. Works after `close` too."""
        return self._native.profile() if self._final_profile is None else self._final_profile

    def _add_sentences(
        self,
        sentences: Sentences,
        lengths: ArrayLike | None,
        add: Callable[[tuple[Ids, Ids]], T],
        *,
        plain: bool = False,
    ) -> T:
        """Calls `add` with ids and lengths. New words join the vocabulary, unless it raises.

        A transaction sends gathered calls to the device. So there is none if no word is new, or
        for a small batch whose call is `plain`: without an argument that could be refused.
        """
        if holds_ids(sentences, lengths):
            return add(id_sentences(sentences, lengths))
        lower, wall = self._lower_and_wall()
        texts, indices, sizes = _number(sentences, lower, wall)

        def intern_and_add() -> T:
            if self._text_rules is None:
                self.set_rules(case="lower" if lower else "keep", wall=wall)
                self._text_rules = lower, wall
            return add((self._native.intern_words(texts).take(indices), sizes))

        if self._text_rules is not None and (
            (plain and len(indices) < _SMALL_BATCH) or NO_ID not in self._native.find_words(texts)
        ):
            return intern_and_add()
        return self.atomically(intern_and_add)

    def _find_sentences(self, sentences: Sentences, lengths: ArrayLike | None) -> tuple[Ids, Ids]:
        """Ids and lengths, with `NO_ID` for unknown words."""
        if holds_ids(sentences, lengths):
            return id_sentences(sentences, lengths)
        texts, indices, sizes = _number(sentences, *self._lower_and_wall())
        return self._native.find_words(texts).take(indices), sizes

    def _lower_and_wall(self) -> tuple[bool, bool]:
        # `info` waits for the device, so rules that are fixed are remembered.
        if self._text_rules is not None:
            return self._text_rules
        rules = self.info().rules
        return rules.get("case") == "lower", rules.get("wall", False)


def _number(sentences: Sentences, lower: bool, wall: bool) -> tuple[list[str], Ids, Ids]:
    texts, indices, lengths = _core.number_tokens(sentences, wall)
    if lower:
        texts = [text if text == WALL else text.lower() for text in texts]
    return texts, indices, lengths
