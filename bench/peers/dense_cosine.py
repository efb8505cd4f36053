"""Pairs of rows whose cosine is above a threshold, best first: cuBLAS through PyTorch, or NumPy.

usage: dense_cosine.py gpu|cpu COLUMNS THRESHOLD MATRIX
Exits with 77 where the libraries are missing.
"""

import importlib
import statistics
import sys
import timeit
from collections.abc import Callable
from typing import Any

ON_GPU = sys.argv[1] == "gpu"
THRESHOLD = float(sys.argv[3])
try:
    np = importlib.import_module("numpy")
    xp = importlib.import_module("torch") if ON_GPU else np
except ImportError:
    sys.exit(77)


def upload(matrix: Any) -> Any:
    return xp.from_numpy(matrix).cuda() if ON_GPU else matrix


def compare(matrix: Any) -> tuple[Any, Any]:
    unit = matrix / xp.linalg.norm(matrix, axis=1)[:, None]
    cosines = unit @ unit.T
    pairs = xp.argwhere(xp.triu(cosines > THRESHOLD, 1))
    scores = cosines[pairs[:, 0], pairs[:, 1]]
    order = xp.argsort(-scores)
    results = pairs[order], scores[order]
    if ON_GPU:
        xp.cuda.synchronize()
    return results


def compare_from_host(matrix: Any) -> list[Any]:
    return [part.cpu().numpy() if ON_GPU else part for part in compare(upload(matrix))]


def median_seconds(work: Callable[[], object]) -> float:
    return statistics.median(timeit.repeat(work, number=1, repeat=15 if ON_GPU else 3))


def main() -> None:
    matrix = np.fromfile(sys.argv[4], np.float32).reshape(-1, int(sys.argv[2]))
    resident = upload(matrix)
    scores = compare_from_host(matrix)[1]
    print("seconds", median_seconds(lambda: compare(resident)))
    print("host_seconds", median_seconds(lambda: compare_from_host(matrix)))
    print("results", len(scores))
    print("sum", scores.sum(dtype=np.float64))


main()
