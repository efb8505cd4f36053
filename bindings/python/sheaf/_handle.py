"""What all calls on a store share: the library's object, and words in place of ids."""

import re
from collections.abc import Callable, Iterable, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sheaf import _core
from sheaf._arguments import Words, ids_of
from sheaf.errors import InvalidArgumentError
from sheaf.records import NO_ID, Connector, Disjunct, Ids

Resolve = Callable[[list[str]], Ids]

# A class, or a word that would read as one but for a backslash.
LABEL = re.compile(r"\\*class:")


class Handle:
    _native: _core.View

    def _id_of(self, word: str | int | None) -> int | None:
        if word is None:
            return None
        if word == NO_ID:  # The library would take it for all words.
            raise InvalidArgumentError("NO_ID is no word; leave the word out to mean all")
        return int(self._word_ids(word).item())

    def _word_ids(self, words: Words, resolve: Resolve | None = None) -> Ids:
        """Ids as they are, and texts as `resolve` or else `lookup` takes them, in their shape."""
        array = _array_of(words)
        if array.dtype.kind not in "OUT":
            return ids_of(array).reshape(array.shape)
        items = array.ravel().tolist()
        texts = [item for item in dict.fromkeys(items) if isinstance(item, str)]
        ids = dict(zip(texts, (resolve or self._look_up)(texts).tolist(), strict=True))
        return ids_of([ids.get(item, item) for item in items]).reshape(array.shape)

    def _look_up(self, texts: list[str]) -> Ids:
        ids = self._native.find_tokens(texts)
        for i, text in enumerate(texts):
            if ids[i] == NO_ID or LABEL.match(text):
                ids[i] = self._native.lookup(text)
        return ids


def words_in(disjuncts: Iterable[Disjunct]) -> Words:
    return [word for each in disjuncts for word, _ in each.connectors]


def with_ids(disjuncts: Iterable[Disjunct], words: Ids) -> list[Disjunct]:
    """Puts in the ids of what `words_in` gave."""
    ids = iter(words.tolist())
    return [
        Disjunct(tuple(Connector(next(ids), side) for _, side in each.connectors), each.hash)
        for each in disjuncts
    ]


def holds_texts(words: Words) -> bool:
    return _array_of(words).dtype.kind in "OUT"


def _array_of(words: Words) -> NDArray[Any]:
    """As objects if there is a text, since NumPy would turn an id among texts into a text."""
    listed = sorted(words) if isinstance(words, Set) else words
    array = np.asarray(listed)
    return np.asarray(listed, object) if array.dtype.kind == "U" else array
