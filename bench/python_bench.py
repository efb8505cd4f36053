"""The Python package beside NLTK and SciPy, as rows of bench/run's table. Reads $TOKENIZED.

Each side goes from the same Python objects to a table of all pair counts on the host. The engine
is opened before the clock starts.
"""

import gc
import os
import statistics
import sys
import time
from collections.abc import Callable
from itertools import accumulate, chain, takewhile
from typing import Any

import numpy as np
from nltk.collocations import BigramCollocationFinder
from numpy.typing import NDArray
from scipy import sparse

import sheaf

WINDOW = 6
NLTK_TOKENS = 400_000


def time_engine(
    count: Callable[[sheaf.Engine], object], words: list[str] | None = None
) -> tuple[float, sheaf.Matrix]:
    times = []
    for _ in range(3):
        with sheaf.Engine(window=WINDOW, progress=False) as engine:
            engine.intern_words(words or [])
            start = time.perf_counter()
            count(engine)
            counts = engine.pair_matrix()
            times.append(time.perf_counter() - start)
    return statistics.median(times), counts


def report(work: str, seconds: float, peer: str, peer_seconds: float, tokens: int) -> None:
    def result(taken: float) -> str:
        duration = f"{taken * 1e3:.3g} ms" if taken < 0.999 else f"{taken:.3g} s"
        return f"{duration}, {tokens / taken / 1e6:.3g} M tokens/s"

    ratio = f"{peer_seconds / seconds:.3g}\N{MULTIPLICATION SIGN}"
    print(f"| {work} | {result(seconds)} | {peer} | {result(peer_seconds)} | {ratio} |  |")


def require(holds: bool, what: str) -> None:
    if not holds:
        sys.exit(f"it does not hold that {what}")


def beside_nltk(sentences: list[list[str]]) -> None:
    start = time.perf_counter()
    gap = [None] * WINDOW  # NLTK's own way to keep pairs within a sentence.
    padded = chain.from_iterable(sentence + gap for sentence in sentences)
    theirs = BigramCollocationFinder.from_words(padded, window_size=WINDOW + 1).ngram_fd
    peer_seconds = time.perf_counter() - start

    def each_alone(engine: sheaf.Engine) -> None:
        for sentence in sentences:
            engine.count([sentence])

    ways: dict[str, Callable[[sheaf.Engine], object]] = {
        "Python: token lists to a sparse matrix": lambda engine: engine.count(sentences),
        "Python: the same, one sentence a call": each_alone,
    }
    for work, count in ways.items():
        seconds, (matrix, words) = time_engine(count)
        entries = matrix.tocoo()
        pairs = zip(words[entries.row], words[entries.col], strict=True)
        same = list(map(theirs.get, pairs)) == entries.data.tolist() and matrix.nnz == len(theirs)
        require(same, "the counts equal NLTK's")
        tokens = sum(map(len, sentences))
        report(work, seconds, "NLTK's BigramCollocationFinder", peer_seconds, tokens)


def scipy_count(ids: NDArray[np.int32], lengths: NDArray[np.int64], size: int) -> Any:
    sentence = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    total: Any = sparse.csr_array((size, size), dtype=np.int32)
    for distance in range(1, WINDOW + 1):
        within = sentence[:-distance] == sentence[distance:]
        pairs = ids[:-distance][within], ids[distance:][within]
        total += sparse.csr_array((np.ones(len(pairs[0]), np.int32), pairs), shape=(size, size))
    return total


def beside_scipy(sentences: list[list[str]]) -> None:
    words = list(dict.fromkeys(chain.from_iterable(sentences)))
    numbers = {word: number for number, word in enumerate(words)}
    ids = np.fromiter(map(numbers.__getitem__, chain.from_iterable(sentences)), np.int32)
    lengths = np.fromiter(map(len, sentences), np.int64)
    start = time.perf_counter()
    theirs = scipy_count(ids, lengths, len(words))
    peer_seconds = time.perf_counter() - start
    seconds, ours = time_engine(lambda engine: engine.count(ids, lengths), words)
    require((ours.matrix != theirs).nnz == 0, "the counts equal SciPy's")
    work = "Python: an id array to a sparse matrix"
    report(work, seconds, "SciPy's csr_array", peer_seconds, len(ids))


def main() -> None:
    gc.disable()  # A collection would walk the whole corpus, on either side's clock.
    with open(os.environ["TOKENIZED"], encoding="utf-8") as lines:
        sentences = [list(map(sys.intern, line.split())) for line in lines]
    ends = takewhile(lambda end: end <= NLTK_TOKENS, accumulate(map(len, sentences)))
    beside_nltk(sentences[: len(list(ends))])
    beside_scipy(sentences)


if __name__ == "__main__":
    main()
