"""Counts tokenized text into a new store, with MI, beside DuckDB, and prints a table for plot.py.

  python3 bench/whole_job.py novels.tok --copies 0.1 1 10     parts and multiples of one file
  python3 bench/whole_job.py small.tok large/                 files or folders as they are

It runs the `sheaf` on PATH. Each figure is of one whole process, with warm caches. It fails unless
both find the same numbers of pairs and of observations.
"""

import argparse
import json
import math
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

DUCKDB = [sys.executable, str(Path(__file__).parent / "peers" / "duckdb_count.py")]
GROW = [sys.executable, str(Path(__file__).parent / "grow.py")]
HEAD = """\
| Tokens | Pairs | SheafDB | Memory | Disk | DuckDB | Memory | Disk | Ratio |
| --- | --- | --- | --- | --- | --- | --- | --- | --- |"""


@dataclass
class Cost:
    seconds: float
    memory: int  # The peak on the host, in bytes.
    disk: int

    def cells(self) -> list[str]:
        return [f"{self.seconds:.2f} s", megabytes(self.memory), megabytes(self.disk)]


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB" if size >= 1e7 else f"{size / 1e6:.1f} MB"


def millions(number: int) -> str:
    return f"{number / 1e6:.3g} M" if number < 1e8 else f"{number / 1e6:,.0f} M"


def files_in(path: Path) -> list[Path]:
    return sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]


def measure(command: list[str], result: Path) -> tuple[Cost, bytes]:
    """A child's peak starts from this process's own, which therefore never holds a text."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"`{shlex.join(command)}` failed")
    disk = sum(file.stat().st_size for file in files_in(result))
    return Cost(seconds, 1024 * usage.ru_maxrss, disk), output


def resized(text: Path, copies: float, folder: Path) -> Path:
    if copies == 1:
        return text
    if copies > 1:
        subprocess.run([*GROW, text, str(round(copies)), folder / "text"], check=True)
        return folder / "text"
    with text.open("rb") as lines, (folder / "text").open("wb") as part:
        wanted = math.ceil(copies * sum(1 for _ in lines))
        lines.seek(0)
        part.writelines(islice(lines, wanted))
    return folder / "text"


def row(text: Path, options: argparse.Namespace, folder: Path) -> Iterator[str]:
    store, database = folder / "store", folder / "pairs.duckdb"
    count = ["sheaf", "count", str(store), str(text), "--tokenized", "--json", "--quiet"]
    runs = []
    for _ in range(options.runs):
        shutil.rmtree(store, ignore_errors=True)
        runs.append(measure(count + shlex.split(options.flags), store))
    ours, output = min(runs, key=lambda run: run[0].seconds)
    report = json.loads(output)
    found = [report["store"]["pairs"], report["store"]["observations"]]
    yield from (millions(report["tokens"]), millions(found[0]), *ours.cells())
    if report["tokens"] > options.duckdb_up_to:
        yield from ("not run", "", "", "")
        return

    runs = []
    for _ in range(options.runs):
        database.unlink(missing_ok=True)
        runs.append(measure([*DUCKDB, str(database), *map(str, files_in(text))], database))
    theirs, _ = min(runs, key=lambda run: run[0].seconds)
    totals = subprocess.check_output([*DUCKDB, database], text=True).split()
    if list(map(float, totals)) != found:
        sys.exit(f"SheafDB has the pairs and observations {found}, but DuckDB {totals}")
    yield from (*theirs.cells(), f"{theirs.seconds / ours.seconds:.3g}\N{MULTIPLICATION SIGN}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("texts", type=Path, nargs="+", help="one sentence a line, split by spaces")
    parser.add_argument("--copies", type=float, nargs="+", default=[1], help="sizes of each file")
    parser.add_argument(
        "--runs", type=int, default=1, help="take the best of so many, on each side"
    )
    parser.add_argument("--duckdb-up-to", type=float, default=math.inf, metavar="TOKENS")
    parser.add_argument("--flags", default="", help="for sheaf, as --flags='--device-memory 1G'")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory(prefix="sheaf-job-") as name:  # Builds the kernels.
        text = resized(files_in(options.texts[0])[0], 0.01, Path(name))
        subprocess.run(
            ["sheaf", "count", Path(name) / "store", text, "--tokenized", "--quiet"],
            stdout=subprocess.DEVNULL,
            check=True,
        )
    print(HEAD)
    for text in options.texts:
        for copies in options.copies if text.is_file() else [1]:
            with tempfile.TemporaryDirectory(prefix="sheaf-job-") as name:
                cells = row(resized(text, copies, Path(name)), options, Path(name))
                print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
