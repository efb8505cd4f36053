import math
from collections import Counter

import numpy as np
import pytest

import sheaf
from model import pair_counts, pair_mi, stored_pairs, text_of, zipfian

SENTENCES = zipfian(200, seed=1)


def as_ids(engine):
    ids = engine.intern_words([word for sentence in SENTENCES for word in sentence])
    engine.count(ids.astype(np.int64), [len(sentence) for sentence in SENTENCES])


def one_at_a_time(engine):
    for sentence in SENTENCES:
        engine.count([sentence])


@pytest.mark.parametrize(
    "count",
    [
        lambda engine: engine.count(iter(sentence) for sentence in SENTENCES),
        lambda engine: engine.count_text(text_of(SENTENCES), tokenized=True),
        as_ids,
        one_at_a_time,
    ],
    ids=["tokens", "text", "ids", "one at a time"],
)
def test_each_kind_of_input_gives_the_models_counts(engine, count):
    count(engine)
    assert stored_pairs(engine) == pair_counts(SENTENCES)
    occurrences = Counter(word for sentence in SENTENCES for word in sentence)
    assert [(word.text, word.occurrences) for word in engine.words()] == list(occurrences.items())


def test_token_lists_follow_the_stores_case_and_wall():
    sentences = [["The", "ΟΔΟΣ", "İz"], [], ["THE", sheaf.WALL]]
    with (
        sheaf.Engine(case="lower", wall=True) as lists,
        sheaf.Engine(case="lower", wall=True) as text,
    ):
        lists.count(sentences)
        text.count_text(text_of(sentences), tokenized=True)
        assert stored_pairs(lists) == stored_pairs(text)
        assert lists.info() == text.info()


def test_each_row_of_a_strided_array_is_a_sentence(engine):
    engine.intern_words(["a", "b", "c", "d"])
    engine.count(np.array([[0, 3], [1, 2], [2, 1]], np.uint32).T, window=1)
    assert stored_pairs(engine) == pair_counts(["abc", "dcb"], window=1)


def test_matrices_hold_counts_and_mi_by_vocabulary(engine):
    engine.count(SENTENCES)
    engine.intern_words(["never seen"])
    with pytest.raises(sheaf.NotReadyError):
        engine.pair_matrix("mi")
    counts = pair_counts(SENTENCES)
    assert engine.compute_mi() == len(counts)
    for values, expected in ("count", counts), ("mi", pair_mi(counts)):
        matrix, words = engine.pair_matrix(values)
        assert matrix.shape == (len(words), len(words))
        found = {(words[i], words[j]): value for (i, j), value in matrix.todok().items()}
        assert found == pytest.approx(dict(expected))


def test_an_unordered_matrix_is_symmetric_and_keeps_zeros():
    with sheaf.Engine(unordered=True) as engine:
        engine.count([["a", "b"]] + 2 * [["c", "a"]] + 3 * [["b", "d"]])
        engine.compute_mi()
        counts = engine.pair_matrix().matrix.toarray().tolist()
        assert counts == [[0, 1, 2, 0], [1, 0, 0, 3], [2, 0, 0, 0], [0, 3, 0, 0]]
        mi = engine.pair_matrix("mi").matrix
        assert (mi.nnz, mi[0, 1], mi[1, 0]) == (6, 0, 0)  # 1 * 12 / (3 * 4)


def test_an_empty_engine_gives_empty_arrays(engine):
    engine.count([])
    assert engine.pair_matrix().matrix.shape == engine.section_matrix().matrix.shape == (0, 0)
    assert engine.pairs().dtype == engine.get_pairs([], []).dtype == sheaf.PAIR


def test_key_value_calls_keep_the_sums_right(engine):
    a, b, c = engine.intern_words(["a", "New York", "猫"])
    engine.add_pairs(a, [a, b, c], 1.5)
    engine.set_pairs([a, c], [b, a], [16_777_217, 2])
    engine.erase_pairs(a, a)
    engine.add_pairs(b, b, 1, mi=7)
    engine.add_word_counts([a], [4])
    found = engine.get_pairs([a, a, b], [a, b, b])
    assert found["count"].tolist() == [0, 16_777_217, 1]
    np.testing.assert_equal(found["mi"], [np.nan, np.nan, 7])
    assert engine.words([a]) == [sheaf.Word("a", False, 4, 16_777_218.5, 2)]
    assert engine.pairs("猫")["right"].tolist() == [a]
    assert engine.pairs(range(1, 3))["left"].tolist() == [b, c]
    assert engine.find_words(["猫", "dog"]).tolist() == [c, sheaf.NO_ID]


