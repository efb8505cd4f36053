"""Pairs of rows whose cosine is above a threshold, best first: cuBLAS through PyTorch, or NumPy.

usage: dense_cosine.py gpu|cpu COLUMNS THRESHOLD MATRIX
Exits with 77 where the libraries are missing.
"""

import importlib
import sys
import timeit
from typing import Any

ON_GPU = sys.argv[1] == "gpu"
THRESHOLD = float(sys.argv[3])
try:
    np = importlib.import_module("numpy")
    xp = importlib.import_module("torch") if ON_GPU else np
except ImportError:
    sys.exit(77)


def compare(matrix: Any) -> list[Any]:
    """From the host's matrix to the pairs and their scores on the host."""
    rows = xp.from_numpy(matrix).cuda() if ON_GPU else matrix
    unit = rows / xp.linalg.norm(rows, axis=1)[:, None]
    cosines = unit @ unit.T
    pairs = xp.argwhere(xp.triu(cosines > THRESHOLD, 1))
    scores = cosines[pairs[:, 0], pairs[:, 1]]
    order = xp.argsort(-scores)
    return [part[order].cpu().numpy() if ON_GPU else part[order] for part in (pairs, scores)]


def main() -> None:
    matrix = np.fromfile(sys.argv[4], np.float32).reshape(-1, int(sys.argv[2]))
    scores = compare(matrix)[1]
    print("seconds", timeit.timeit(lambda: compare(matrix), number=5) / 5)
    print("exact", len(scores))
    print("sum", scores.sum(dtype=np.float64))


main()
