"""What the library raises. Each message names the cause and the way out."""


class Error(Exception):
    """The base of all. A call that raises changes nothing, unless it says otherwise."""


class InvalidArgumentError(Error, ValueError):
    """The call is wrong: an unknown id, a negative count, sizes that differ."""


class NotFoundError(Error, LookupError):
    """A file, a store or a query word is not there."""


class BadInputError(Error, ValueError):
    """A file's content is not what it should be."""


class ConflictError(Error):
    """The request contradicts what the store has fixed or already holds."""


class NotReadyError(Error):
    """A stage needs another to run first."""


class NotAStoreError(Error):
    """The folder holds something else."""


class NewerFormatError(Error):
    """A later release wrote the store."""


class DamagedError(Error):
    """The store fails a check."""


class LockedError(Error):
    """Another engine has the store open."""


class FileSystemError(Error, OSError):
    """The file system failed."""


class DiskFullError(FileSystemError):
    """The disk has no room left."""


class NoDeviceError(Error):
    """No usable OpenCL device matches."""


class OutOfMemoryError(Error, MemoryError):
    """The call does not fit the device's memory."""


class DeviceError(Error):
    """OpenCL failed."""


class ClosedError(Error):
    """The engine or reader has been closed."""


class ForkedError(Error):
    """The device was started before this process was forked."""


def _class_of(code: int) -> type[Error]:
    """Takes a number from sheaf/error.h."""
    classes: dict[int, type[Error]] = {
        1: InvalidArgumentError,
        2: NotFoundError,
        3: BadInputError,
        4: ConflictError,
        5: NotReadyError,
        6: NotAStoreError,
        7: NewerFormatError,
        8: DamagedError,
        9: LockedError,
        10: FileSystemError,
        11: DiskFullError,
        12: NoDeviceError,
        13: OutOfMemoryError,
        14: DeviceError,
        15: DeviceError,
        17: ClosedError,
        18: ForkedError,
    }
    return classes.get(code, Error)
