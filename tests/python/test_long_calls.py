"""A call that reads a pipe lasts until a Python thread closes it, so no test depends on speed."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import sheaf
from model import pair_counts, stored_pairs, text_of, zipfian

PATIENCE = 60  # Seconds, after which a test fails rather than hangs.


@pytest.fixture
def pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    return tmp_path / "pipe"


def feed(pipe, text, wait):
    """Writes the text, and closes the pipe once `wait` has returned. Returns what that did."""
    with pipe.open("w") as writer:
        writer.write(text)
        writer.flush()
        return wait()


def test_other_threads_run_and_call_while_the_engine_reports(pipe):
    reports, reported, twice = [], threading.Event(), threading.Event()

    def watch(progress):
        reports.append(progress)
        (twice if reported.is_set() else reported).set()

    with sheaf.Engine(progress=watch) as engine, ThreadPoolExecutor() as pool:
        fed = pool.submit(feed, pipe, "a b\n", lambda: twice.wait(PATIENCE))
        waiting = pool.submit(lambda: reported.wait(PATIENCE) and engine.info())
        engine.count_files(pipe, tokenized=True)
        assert fed.result()
        assert waiting.result().pairs == 1
    assert (reports[0].stage, reports[0].unit) == ("counting", "bytes")


def test_ctrl_c_stops_a_job_and_saves_whole_sentences(store, pipe):
    sentence, counted, stopped = ["a", "b", "c"], threading.Event(), threading.Event()

    def interrupt():
        counted.wait(PATIENCE)
        os.kill(os.getpid(), signal.SIGINT)
        return stopped.wait(PATIENCE)

    def watch(progress):
        if progress.done > 0:
            counted.set()

    with ThreadPoolExecutor() as pool:
        fed = pool.submit(feed, pipe, text_of([sentence] * 200_000), interrupt)
        with pytest.raises(KeyboardInterrupt), sheaf.Engine(store, progress=watch) as engine:
            engine.count_files(pipe, tokenized=True)
        stopped.set()
        assert fed.result()
    with sheaf.Reader(store) as reader:
        saved = int(reader.words()[0].occurrences)
        assert saved > 0
        assert stored_pairs(reader) == dict.fromkeys(pair_counts([sentence]), saved)


def test_a_bar_shows_on_standard_error(pipe, monkeypatch):
    shown = threading.Event()

    class Screen:
        def write(self, text):
            if "counting" in text:
                shown.set()

        def flush(self):
            pass

    monkeypatch.setattr("sys.stderr", Screen())
    with sheaf.Engine(progress=True) as engine, ThreadPoolExecutor() as pool:
        fed = pool.submit(feed, pipe, "a b\n", lambda: shown.wait(PATIENCE))
        engine.count_files(pipe)
        assert fed.result()


def test_threads_that_count_at_once_lose_nothing(engine):
    sentences = zipfian(400, seed=3)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda sentence: engine.count([sentence]), sentences))
    assert stored_pairs(engine) == pair_counts(sentences)
