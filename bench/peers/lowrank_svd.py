"""The first singular vectors of a square sparse matrix, by PyTorch's svd_lowrank.

usage: lowrank_svd.py gpu|cpu COUNT STARTS INDICES VALUES
It takes 20 spare columns and 4 power iterations, as SheafDB does. Exits with 77 without PyTorch.
"""

import importlib
import statistics
import sys
import timeit

try:
    np = importlib.import_module("numpy")
    torch = importlib.import_module("torch")
except ImportError:
    sys.exit(77)


def main() -> None:
    count = int(sys.argv[2])
    starts, indices = (np.fromfile(path, np.uint32).astype(np.int64) for path in sys.argv[3:5])
    size = len(starts) - 1
    rows = np.repeat(np.arange(size), np.diff(starts))
    values = np.fromfile(sys.argv[5], np.float32)
    device = "cuda" if sys.argv[1] == "gpu" else "cpu"
    coo = torch.sparse_coo_tensor(np.stack([rows, indices]), values, (size, size), device=device)
    coo = coo.coalesce()

    def decompose() -> float:
        return float(torch.svd_lowrank(coo, q=count + 20, niter=4)[1][:count].sum())

    print("exact", count)
    print("sum", decompose())
    print("seconds", statistics.median(timeit.repeat(decompose, number=1, repeat=3)))


main()
