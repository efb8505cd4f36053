"""The best cosines of every STEP-th row by a sparse product: cuSPARSE through CuPy, or SciPy.

usage: sparse_top.py gpu|cpu TOP STEP STARTS INDICES VALUES SQUARES
The product of all rows needs more scratch than a card has. Only the product is timed, not picking
the best. Exits with 77 where the libraries are missing.
"""

import importlib
import sys
import time
from typing import Any

ON_GPU = sys.argv[1] == "gpu"
try:
    np = importlib.import_module("numpy")
    xp = importlib.import_module("cupy") if ON_GPU else np
    sparse = importlib.import_module("cupyx.scipy.sparse" if ON_GPU else "scipy.sparse")
except ImportError:
    sys.exit(77)


def now() -> float:
    if ON_GPU:
        xp.cuda.Device().synchronize()
    return time.perf_counter()


def on_host(array: Any) -> Any:
    return array.get() if ON_GPU else array


def matrix_of(values: Any, indices: Any, lengths: Any, columns: int) -> Any:
    starts = np.concatenate(([0], np.cumsum(lengths))).astype(np.int32)
    parts = tuple(xp.asarray(part) for part in (values, indices, starts))
    matrix = sparse.csr_matrix(parts, shape=(len(lengths), columns))
    matrix.has_canonical_format = True
    return matrix


def main() -> None:
    top, step = int(sys.argv[2]), int(sys.argv[3])
    starts, features = (np.fromfile(path, np.int32) for path in sys.argv[4:6])
    values, squares = (np.fromfile(path, np.float64) for path in sys.argv[6:8])
    lengths, holders = np.diff(starts), np.bincount(features)
    rows = np.repeat(np.arange(len(squares), dtype=np.int32), lengths)
    values /= np.sqrt(squares)[rows]

    taken, order = rows % step == 0, np.argsort(features, kind="stable")
    sample = matrix_of(values[taken], features[taken], lengths[::step], len(holders))
    transposed = matrix_of(values[order], rows[order], holders, len(squares))
    times = []
    for _ in range(2):
        start = now()
        product = sample @ transposed
        times.append(now() - start)

    cosines, partners, ends = map(on_host, (product.data, product.indices, product.indptr))
    best = []
    for line in range(sample.shape[0]):
        span = slice(ends[line], ends[line + 1])
        best.extend(np.sort(cosines[span][partners[span] != line * step])[-top:])
    print("seconds", min(times))
    print("share", holders[features[taken]].sum() / np.square(holders).sum())
    print("results", len(best))
    print("sum", sum(best))


main()
