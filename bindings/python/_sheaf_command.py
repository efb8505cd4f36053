"""Starts the `sheaf` command that a wheel carries.

It stands outside the package, whose import of NumPy and SciPy takes longer than many commands.
"""

import os
import signal
import sys


def main() -> None:
    # Python ignores these, and the command would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(os.path.join(os.path.dirname(__file__), "sheaf", "sheaf"), ["sheaf", *sys.argv[1:]])
