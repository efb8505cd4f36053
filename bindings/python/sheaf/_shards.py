"""Cuts a corpus into shards whose counts add up to the count of the whole.

The library lists the files, and reads each once for its digests and for places where a sentence
ends. The stretches between those places are pieces, and a shard is a run of pieces.
"""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from sheaf import _core
from sheaf._progress import Watcher
from sheaf.errors import FileSystemError, NotFoundError

SPACING = 1 << 20  # The least bytes of text in a piece, a file's last aside.


class Piece(NamedTuple):
    """A file, or a stretch of its text."""

    path: str
    size: int
    digests: tuple[str, ...] = ()  # Of each text in the file that is not empty.
    cuts: tuple[int, ...] = ()
    start: int = 0
    stop: int = 0  # 0 is the text's end.
    stamp: tuple[int, int] = (0, 0)  # Changes when the file does.

    @property
    def is_whole(self) -> bool:
        return self.start == self.stop == 0


def list_files(paths: Sequence[str], options: Mapping[str, object]) -> list[Piece]:
    try:
        files = _core.list_files(list(paths), options, Watcher(False))
    except NotFoundError as error:
        raise NotFoundError(f"{error}. Every worker must see the text") from None
    return [Piece(path, os.path.getsize(path)) for path in files]


def surveyed(files: Sequence[Piece], options: Mapping[str, object], spacing: int) -> list[Piece]:
    def survey(path: str) -> Piece:
        stamp = _stamp_of(path)
        digests, size, cuts = _core.survey(path, options, spacing)
        return Piece(path, size, tuple(digests), tuple(cuts.tolist()), stamp=stamp)

    return [survey(file.path) for file in files]


def check_unchanged(piece: Piece) -> None:
    """The parts of a file add up to its text only if all were read from the same one."""
    if _stamp_of(piece.path) != piece.stamp:
        raise FileSystemError(f"{piece.path} changed while it was read; try again")


def _stamp_of(path: str) -> tuple[int, int]:
    status = os.stat(path)
    return status.st_size, status.st_mtime_ns


def drop_repeats(files: Sequence[Piece]) -> tuple[list[Piece], int]:
    """Leaves out the files that hold only earlier inputs, and says how many inputs those are."""
    seen: set[str] = set()
    kept, skipped = [], 0
    for file in files:
        if file.digests and seen.issuperset(file.digests):
            Watcher(False).notice(f"skipping {file.path}: an earlier file has the same text")
            skipped += len(file.digests)
        else:
            kept.append(file)
            seen.update(file.digests)
    return kept, skipped


def shards_of(files: Sequence[Piece], shards: int) -> list[list[Piece]]:
    """At most so many runs of whole files and parts of files."""
    return [list(_joined(run)) for run in cut(list(_pieces_of(files)), shards)]


def _pieces_of(files: Sequence[Piece]) -> Iterator[Piece]:
    """A text that an archive holds too stays whole, so that their shard can skip one of them."""
    uses = Counter(digest for file in files for digest in file.digests)
    for file in files:
        if any(uses[digest] > 1 for digest in file.digests):
            yield file
            continue
        for start, stop in pairwise([0, *file.cuts, 0]):
            size = (stop or file.size) - start
            yield Piece(file.path, size, start=start, stop=stop, stamp=file.stamp)


def _joined(pieces: Sequence[Piece]) -> Iterator[Piece]:
    for _, group in groupby(pieces, lambda piece: piece.path):
        run = list(group)
        yield run[0]._replace(stop=run[-1].stop)


def cut(pieces: Sequence[Piece], shards: int) -> list[Sequence[Piece]]:
    """At most so many runs of about equal size. Pieces that share a digest share a run."""
    last_use = {digest: i for i, piece in enumerate(pieces) for digest in piece.digests}
    ends = list(accumulate(piece.size for piece in pieces))
    cuts, bound = [0], 0
    for i, piece in enumerate(pieces[:-1]):
        bound = max([bound, *(last_use[digest] for digest in piece.digests)])
        middle_of_next = (ends[i] + ends[i + 1]) / 2
        if bound <= i and len(cuts) < shards and middle_of_next >= ends[-1] * len(cuts) / shards:
            cuts.append(i + 1)
    return [pieces[first:last] for first, last in pairwise([*cuts, len(pieces)])]
