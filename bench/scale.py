"""Runs every stage of the `sheaf` on PATH over a long text, and checks what each gives.

  python3 bench/scale.py TOKENIZED_FILE                  grows the text sixtyfold first
  python3 bench/scale.py FOLDER --pairs N --observations N    takes tokenized files as they are

`learn` makes one store. Every other step starts from that, on a snapshot if it changes anything.
"""

import argparse
import json
import math
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import grow

WINDOW = 6
TOTALS = ("words", "pairs", "observations")  # Which a caller can give.
SIZES = (*TOTALS, "adjacent_pairs", "sections", "disjuncts", "section_total", "classes")


class Failure(Exception):
    pass


def expect(holds: bool, what: str) -> None:
    if not holds:
        raise Failure(f"it does not hold that {what}")


def shell(line: str) -> str:
    done = subprocess.run(["bash", "-o", "pipefail", "-c", line], capture_output=True, text=True)
    if done.returncode != 0:
        raise Failure(f"`{line}` ended with status {done.returncode}: {done.stderr.strip()}")
    return done.stdout


def sheaf(arguments: str) -> Any:
    return json.loads(shell(f"sheaf {arguments} --json --quiet"))


def quoted(path: Path) -> str:
    return shlex.quote(str(path))


def sizes_of(store: str) -> dict[str, float]:
    info = sheaf(f"info {store}")
    return {name: info[name] for name in SIZES}


def expect_sizes(store: str, expected: dict[str, float]) -> None:
    sheaf(f"verify {store}")
    found = sizes_of(store)
    for name, size in expected.items():
        expect(found[name] == size, f"{name} is {size:,}, for it is {found[name]:,}")


@dataclass
class Step:
    """What a step is given. Paths are quoted for the shell."""

    text: str
    sample: str  # One file of the text.
    learned: str  # The store that `learn` made.
    own: str  # Room for a store of the step's own.

    def snapshot(self) -> str:
        sheaf(f"snapshot {self.learned} {self.own}")
        return self.own

    def common_sections(self) -> str:
        """A snapshot without the rare sections, whose shapes would fill any device."""
        sheaf(f"trim {self.snapshot()} --what sections --min-count 5")
        return self.own

    def sizes(self, *names: str) -> dict[str, float]:
        sizes = sizes_of(self.learned)
        return {name: sizes[name] for name in names or SIZES}


def count_in_little_memory(step: Step) -> None:
    sheaf(f"count {step.own} {step.text} --tokenized --adjacent --device-memory 1GiB")
    expect_sizes(step.own, step.sizes(*TOTALS, "adjacent_pairs"))


def mi_and_pairs(step: Step) -> None:
    sheaf(f"mi {step.snapshot()}")
    expect_sizes(step.own, step.sizes())
    before, after = (
        shell(f"sheaf pairs {store} --by mi --top 1000") for store in (step.learned, step.own)
    )
    expect(before == after and after.count("\n") >= 1000, "a new pass ranks the same 1,000 pairs")


def parse(step: Step) -> None:
    """Beside its links, each method prints the same lines for a sentence."""
    line = f"sheaf parse {step.learned} {step.sample} --tokenized --max-length 64 --format ull"
    projective, mst, planar, mpg, pmfg = (
        int(shell(f"{line} --method {method} | wc -l"))
        for method in ("projective", "mst", "planar", "mpg", "pmfg")
    )
    expect(
        0 < projective == mst == planar < mpg < pmfg,
        "the trees have as many links, and the graphs more",
    )


def sections(step: Step) -> None:
    sheaf(f"sections {step.snapshot()} {step.text} --tokenized --method mpg --replace")
    expect_sizes(step.own, step.sizes("pairs", "section_total"))  # Every method links every word.


def similar(over: str, step: Step) -> None:
    store = step.common_sections() if over == "shapes" else step.learned
    line = f"sheaf similar {store} --over {over} --weighting ppmi --min-count 1000 --top 1"
    best = json.loads(shell(f"{line} --json"))[0]
    expect(0 < best["score"] <= 1, "the best score is a cosine")
    alone = json.loads(shell(f"{line} --json -- {shlex.quote(best['b'])}"))[0]
    expect(alone["score"] == best["score"], "the best pair scores the same from its other side")


def dense_vectors(step: Step) -> None:
    head, *rows = shell(f"sheaf vectors {step.learned} --min-count 1000 -o -").rstrip().split("\n")
    expect(head.split() == [str(len(rows)), "100"], "the first line gives the words and dimensions")
    lengths = (math.hypot(*map(float, row.split()[-100:])) for row in rows)
    expect(all(abs(length - 1) < 1e-3 for length in lengths), "each vector has the length 1")


def cluster_by_exchange(step: Step) -> None:
    """A race among the work-items would show as other classes."""
    sheaf(f"cluster {step.snapshot()} --method exchange")
    expect_sizes(step.own, step.sizes())
    before, after = (
        shell(f"sheaf export {store} --what classes | cksum") for store in (step.learned, step.own)
    )
    expect(before == after, "a new search finds the same classes")


def cluster_by_senses(step: Step) -> None:
    total = sizes_of(step.common_sections())["section_total"]
    sheaf(f"cluster {step.own} --method senses --classes 3")
    expect_sizes(step.own, step.sizes("pairs") | {"section_total": total})


def cluster_by_means(step: Step) -> None:
    sheaf(f"cluster {step.snapshot()} --classes 20 --over disjuncts")
    expect_sizes(step.own, step.sizes("pairs", "sections") | {"classes": 20})


