"""SheafDB: a store of words, word pairs and sections that learns on the GPU.

Start from `Engine`, or from `Reader` to read without a device. `sheaf.options` describes the
shared keywords, `sheaf.reports` what stages return, and `sheaf.distributed` counts on Dask.
"""

from sheaf import _core, options, reports
from sheaf._engine import Engine
from sheaf._functions import (
    export_store,
    is_store,
    list_devices,
    restore,
    salvage,
    snapshot,
    tokenize,
    tokenize_files,
    verify,
)
from sheaf._table import Table
from sheaf._view import Reader, View
from sheaf.errors import (
    BadInputError,
    ClosedError,
    ConflictError,
    DamagedError,
    DeviceError,
    DiskFullError,
    Error,
    FileSystemError,
    ForkedError,
    InvalidArgumentError,
    LockedError,
    NewerFormatError,
    NoDeviceError,
    NotAStoreError,
    NotFoundError,
    NotReadyError,
    OutOfMemoryError,
)
from sheaf.records import (
    MEMBERSHIP,
    NO_ID,
    PAIR,
    ROW_SIMILARITY,
    SECTION,
    SIMILARITY,
    WALL,
    Connector,
    DenseVectors,
    Disjunct,
    Histogram,
    Matrix,
    Parses,
    Progress,
    Word,
)
from sheaf.reports import DeviceInfo, Info, ProfileStep

__version__ = _core.version()

__all__ = [
    "MEMBERSHIP",
    "NO_ID",
    "PAIR",
    "ROW_SIMILARITY",
    "SECTION",
    "SIMILARITY",
    "WALL",
    "BadInputError",
    "ClosedError",
    "ConflictError",
    "Connector",
    "DamagedError",
    "DenseVectors",
    "DeviceError",
    "DeviceInfo",
    "Disjunct",
    "DiskFullError",
    "Engine",
    "Error",
    "FileSystemError",
    "ForkedError",
    "Histogram",
    "Info",
    "InvalidArgumentError",
    "LockedError",
    "Matrix",
    "NewerFormatError",
    "NoDeviceError",
    "NotAStoreError",
    "NotFoundError",
    "NotReadyError",
    "OutOfMemoryError",
    "Parses",
    "ProfileStep",
    "Progress",
    "Reader",
    "Table",
    "View",
    "Word",
    "export_store",
    "is_store",
    "list_devices",
    "options",
    "reports",
    "restore",
    "salvage",
    "snapshot",
    "tokenize",
    "tokenize_files",
    "verify",
]
