"""Writes what C, Guile, Python and the command know of options, reports and calls.

headers.py reads include/sheaf/, and each to_*.py spells them in one language. The
results are committed, so building needs no Python, and a test holds them up to date.
"""

import sys
from pathlib import Path

import to_c
import to_cpp
import to_guile
import to_python
from headers import NOTICE, Headers

OUTPUTS = [
    ("include/sheaf/fields.inc", "// {}", to_cpp.fields),
    ("include/sheaf/c/structs.h", "/* {} */", to_c.structs),
    ("include/sheaf/c/calls.h", "/* {} */", to_c.declarations),
    ("bindings/c/copy.inc", "// {}", to_c.copies),
    ("bindings/c/calls.cc", "// {}", to_c.definitions),
    ("bindings/guile/sheaf/calls.scm", ";;; {}", to_guile.calls),
    ("bindings/python/calls.inc", "// {}", to_python.wrappers),
    ("bindings/python/sheaf/_methods.pyi", "# {}", to_python.stubs),
    ("bindings/python/sheaf/_calls.py", "# {}", to_python.calls),
    ("bindings/guile/sheaf/fields.scm", ";;; {}", to_guile.fields),
    ("bindings/python/sheaf/options.py", "# {}", to_python.options),
    ("bindings/python/sheaf/reports.py", "# {}", to_python.reports),
]

root = Path(__file__).resolve().parents[2]
headers = Headers(root)
for name, comment, lines_of in OUTPUTS:
    text = "\n".join([comment.format(NOTICE), *lines_of(headers), ""])
    path = root / name
    if not path.exists() or path.read_text() != text:
        if "--check" in sys.argv:
            sys.exit(f"{name} is out of date; run scripts/generate")
        path.write_text(text)
if headers.unbound:
    sys.exit(f"the rest is written, but bind by hand: {', '.join(sorted(headers.unbound))}")
