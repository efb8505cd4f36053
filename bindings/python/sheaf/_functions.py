"""Calls that need no engine. Those on a store read its last checkpoint, also beside a writer.

`progress` is as for `Engine`.
"""

from collections.abc import Callable
from typing import Unpack

from sheaf import _core
from sheaf._arguments import Path, Paths, path_list
from sheaf._progress import Display, Watcher
from sheaf.options import ExportOptions, SnapshotOptions, TextOptions
from sheaf.reports import DeviceInfo, FormatReport, Info, VerifyReport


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
    store: Path, output: Path, *, progress: Display = None, **options: Unpack[ExportOptions]
) -> FormatReport:
    """Writes a store in another format, whole or not at all. Takes `ExportOptions`."""
    return _core.export_store(store, {**options, "output": output, "observer": Watcher(progress)})


def restore(dump: Path, target: Path, *, progress: Display = None) -> Info:
    """Makes `target` a store from a file that `export_store` wrote as a "dump"."""
    return _core.restore(dump, target, Watcher(progress))


def snapshot(
    store: Path, target: Path, *, progress: Display = None, **options: Unpack[SnapshotOptions]
) -> Info:
    """Makes `target` a store of its own, as a copy. Takes `SnapshotOptions`."""
    return _core.snapshot(store, target, {**options, "observer": Watcher(progress)})


def verify(store: Path, *, progress: Display = None) -> VerifyReport:
    """Checks every checksum, sum and reference. Raises DamagedError, saying what is wrong."""
    return _core.verify(store, Watcher(progress))


def salvage(store: Path, target: Path, *, progress: Display = None) -> Info:
    """Makes `target` a store that holds the newest whole generation of a damaged one."""
    return _core.salvage(store, target, Watcher(progress))


def is_store(folder: Path) -> bool:
    """Whether the folder is a store, whole or not."""
    return _core.is_store(folder)
