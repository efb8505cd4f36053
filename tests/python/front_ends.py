"""Runs the other front ends of the build that holds the Python module."""

import os
import re
import subprocess
from pathlib import Path

import sheaf

ROOT = Path(__file__).parents[2]
BUILD = Path(sheaf._core.__file__).parents[2]

RELEASED_BLOCKS = re.findall(
    r"(?s)```python\n(.*?)```", (ROOT / "tests/released/manual.md").read_text()
)


def run(*command):
    environment = os.environ | {"LD_LIBRARY_PATH": str(BUILD / "lib"), "GUILE_AUTO_COMPILE": "0"}
    return subprocess.run(command, capture_output=True, text=True, env=environment, timeout=120)


def run_guile(code, *arguments):
    return run("guile", "-L", ROOT / "bindings/guile", "-c", code, *arguments)


def run_command(*words):
    return run(BUILD / "bin/sheaf", *words)
