"""Counting on a Dask cluster. Install `sheafdb[dask]` on the client and on every worker.

Each task makes a store of its own from its arguments alone, and returns it as a dump. So Dask may
run any task again, or twice at once, and only the last step changes the caller's store.
"""

import os
import pathlib
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from itertools import groupby
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, Unpack

from distributed import Client, get_worker
from distributed.system import MEMORY_LIMIT

from sheaf import _core, _shards
from sheaf._arguments import Path, Paths, path_list
from sheaf._documents import sum_of
from sheaf._engine import Engine
from sheaf._functions import export_store, restore, tokenize
from sheaf._shards import Piece
from sheaf._view import Reader
from sheaf.errors import ConflictError, InvalidArgumentError
from sheaf.options import Rules, TextOptions
from sheaf.reports import FileReport

__all__ = ["count"]

# An engine takes most of its device, so a worker's threads take turns.
_device_lock = threading.Lock()

_IDLE_WORKER = 400 << 20  # Bytes: Python, Dask and OpenCL's compiler.
_LEAST_BUDGET = 32 << 20


class _Counted(NamedTuple):
    dump: bytes
    report: FileReport


def count(
    client: Client,
    paths: Paths,
    store: Path | Engine,
    *,
    shards: int | None = None,
    again: bool = False,
    device: str = "",
    device_memory: int = 0,
    **options: Unpack[TextOptions],
) -> FileReport:
    """Counts files on the workers, and adds them to a store, all or nothing. Takes `TextOptions`.

    It ends with MI and a checkpoint. A new store equals that of `Engine.count_files`, ids included.
    If the store has counted any of the text, it raises ConflictError, unless `again` is set.

    paths: Files, folders and archives that every worker sees. Large files are cut among them.
    store: On this machine, which the workers need not see. A path, or an open engine.
    shards: At most so many. One for each worker.
    device: For the workers' engines. Each worker's $SHEAF_DEVICE, or its best.
    device_memory: Likewise. Most of a GPU, or on a CPU a share of the worker's memory limit.
    """
    if shards is not None and shards < 1:
        raise InvalidArgumentError(f"shards must be at least 1, not {shards}")
    tokenize("", **(options | {"field": ""}))  # Refuses wrong options here, before any work.
    rules = _rules_of(store)
    for name, rule in rules.items():
        if options.get(name, rule) != rule:
            raise ConflictError(f"the store was counted with {name}={rule!r}; keep to its rules")

    runs, skipped = _plan(client, paths, shards, {**options, **rules})
    settings = {"device": device, "device_memory": device_memory}
    counted = _count_as_tree(client, runs, settings, {**options, **rules})
    with TemporaryDirectory(prefix="sheaf-") as folder:
        other = _unpack(counted.dump, pathlib.Path(folder, "counted"))
        with nullcontext(store) if isinstance(store, Engine) else Engine(store) as engine:
            engine.atomically(lambda: _merge_and_save(engine, other, again))
    return replace(counted.report, skipped=counted.report.skipped + skipped)


def _rules_of(store: Path | Engine) -> Rules:
    if isinstance(store, Engine):
        return store.info().rules
    if not os.path.exists(store) or (os.path.isdir(store) and not os.listdir(store)):
        return {}
    with Reader(store) as reader:
        return reader.info().rules


def _merge_and_save(engine: Engine, other: Path, again: bool) -> None:
    engine.merge(other, again=again)
    if engine.info().mi_stale:
        engine.compute_mi()
    engine.checkpoint()


def _submit(client: Client, task: Any, *arguments: object) -> Any:
    # Not pure, since files may change between two calls.
    return client.submit(task, *arguments, pure=False)


def _plan(
    client: Client, paths: Paths, shards: int | None, options: dict[str, Any]
) -> tuple[list[list[Piece]], int]:
    """The pieces of each shard, and how many inputs were left out as repeats."""
    workers = max(1, len(client.nthreads()))
    names = [os.path.abspath(path) for path in path_list(paths)]
    files = _submit(client, _shards.list_files, names, options).result()
    reads = [
        _submit(client, _shards.surveyed, run, options, _shards.SPACING)
        for run in _shards.cut(files, workers)
    ]
    files, skipped = _shards.drop_repeats([file for read in reads for file in read.result()])
    return _shards.shards_of(files, shards or workers), skipped


def _count_as_tree(
    client: Client, runs: Sequence[list[Piece]], settings: dict[str, Any], options: dict[str, Any]
) -> _Counted:
    # Merging neighbours keeps the words in order of first appearance. No future but the root's is
    # kept, so Dask frees each dump once it is merged.
    def submit(part: Sequence[list[Piece]]) -> Any:
        if len(part) == 1:
            return _submit(client, _count_shard, part[0], settings, options)
        half = len(part) // 2
        return _submit(client, _merge_shards, submit(part[:half]), submit(part[half:]), settings)

    root = submit(runs)
    try:
        counted: _Counted = root.result()
        return counted
    finally:
        root.cancel()


def _count_shard(
    pieces: list[Piece], settings: dict[str, Any], options: dict[str, Any]
) -> _Counted:
    with _turn_on_worker() as folder:
        with _open_on_worker(folder / "shard", **settings) as engine:
            report = sum_of(list(_count_pieces(engine, pieces, options)))
        return _Counted(_pack(folder / "shard"), report)


def _count_pieces(
    engine: Engine, pieces: list[Piece], options: dict[str, Any]
) -> Iterator[FileReport]:
    for is_whole, run in groupby(pieces, lambda piece: piece.is_whole):
        if is_whole:
            paths = [piece.path for piece in run]
            yield engine.count_files(paths, mi="none", checkpoint_seconds=0, **options)
            continue
        for part in run:
            yield _core.count_part(engine._native, part.path, options, part.start, part.stop)
            _shards.check_unchanged(part)


def _merge_shards(left: _Counted, right: _Counted, settings: dict[str, Any]) -> _Counted:
    with _turn_on_worker() as folder:
        with _open_on_worker(_unpack(left.dump, folder / "left"), **settings) as engine:
            engine.merge(_unpack(right.dump, folder / "right"))
        return _Counted(_pack(folder / "left"), sum_of([left.report, right.report]))


def _open_on_worker(store: Path, device: str, device_memory: int) -> Engine:
    budget = device_memory or _budget_on_worker(device)
    return Engine(store, progress=False, device=device, device_memory=budget)


def _budget_on_worker(device: str) -> int:
    """A CPU device's memory is the worker's own, and Dask kills a worker that passes its limit."""
    with Engine(device=device) as probe:
        chosen = probe.device()
    if chosen.is_gpu:
        return 0
    limit: int = get_worker().memory_manager.memory_limit or MEMORY_LIMIT  # Knows of containers.
    # Text blocks, checkpoints and dumps need room beside the budget.
    return min(max(_LEAST_BUDGET, (limit - _IDLE_WORKER) // 4), chosen.memory // 2)


@contextmanager
def _turn_on_worker() -> Iterator[pathlib.Path]:
    """Yields a scratch folder, which Dask clears away if the worker dies."""
    with _device_lock, TemporaryDirectory(dir=get_worker().local_directory) as folder:
        yield pathlib.Path(folder)


def _pack(store: pathlib.Path) -> bytes:
    dump = store.with_suffix(".dump")
    export_store(store, dump, progress=False)
    return dump.read_bytes()


def _unpack(content: bytes, store: pathlib.Path) -> pathlib.Path:
    dump = store.with_suffix(".dump")
    dump.write_bytes(content)
    restore(dump, store, progress=False)
    dump.unlink()
    return store
