"""Each row's best cosines by sparse products: cuSPARSE through CuPy, or SciPy on all cores.

usage: sparse_top.py gpu|cpu TOP STARTS INDICES VALUES SQUARES
It goes in strips, since the product of all rows needs more scratch than a card has. Exits with 77
where the libraries are missing.
"""

import importlib
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

ON_GPU = sys.argv[1] == "gpu"
TOP = int(sys.argv[2])
STRIP = 2048 if ON_GPU else 256
try:
    np = importlib.import_module("numpy")
    xp = importlib.import_module("cupy") if ON_GPU else np
    sparse = importlib.import_module("cupyx.scipy.sparse" if ON_GPU else "scipy.sparse")
except ImportError:
    sys.exit(77)


def matrix_of(values: Any, indices: Any, lengths: Any, columns: int) -> Any:
    starts = np.concatenate(([0], np.cumsum(lengths))).astype(np.int32)
    parts = tuple(xp.asarray(part) for part in (values, indices, starts))
    matrix = sparse.csr_matrix(parts, shape=(len(lengths), columns))
    matrix.has_canonical_format = True
    return matrix


def best_of(transposed: Any, first: int, strip: Any) -> Any:
    cosines = (strip @ transposed).toarray()
    own = xp.arange(len(cosines))
    cosines[own, first + own] = 0
    best = -xp.partition(-cosines, TOP - 1, axis=1)[:, :TOP]
    return best.get() if ON_GPU else best


def main() -> None:
    starts, features = (np.fromfile(path, np.int32) for path in sys.argv[3:5])
    values, squares = (np.fromfile(path, np.float64) for path in sys.argv[5:7])
    lengths, holders = np.diff(starts), np.bincount(features)
    rows = np.repeat(np.arange(len(squares), dtype=np.int32), lengths)
    values /= np.sqrt(squares)[rows]

    def strip_at(first: int) -> Any:
        span = slice(starts[first], starts[min(first + STRIP, len(lengths))])
        return matrix_of(values[span], features[span], lengths[first : first + STRIP], len(holders))

    order = np.argsort(features, kind="stable")
    best = partial(best_of, matrix_of(values[order], rows[order], holders, len(squares)))
    firsts = range(0, len(squares), STRIP)
    strips = list(map(strip_at, firsts))
    best(0, strips[0])  # CuPy builds its kernels at first use.
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as cores:
        start = time.perf_counter()
        scores = np.concatenate(list((map if ON_GPU else cores.map)(best, firsts, strips)))
        print("seconds", time.perf_counter() - start)
    print("exact", np.count_nonzero(scores))
    print("sum", scores.sum())


main()
