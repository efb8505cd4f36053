"""What becomes of an engine that its program does not close, in Python and in Guile."""

import os
import subprocess
import sys

import pytest

import sheaf
from front_ends import run_guile

PYTHON = """
import os, resource, signal, sys, threading, time, warnings, sheaf
warnings.filterwarnings("ignore", "This process .* is multi-threaded")
def counted():
    engine = sheaf.Engine(sys.argv[1])
    engine.intern_words(["a", "b"])
    engine.count([["a", "b"]])
    return engine
def fill_disk():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1, 1))
def in_daemon(work):
    started = threading.Event()
    threading.Thread(target=work, args=[started.set], daemon=True).start()
    started.wait()
"""

GUILE = """
(use-modules (sheaf) (srfi srfi-4))
(define path (cadr (command-line)))
(define (count-into store) (count! store (intern-words! store '("a" "b"))) store)
(define (counted) (count-into (open-store path #:progress (const #t))))
(define (fill-disk) (sigaction SIGXFSZ SIG_IGN) (setrlimit 'fsize 1 1))
"""


def run_python(code, store, *flags):
    command = [sys.executable, *flags, "-c", PYTHON + code, store]
    return subprocess.run(command, capture_output=True, text=True, input="", timeout=120)


def pairs_in(store):
    with sheaf.Reader(store) as reader:
        return reader.info().pairs


def assert_ends(result, store, status, pairs, message):
    assert (result.returncode, pairs_in(store)) == (status, pairs), result.stderr
    assert message in result.stderr if message else result.stderr == ""


@pytest.mark.parametrize(
    ("code", "status", "pairs", "message"),
    [
        ("e = counted()", 0, 1, ""),
        ("counted(); os._exit(0)", 0, 1, ""),
        ("with counted(): sys.exit(0)", 0, 1, ""),
        ("with counted(): sys.exit(3)", 3, 0, ""),
        ("e = counted(); e.abandon()", 0, 0, ""),
        ("e = counted(); 1 / 0", 1, 0, "ZeroDivisionError"),
        ("def f():\n e = counted(); 1 / 0\nf()", 1, 0, "ZeroDivisionError"),
        ("e = counted(); e.set_learner_state(b'1')", 0, 0, "learner's state"),
        ("with counted() as e: e.set_learner_state(b'1'); sys.exit()", 0, 0, "learner's state"),
        ("e = counted(); e.info(); fill_disk()", 1, 0, "could not be saved"),
        ("e = counted(); e.info(); fill_disk(); del e", 1, 0, "could not be saved"),
        ("e = counted(); e.info()\nif os.fork(): os._exit(os.wait()[1] > 0)", 0, 0, ""),
    ],
)
def test_python_saves_what_it_should(store, code, status, pairs, message):
    assert_ends(run_python(code, store), store, status, pairs, message)


def test_a_mistake_at_the_prompt_loses_nothing(store):
    assert run_python("e = counted(); 1 / 0", store, "-i").returncode == 0
    assert pairs_in(store) == 1


@pytest.mark.parametrize(
    "work",
    [
        "while True: e.count([['a', 'b']]); e.compute_mi(); started()",
        "while True: e.scan_pairs(lambda _: (started(), time.sleep(0.01)))",
        "m = sheaf.Engine(); m.count([['a', 'b']]); m.scan_pairs(lambda _: spin(started))",
        "e.count(iter(lambda: (started(), ['a', 'b'])[1], None))",
    ],
)
def test_a_daemon_thread_inside_a_call_ends_cleanly(store, work):
    code = f"""
e = counted()
def spin(started):
    while True: started()
def work(started):
    {work}
in_daemon(work)
"""
    assert_ends(run_python(code, store), store, 0, 1, "")


def test_a_thread_that_never_leaves_its_transaction_is_a_failed_save(store):
    code = "e = counted(); in_daemon(lambda go: e.atomically(lambda: (go(), time.sleep(999))))"
    assert_ends(run_python(code, store), store, 1, 0, "still inside a call")


@pytest.mark.parametrize(
    ("code", "status", "pairs", "message"),
    [
        ("(define s (counted))", 0, 1, ""),
        ("(call-with-store path (lambda (s) (count-into s) (exit 0)))", 0, 1, ""),
        ("(call-with-store path (lambda (s) (count-into s) (exit 3)))", 3, 0, ""),
        ("(abandon-store (counted))", 0, 0, ""),
        ('(define s (counted)) (error "oops")', 1, 0, "oops"),
        ("(set-learner-state! (counted) #vu8(1))", 0, 0, "learner's state"),
        ("(define s (counted)) (store-info s) (fill-disk)", 1, 0, "could not be saved"),
        (
            "(define s (counted)) (store-info s) (define child (primitive-fork))"
            "(unless (zero? child) (primitive-_exit (min 1 (cdr (waitpid child)))))",
            0,
            0,
            "",
        ),
        (
            "(use-modules (ice-9 threads)) (join-thread (begin-thread (counted) 0))"
            "(do () ((positive? (assq-ref (call-with-reader path store-info) 'pairs)))"
            "  (make-list 100000 0) (gc) (usleep 10000))"
            "(primitive-_exit 0)",
            0,
            1,
            "",
        ),
    ],
)
def test_guile_saves_what_it_should(store, code, status, pairs, message):
    assert_ends(run_guile(GUILE + code, os.fspath(store)), store, status, pairs, message)
