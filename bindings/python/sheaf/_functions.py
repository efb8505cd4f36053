"""Calls that need no engine. Those on a store read its last checkpoint, also beside a writer.

`progress` is as for `Engine`.
"""

from collections.abc import Callable
from typing import Unpack

from sheaf import _core
from sheaf._arguments import Path, Paths, path_list
from sheaf._progress import Display, Watcher
from sheaf.options import Format, Table, TextOptions
from sheaf.records import DeviceInfo, Info
from sheaf.reports import FormatReport, VerifyReport


def tokenize(text: str, **options: Unpack[TextOptions]) -> list[list[str]]:
    """The sentences of a text, as counting sees them. Takes `TextOptions`."""
    sentences: list[list[str]] = []
    _core.tokenize_text(text, options, sentences.append)
    return sentences


def tokenize_files(
    paths: Paths, visit: Callable[[list[str]], object], **options: Unpack[TextOptions]
) -> None:
    """Hands `visit` each sentence in files, folders and archives. Takes `TextOptions`."""
    _core.tokenize_files(path_list(paths), options, visit)


def list_devices() -> list[DeviceInfo]:
    """Every OpenCL device, best first. If a driver hides its GPU, the log says how to fix that."""
    if advice := _core.hidden_gpu_advice():
        Watcher(False).notice(advice)
    return _core.list_devices()


def export_store(
    store: Path,
    output: Path,
    *,
    what: Table | None = None,
    format: Format | None = None,
    min_count: float | None = None,
    progress: Display = None,
) -> FormatReport:
    """Writes a store in another format. The output appears whole or not at all.

    what: For "tsv", "csv" and "mtx". The pairs.
    format: What the output's extension says, or else "tsv".
    min_count: 0, or 2 for Link Grammar.
    """
    options = {"output": output, "what": what, "format": format, "min_count": min_count}
    return _core.export_store(store, {**options, "watcher": Watcher(progress)})


def restore(dump: Path, target: Path, *, progress: Display = None) -> Info:
    """Makes `target` a store from a file that `export_store` wrote as a "dump"."""
    return _core.restore(dump, target, Watcher(progress))


def snapshot(
    store: Path, target: Path, *, full_copy: bool = False, progress: Display = None
) -> Info:
    """Makes `target` a store of its own. With `full_copy` they share no file, as for a backup."""
    return _core.snapshot(store, target, {"full_copy": full_copy, "watcher": Watcher(progress)})


def verify(store: Path, *, progress: Display = None) -> VerifyReport:
    """Checks every checksum, sum and reference. Raises DamagedError, saying what is wrong."""
    return _core.verify(store, Watcher(progress))


def salvage(store: Path, target: Path, *, progress: Display = None) -> Info:
    """Makes `target` a store that holds the newest whole generation of a damaged one."""
    return _core.salvage(store, target, Watcher(progress))


def is_store(folder: Path) -> bool:
    """Whether the folder is a store, whole or not."""
    return _core.is_store(folder)
