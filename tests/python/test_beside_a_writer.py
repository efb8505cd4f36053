"""A learner that checkpoints and is killed, beside a process that parses and moves on."""

import random
import subprocess
import sys
import time
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

import sheaf

LEARNER = """
import sys
import sheaf
from test_beside_a_writer import sentence

with sheaf.Engine(sys.argv[1], window=1) as engine:
    for number in range(int(engine.learner_state()), 10**9):
        engine.count([sentence(number)])
        engine.compute_mi(dirty=number % 5 != 0)
        engine.set_learner_state(b"%d" % (number + 1))
        engine.checkpoint()
"""
FIRST = 200


def sentence(number):
    dice = random.Random(number)
    return [f"w{dice.randrange(20 + number // 4)}" for _ in range(6)]


def expect_one_whole_checkpoint(reader):
    """The state says how many sentences there are, and all else must agree with it."""
    sentences = list(map(sentence, range(int(reader.learner_state()))))
    expected = Counter(pair for words in sentences for pair in pairwise(words))
    matrix, words = reader.pair_matrix()
    entries = matrix.tocoo()
    found = zip(words[entries.row], words[entries.col], strict=True)
    assert dict(zip(found, entries.data, strict=True)) == expected
    assert reader.mi_histogram().without_mi == 0
    assert len(reader.parse([sentences[-1]]).links) == 5


def test_a_reader_always_sees_one_whole_checkpoint(tmp_path):
    store = tmp_path / "store"
    with sheaf.Engine(store, window=1) as engine:
        engine.count(list(map(sentence, range(FIRST))))
        engine.compute_mi()
        engine.set_learner_state(b"%d" % FIRST)

    with sheaf.Engine(store, read_only=True) as reader:
        with pytest.raises(sheaf.InvalidArgumentError, match="read_only"):
            reader.count([["a", "b"]])
        seen = [reader.refresh()]
        for life in range(1, 4):
            command = [sys.executable, "-c", LEARNER, store]
            with subprocess.Popen(command, cwd=Path(__file__).parent) as learner:
                try:
                    while len(set(seen)) < 6 * life:
                        assert learner.poll() is None
                        time.sleep(0.01)
                        seen.append(reader.refresh())
                        expect_one_whole_checkpoint(reader)
                finally:
                    learner.kill()
            seen.append(reader.refresh())
            expect_one_whole_checkpoint(reader)
        assert seen == sorted(seen)