def test_queries_and_trimming_agree_with_the_whole_table(engine):
    engine.count(SENTENCES)
    engine.compute_mi()
    pairs = engine.pairs()
    passing = pairs[(pairs["mi"] > 0.5) & (pairs["count"] >= 2)]
    assert 0 < len(passing) == engine.count_pairs(mi_above=0.5, min_count=2)
    assert engine.filter_pairs(mi_above=0.5, min_count=2).tolist() == passing.tolist()
    assert engine.strongest_pairs(top=3)["mi"].tolist() == sorted(pairs["mi"])[:-4:-1]
    word = engine.lookup("w2")
    assert all(word in (pair["left"], pair["right"]) for pair in engine.strongest_pairs("w2"))
    histogram = engine.mi_histogram(0.01, 4.01, 2)
    assert histogram.bins.tolist() == np.histogram(pairs["mi"], 2, (0.01, 4.01))[0].tolist()
    assert histogram.below == np.count_nonzero(pairs["mi"] < 0.01)
    kept = np.count_nonzero(pairs["count"] >= 3)
    assert engine.trim_pairs(min_count=3) == sheaf.reports.TrimReport(len(pairs) - kept, kept)
    assert engine.mi_of([2], [4], [5], 30) == pytest.approx([math.log2(3)])


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda e: e.count("a b"), TypeError, "list of tokens"),
        (lambda e: e.count(["a", "b"]), TypeError, "list of tokens"),
        (lambda e: e.count([[0, 1]]), TypeError, "NumPy array"),
        (lambda e: e.count([["new", ""]]), sheaf.InvalidArgumentError, "0 bytes"),
        (lambda e: e.count([["new", "b"]], window=5000), sheaf.InvalidArgumentError, "window"),
        (lambda e: e.count([["new", "\ud800"]]), UnicodeEncodeError, "surrogate"),
        (lambda e: e.count(np.array([0, 2**32])), sheaf.InvalidArgumentError, "from 0 to"),
        (lambda e: e.count(np.array([0, -1])), sheaf.InvalidArgumentError, "from 0 to"),
        (lambda e: e.count(np.array([0.5, 1])), sheaf.InvalidArgumentError, "integers"),
        (lambda e: e.count(np.array([0, 9])), sheaf.InvalidArgumentError, "9"),
        (lambda e: e.count(np.array([0, 1]), [3]), sheaf.InvalidArgumentError, "3"),
        (lambda e: e.add_pairs([0, 1], [0, 1, 0], 1), sheaf.InvalidArgumentError, "one length"),
        (lambda e: e.add_pairs(0, 1, -1), ValueError, "-1"),
        (lambda e: e.intern_words("cat"), TypeError, r"\['cat'\]"),
        (lambda e: e.strongest_pairs(sheaf.NO_ID), sheaf.InvalidArgumentError, "NO_ID"),
        (lambda e: e.lookup("dog"), LookupError, "dog"),
        (lambda e: e.count_text("a", windw=2), TypeError, "'windw'"),
        (lambda e: e.count_text("a", window=-1), sheaf.InvalidArgumentError, "window: .* -1"),
        (lambda e: e.count_text("a", weight="Flat"), sheaf.InvalidArgumentError, "'distance'"),
        (lambda e: e.count_text("a", window=2), sheaf.ConflictError, "window=6"),
        (lambda e: e.count_files("no\udcffsuch"), sheaf.NotFoundError, r"no\\xffsuch"),
    ],
)
def test_a_wrong_call_names_its_cause_and_changes_nothing(engine, call, error, message):
    engine.count([["a", "b"]])
    before = engine.info()
    with pytest.raises(error, match=message):
        call(engine)
    assert engine.info() == before
