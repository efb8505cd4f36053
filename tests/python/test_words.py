"""Documents and words in, and tables of words out."""

import tracemalloc

import numpy as np
import pandas
import polars
import pyarrow
import pytest

import sheaf
from sheaf import _documents

DOCUMENTS = ["The cat sat", None, "\ufeffon the mat. It slept", ""]
ADJACENT = {"the cat", "cat sat", "on the", "the mat", "mat .", "it slept"}


def counts_of(view):
    return {f"{left} {right}": count for left, right, count, _ in view.table(view.pairs())}


@pytest.mark.parametrize(
    "column_of",
    [
        iter,
        lambda texts: np.array(texts, object),
        lambda texts: [text and text.encode() for text in texts],
        pandas.Series,
        lambda texts: pandas.Series(texts, dtype="string"),
        polars.Series,
        lambda texts: pyarrow.chunked_array([texts[:2], texts[2:]]),
    ],
)
def test_each_string_of_a_column_is_a_document(engine, column_of):
    report = engine.count_text(column_of(DOCUMENTS), window=1)
    assert counts_of(engine) == dict.fromkeys(ADJACENT, 1)
    assert (report.inputs, report.empty_records, report.sentences, report.tokens) == (3, 1, 3, 9)


def test_documents_are_held_a_batch_at_a_time(engine, monkeypatch):
    monkeypatch.setattr(_documents, "_BATCH_BYTES", 50_000)
    tracemalloc.start()
    engine.count_text((f"a b{' ' * 1000}" for _ in range(2000)), tokenized=True)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert counts_of(engine) == {"a b": 2000}
    assert peak < 500_000


@pytest.mark.parametrize(
    ("column", "error", "message"),
    [
        (["a b", 7], sheaf.BadInputError, "row 1 is not text"),
        (["a b", b"caf\xe9"], sheaf.BadInputError, "row 1 is not valid"),
        (["a b", "\ud800"], sheaf.BadInputError, "row 1 is not valid"),
        (["a b", "a\0b"], sheaf.BadInputError, "row 1 is binary"),
        (pandas.DataFrame({"text": ["a b"]}), TypeError, "one column"),
        (polars.DataFrame({"text": ["a b"]}), TypeError, "one column"),
        (pyarrow.table({"text": ["a b"]}), TypeError, "one column"),
        ({"text": ["a b"]}, TypeError, "one column"),
    ],
)
def test_a_bad_column_changes_nothing(engine, monkeypatch, column, error, message):
    monkeypatch.setattr(_documents, "_BATCH_BYTES", 1)
    with pytest.raises(error, match=message):
        engine.count_text(column)
    assert engine.info().vocabulary == 0


@pytest.mark.parametrize("copies", [1, 400_000])  # Gathered, and counted in bulk.
def test_a_gap_keeps_its_place_and_is_in_no_pair(engine, copies):
    engine.set_rules(window=2, weight="distance")
    sentences = [["cup", None, "tea"], [None, "hot", "tea", None], [None], ["a", None, None, "b"]]
    engine.count(sentences * copies)
    assert counts_of(engine) == {"cup tea": copies, "hot tea": 2 * copies}
    assert [word.occurrences / copies for word in engine.words()] == [1, 2, 1, 1, 1]


def test_sections_refuse_a_gap(engine):
    with pytest.raises(sheaf.InvalidArgumentError, match="no gaps"):
        engine.count_linked_sections([["a", None]], links=[[(0, 1)]])


def test_tokens_get_the_case_that_tokenized_text_gets(engine):
    engine.count_text("İYİ ΟΔΟΣ", tokenized=True, case="lower")
    engine.count([["İYİ", "ΟΔΟΣ"]])
    assert list(counts_of(engine).values()) == [2]


def test_calls_take_words_for_ids(engine):
    engine.set_rules(case="lower")
    engine.add_pairs("The", ["cat", "dog", "cow"], 1.5)
    the, cat = engine.find_words(["the", "cat"])
    engine.set_pairs(the, pandas.Series(["Dog"]), 4)
    engine.erase_pairs("the", "cow")
    assert engine.get_pairs("the", [cat, "dog", "cow"])["count"].tolist() == [1.5, 4, 0]
    engine.add_word_counts(["cat"], [3])
    assert engine.words(["CAT"])[0].occurrences == 3

    disjunct = sheaf.Disjunct((("the", "-"), ("ran", "+")))
    (id_,) = engine.intern_disjuncts([disjunct])
    assert engine.find_disjuncts([disjunct]).tolist() == [id_]
    engine.add_sections(["cat", "fox"], id_, 2)
    engine.erase_sections("cat", id_)
    assert engine.get_sections("fox", id_) == 2
    assert list(engine.table(engine.sections())) == [("fox", "the- ran+", 2)]

    engine.set_memberships(["cat", "dog"], ["pet", "class:pet"])
    assert engine.table(engine.memberships())["word_class"].tolist() == ["class:pet"] * 2
    engine.add_pairs("class:pet", "\\class:pet", 1)
    assert counts_of(engine)["class:pet \\class:pet"] == 1


def test_a_refused_call_adds_no_word(engine):
    with pytest.raises(sheaf.InvalidArgumentError):
        engine.add_pairs("a", "b", -1)
    with pytest.raises(sheaf.NotFoundError, match="'a'"):
        engine.get_pairs("a", "b")
    assert engine.info().vocabulary == 0


def test_frames_keep_words_that_look_like_missing_values(engine):
    engine.count([["null", "nan", "NA", "1"]], window=1)
    table = engine.table(engine.pairs())
    expected = {"left": ["null", "nan", "NA"], "right": ["nan", "NA", "1"], "count": [1, 1, 1]}
    assert table.to_pandas().drop(columns="mi").to_dict("list") == expected
    assert polars.DataFrame(table).drop("mi").to_dict(as_series=False) == expected
    assert pyarrow.table(table).drop("mi").to_pydict() == expected
    assert polars.DataFrame(engine.table(engine.words()))["text"][0] == "null"
    assert polars.DataFrame(engine.table(engine.sections())).shape == (0, 3)


def test_row_numbers_are_not_taken_for_words(engine):
    rows = engine.table(engine.dense_cosine([[1, 0], [2, 0]], threshold=0.5))
    assert list(rows) == [(0, 1, 1)]


def test_a_notebook_shows_words_as_text(engine):
    engine.count([["<b>", "\a"], *(["x", str(i)] for i in range(24))])
    table = engine.table(engine.pairs())
    assert repr(table).splitlines()[1].split() == ["<b>", "'\\x07'", "1", "nan"]
    assert repr(table).endswith("and 5 more rows")
    assert "<td>&lt;b&gt;</td>" in table._repr_html_()
    assert "<td>pairs</td><td>25</td>" in engine._repr_html_()
    engine.close()
    assert "closed" in repr(engine)
