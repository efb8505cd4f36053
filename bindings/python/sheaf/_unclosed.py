"""Saves an engine that its program drops, or leaves open at exit, as Python does a file."""

import atexit
import logging
import os
import sys
import threading
import weakref

from sheaf import _core
from sheaf._arguments import Path
from sheaf.errors import ClosedError, Error

_log = logging.getLogger("sheaf")

# The engines that have a store, and that nobody has closed or abandoned.
_stores: dict[_core.Engine, Path] = {}
os.register_at_fork(after_in_child=_stores.clear)


def watch(owner: object, engine: _core.Engine, store: Path) -> None:
    """Saves and releases `engine` when `owner` is dropped."""
    _stores[engine] = store
    weakref.finalize(owner, finish, engine).atexit = False


def forget(engine: _core.Engine) -> None:
    _stores.pop(engine, None)


def finish(engine: _core.Engine) -> None:
    if engine in _stores:
        _save(engine)
        engine.release()
        forget(engine)


def _save(engine: _core.Engine) -> None:
    try:
        if engine.learner_state():
            # Only the learner knows a moment at which its state agrees with the counts.
            _log.warning(
                "%s has a learner's state and was not closed, so it stays at its last checkpoint",
                _stores.get(engine),
            )
        else:
            engine.checkpoint()
    except ClosedError:
        pass
    except Error as error:
        _fail(engine, error)


def _fail(engine: _core.Engine, cause: object) -> None:
    _log.error("%s was not closed, and could not be saved: %s", _stores.get(engine), cause)
    _core.fail_at_exit()


def _ends_in_an_exception() -> bool:
    """A prompt, a test runner or an event loop also records the exceptions that it outlives."""
    traceback = getattr(sys, "last_traceback", None)
    return traceback is not None and traceback.tb_frame.f_back is None and not hasattr(sys, "ps1")


@atexit.register
def _save_all() -> None:
    """The engines stay open, for exit handlers that come later."""
    idle = threading.active_count() == 1 or _core.stop_other_threads()
    if _ends_in_an_exception():
        _stores.clear()
    for engine in list(_stores):
        if idle or not engine.in_a_call():
            _save(engine)
        else:
            _fail(engine, "another thread is still inside a call")
