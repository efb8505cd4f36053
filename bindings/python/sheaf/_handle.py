"""What all calls on a store share: the library's object, and words in place of ids."""

import numpy as np

from sheaf import _core
from sheaf._arguments import Words, ids_of
from sheaf.errors import InvalidArgumentError, NotFoundError
from sheaf.records import ID, NO_ID, Ids


class Handle:
    _native: _core.View

    def _id_of(self, word: str | int | None) -> int | None:
        if word is None:
            return None
        if word == NO_ID:  # The library would take it for all words.
            raise InvalidArgumentError("NO_ID is no word; leave the word out to mean all")
        return int(self._word_ids(word).item())

    def _word_ids(self, words: Words, *, missing_ok: bool = False) -> Ids:
        """Ids as they are, and texts as `lookup` takes them, in an array of the same shape."""
        array = np.asarray(words) if hasattr(words, "__array__") else _array_of(words)
        if array.dtype.kind not in "OUT":
            return ids_of(array).reshape(array.shape)
        items = array.ravel().tolist()
        ids = {item: self._word_id(item, missing_ok) for item in dict.fromkeys(items)}
        return np.fromiter(map(ids.__getitem__, items), ID, len(items)).reshape(array.shape)

    def _word_id(self, word: str | int, missing_ok: bool) -> int:
        try:
            return self._native.lookup(word) if isinstance(word, str) else int(ids_of(word).item())
        except NotFoundError:
            if missing_ok:
                return NO_ID
            raise


def _array_of(words: Words) -> np.ndarray:
    """NumPy would turn an id that stands among texts into a text."""
    listed = list(words) if isinstance(words, set | frozenset) else words
    array = np.asarray(listed)
    return np.asarray(listed, object) if array.dtype.kind == "U" else array
