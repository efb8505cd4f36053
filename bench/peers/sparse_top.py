"""Each row's best cosines by a sparse product: cuSPARSE through CuPy, or SciPy.

usage: sparse_top.py gpu|cpu TOP STARTS INDICES VALUES SQUARES
Exits with 77 where the libraries are missing.
"""

import importlib
import sys
import time
from itertools import pairwise
from typing import Any

# The whole product needs more scratch than a card has, so it goes in strips of this many terms.
STRIP_TERMS = 250_000_000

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


def take_best(block: Any, first_row: int, top: int) -> Any:
    lines = xp.arange(block.shape[0])
    block[lines, first_row + lines] = 0
    scores = xp.empty((top, block.shape[0]))
    for rank in range(top):
        best = block.argmax(axis=1)
        scores[rank] = block[lines, best]
        block[lines, best] = 0
    return scores.get() if ON_GPU else scores


def main() -> None:
    top = int(sys.argv[2])
    starts, indices = (np.fromfile(path, np.int32) for path in sys.argv[3:5])
    values, squares = (np.fromfile(path, np.float64) for path in sys.argv[5:7])
    values /= np.repeat(np.sqrt(squares), np.diff(starts))
    holders = np.bincount(indices)

    def rows(first: int, last: int) -> Any:
        span = slice(starts[first], starts[last])
        parts = values[span], indices[span], starts[first : last + 1] - starts[first]
        return sparse.csr_matrix(tuple(map(xp.asarray, parts)), shape=(last - first, len(holders)))

    terms = np.cumsum(holders[indices])[starts[1:] - 1]
    ends = [0, *(np.flatnonzero(np.diff(terms // STRIP_TERMS)) + 1).tolist(), len(squares)]
    strips = [(first, rows(first, last)) for first, last in pairwise(ends)]
    transposed = rows(0, len(squares)).T.tocsr()
    if ON_GPU:  # Compiles the kernels and fills the memory pool.
        take_best((strips[0][1] @ transposed).toarray(), 0, top)

    # Only the product is timed, so that a slow way of picking the best cannot flatter us.
    found, multiplying = [], 0.0
    for first, strip in strips:
        before = now()
        product = strip @ transposed
        multiplying += now() - before
        found.append(take_best(product.toarray(), first, top))
    print("seconds", multiplying)
    print("results", sum(np.count_nonzero(scores) for scores in found))
    print("sum", sum(scores.sum() for scores in found))


main()