def cluster_by_threshold(step: Step) -> None:
    """A threshold just under the best score gives a few classes, whatever the text."""
    best = sheaf(f"similar {step.learned} --min-count 1000 --top 1")[0]["score"]
    sheaf(f"cluster {step.snapshot()} --min-count 1000 --threshold {0.999 * best}")
    expect_sizes(step.own, step.sizes("pairs", "sections"))
    expect(sizes_of(step.own)["classes"] > 0, "the best pair makes a class")


def substitute(step: Step) -> None:
    sheaf(f"substitute {step.snapshot()}")
    expect_sizes(step.own, step.sizes("observations", "section_total"))
    expect(sizes_of(step.own)["pairs"] < step.sizes()["pairs"], "pairs have merged")


def trim_and_export(what: str, step: Step) -> None:
    rows = int(shell(f"sheaf export {step.learned} --what {what} --min-count 3 | wc -l")) - 1
    sheaf(f"trim {step.snapshot()} --what {what} --min-count 3")
    expect_sizes(step.own, {what: rows})


def merge(step: Step) -> None:
    sheaf(f"merge {step.snapshot()} {step.learned} --again")
    kept = step.sizes("words", "pairs", "adjacent_pairs", "sections", "disjuncts")
    doubled = {name: 2 * size for name, size in step.sizes("observations", "section_total").items()}
    expect_sizes(step.own, kept | doubled)


def dump_and_restore(step: Step) -> None:
    shell(f"sheaf export {step.learned} --format dump | sheaf import {step.own} - --format dump")
    expect_sizes(step.own, step.sizes())


def report(step: Step) -> None:
    page = shell(f"sheaf report {step.learned} -o -")
    expect(f"{step.sizes()['pairs']:,}" in page, "the page gives the number of pairs")


# The longest come first, so that none is left to run alone.
STEPS: dict[str, Callable[[Step], None]] = {
    "dump-and-restore": dump_and_restore,
    "parse": parse,
    "merge": merge,
    "trim-sections": partial(trim_and_export, "sections"),
    "trim-pairs": partial(trim_and_export, "pairs"),
    "report": report,
    "cluster-threshold": cluster_by_threshold,
    "sections": sections,
    "count-in-1GiB": count_in_little_memory,
    "mi-and-pairs": mi_and_pairs,
    "similar-connectors": partial(similar, "connectors"),
    "similar-disjuncts": partial(similar, "disjuncts"),
    "similar-pairs": partial(similar, "pairs"),
    "similar-shapes": partial(similar, "shapes"),
    "vectors": dense_vectors,
    "cluster-exchange": cluster_by_exchange,
    "cluster-senses": cluster_by_senses,
    "cluster-kmeans": cluster_by_means,
    "substitute": substitute,
}


def passes(name: str, work: Callable[[], None]) -> bool:
    start = time.monotonic()
    outcome = "ok"
    try:
        work()
    except Failure as failure:
        outcome = f"FAILED: {failure}"
    print(f"{name:<20} {time.monotonic() - start:7.1f} s  {outcome}", flush=True)
    return outcome == "ok"


def observations_in(path: Path) -> int:
    lengths = map(len, grow.sentences_of(path))
    return sum(length - gap for length in lengths for gap in range(1, min(WINDOW + 1, length)))


def run(options: argparse.Namespace, folder: Path) -> bool:
    text: Path = options.text
    totals = {name: size for name in TOTALS if (size := getattr(options, name)) is not None}
    if text.is_file():
        words = grow.grow(text, options.copies, folder / "text")
        totals = {"words": words, "observations": options.copies * observations_in(text)} | totals
        text = folder / "text"
    learned = quoted(folder / "learned")

    def learn() -> None:
        summary = sheaf(f"learn {learned} {quoted(text)} --tokenized")
        print(", ".join(f"{name} {size:,}" for name, size in sizes_of(learned).items()), flush=True)
        expect_sizes(learned, totals | {"classes": 45})
        expect(summary["words"] != [], "the summary shows some words")
        expect(all("heads" in sample for sample in summary["parses"]), "its parses are projective")

    def take(name: str) -> bool:
        step = Step(quoted(text), quoted(min(text.iterdir())), learned, quoted(folder / name))
        passed = passes(name, partial(STEPS[name], step))
        shutil.rmtree(folder / name, ignore_errors=True)
        return passed

    if not passes("learn", learn):
        return False
    with ThreadPoolExecutor(options.jobs) as workers:
        return all(list(workers.map(take, options.only)))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("text", type=Path, help="a tokenized file to grow, or a folder of them")
    parser.add_argument("--copies", type=int, default=60, help="how far to grow a file")
    for name in TOTALS:
        parser.add_argument(f"--{name}", type=int, help="the total to expect")
    parser.add_argument("--only", nargs="*", choices=STEPS, default=list(STEPS), help="after learn")
    parser.add_argument("--jobs", type=int, default=1, help="how many steps share the device")
    options = parser.parse_args()
    if not options.text.exists():
        parser.error(f"{options.text} is not there")
    if options.text.is_dir() and None in (options.pairs, options.observations):
        parser.error("a folder needs --pairs and --observations, to check the store against")
    with tempfile.TemporaryDirectory(prefix="sheaf-scale-") as folder:
        return 0 if run(options, Path(folder)) else 1


if __name__ == "__main__":
    sys.exit(main())
