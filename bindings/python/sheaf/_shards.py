"""Cuts a corpus into shards whose counts add up to the count of the whole."""

import hashlib
import io
import os
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from sheaf import _core
from sheaf._progress import Watcher
from sheaf.errors import NotFoundError


class File(NamedTuple):
    path: str
    size: int
    digests: tuple[bytes, ...] = ()  # Of each input in it that is not empty.


def list_files(paths: Sequence[str]) -> list[File]:
    """The files under the paths, in the order in which the library reads them."""
    files = []
    for path in paths:
        found = list(_walk(path)) if os.path.exists(path) else []
        if not found:
            raise NotFoundError(f"a worker finds no file at {path}; all of them must see the text")
        files += found
    return files


def _walk(path: str) -> Iterator[File]:
    if not os.path.isdir(path):
        yield File(path, os.path.getsize(path))
        return
    for name in sorted(os.listdir(path), key=os.fsencode):
        child = os.path.join(path, name)
        if name.startswith("."):
            Watcher(False).notice(f"leaving out hidden {child}: name a hidden file to read it")
        elif not (os.access(child, os.R_OK) and _core.is_store(child)):
            yield from _walk(child)


def with_digests(files: Sequence[File], encoding: str) -> list[File]:
    return [file._replace(digests=_digests_in(file.path, encoding)) for file in files]


def _digests_in(path: str, encoding: str) -> tuple[bytes, ...]:
    """As in a store, compression, encoding and line ends do not make another input."""
    lines = io.IncrementalNewlineDecoder(None, translate=True)
    hashes = [hashlib.sha256()]

    def take(piece: str) -> None:
        hashes[-1].update(lines.decode(piece, final=not piece).encode())
        if not piece:
            hashes.append(hashlib.sha256())

    _core.read_texts(path, encoding, take)
    empty = hashes[-1].digest()
    return tuple(each.digest() for each in hashes if each.digest() != empty)


def drop_repeats(files: Sequence[File]) -> tuple[list[File], int]:
    """Leaves out the files that hold only earlier inputs, and says how many inputs those are."""
    seen: set[bytes] = set()
    kept, skipped = [], 0
    for file in files:
        if file.digests and seen.issuperset(file.digests):
            Watcher(False).notice(f"skipping {file.path}: an earlier file has the same text")
            skipped += len(file.digests)
        else:
            kept.append(file)
            seen.update(file.digests)
    return kept, skipped


def cut(files: Sequence[File], shards: int) -> list[Sequence[File]]:
    """At most so many runs of files, of about equal size. Files that share an input share a run."""
    last_use = {digest: i for i, file in enumerate(files) for digest in file.digests}
    ends = list(accumulate(file.size for file in files))
    cuts, bound = [0], 0
    for i, file in enumerate(files[:-1]):
        bound = max([bound, *(last_use[digest] for digest in file.digests)])
        middle_of_next = (ends[i] + ends[i + 1]) / 2
        if bound <= i and len(cuts) < shards and middle_of_next >= ends[-1] * len(cuts) / shards:
            cuts.append(i + 1)
    return [files[first:last] for first, last in pairwise([*cuts, len(files)])]
