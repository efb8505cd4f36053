"""Each row's best cosines by a sparse product: cuSPARSE through CuPy, or SciPy.

usage: sparse_top.py gpu|cpu TOP STARTS INDICES VALUES SQUARES
Exits with 77 where the libraries are missing.
"""

import importlib
import sys
import time
from typing import Any


def need(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError:
        sys.exit(77)


np = need("numpy")
ON_GPU = sys.argv[1] == "gpu"
xp = need("cupy") if ON_GPU else np
sparse = need("cupyx.scipy.sparse" if ON_GPU else "scipy.sparse")
torch = need("torch") if ON_GPU else None


def best_of_rows(block: Any, top: int) -> Any:
    if torch:
        best = torch.topk(torch.as_tensor(block, device="cuda"), top).values
        return best.cpu().numpy()
    return np.partition(block, -top, axis=1)[:, -top:]


def run(strips: list[Any], transposed: Any, top: int) -> tuple[float, Any]:
    start = time.perf_counter()
    found, first = [], 0
    for strip in strips:
        block = (strip @ transposed).toarray()
        lines = xp.arange(block.shape[0])
        block[lines, first + lines] = 0
        found.append(best_of_rows(block, top))
        first += block.shape[0]
    return time.perf_counter() - start, np.concatenate(found)


def main() -> None:
    top = int(sys.argv[2])
    starts, indices = (np.fromfile(path, np.int32) for path in sys.argv[3:5])
    values, squares = (np.fromfile(path, np.float64) for path in sys.argv[5:7])
    values /= np.repeat(np.sqrt(squares), np.diff(starts))
    shape = (len(squares), int(indices.max()) + 1)
    matrix = sparse.csr_matrix(tuple(xp.asarray(a) for a in (values, indices, starts)), shape=shape)
    transposed = matrix.T.tocsr()

    # The whole product does not fit, so it goes in strips of about equal work. The best size counts.
    work = np.cumsum(np.bincount(indices)[indices])[starts[1:] - 1]
    timed = []
    for products in (1e8, 3e8, 1e9) if ON_GPU else (1e8,):
        ends = [0, *(np.flatnonzero(np.diff(work // products)) + 1).tolist(), shape[0]]
        strips = [matrix[a:b] for a, b in zip(ends, ends[1:], strict=False)]
        try:
            timed += [run(strips, transposed, top) for _ in range(2 if ON_GPU else 1)]
        except (MemoryError, RuntimeError) as error:
            print(f"strips of {products:g} products: {error}", file=sys.stderr)
    seconds, scores = min(timed, key=lambda result: result[0])
    print("seconds", seconds)
    print("results", np.count_nonzero(scores))
    print("sum", scores.sum())


main()
