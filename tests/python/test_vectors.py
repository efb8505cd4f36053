"""Dense word vectors against SciPy, and the files for gensim and GloVe."""

import numpy as np
import pytest
from gensim.models import KeyedVectors
from scipy import linalg, stats

import sheaf
from front_ends import run_command
from model import zipfian


def by_topic(sentences):
    """Gives a sentence's rarer words one of six endings, so that some singular values stand out."""
    return [
        [word if int(word[1:]) < 5 else f"{word}.{i % 6}" for word in sentence]
        for i, sentence in enumerate(sentences)
    ]


@pytest.fixture(scope="module")
def counted(tmp_path_factory):
    store = tmp_path_factory.mktemp("vectors") / "store"
    with sheaf.Engine(store) as engine:
        engine.count(by_topic(zipfian(4000, seed=3)))
        engine.checkpoint()
        yield engine, store


def test_singular_values_are_scipys(counted):
    engine, _ = counted
    kept = np.array([word.occurrences >= 5 for word in engine.words()])
    counts = engine.pair_matrix().matrix.toarray()[np.ix_(kept, kept)]
    counts += counts.T
    ratios = counts * counts.sum() / np.outer(counts.sum(0), counts.sum(1))
    exact = linalg.svdvals(np.log2(np.maximum(ratios, 1)))
    assert len(exact) > 200

    vectors = engine.word_vectors(dimensions=30)
    assert vectors.matrix.shape == (len(exact), 30)
    assert np.linalg.norm(vectors.matrix, axis=1) == pytest.approx(1, abs=1e-6)
    assert vectors.singular_values[:6] == pytest.approx(exact[:6], rel=1e-4)
    assert vectors.singular_values == pytest.approx(exact[:30], rel=0.02)
    assert list(vectors.vocabulary) == list(engine.vocabulary()[vectors.ids])


@pytest.mark.parametrize("name", ["words.vec", "words.TXT", "words.bin"])
def test_gensim_loads_the_commands_vectors(counted, tmp_path, name):
    engine, store = counted
    flags = ["--dimensions", "12", "--min-count", "9", "--seed", "4"]
    assert run_command("vectors", store, "-o", tmp_path / name, *flags).returncode == 0
    loaded = KeyedVectors.load_word2vec_format(tmp_path / name, binary=name.endswith(".bin"))
    vectors = engine.word_vectors(dimensions=12, min_count=9, seed=4)
    assert loaded.index_to_key == list(vectors.vocabulary)
    assert np.array_equal(loaded.vectors, vectors.matrix)


@pytest.mark.parametrize("binary", [False, True])
def test_gensim_gets_every_word_however_it_is_spelt(engine, tmp_path, binary):
    words = ["new york", "new_york", "a\nb", "null", "猫", "class:1", "no\xa0break"]
    ids = engine.intern_words(words)
    engine.add_pairs(ids, np.roll(ids, 1), np.arange(len(words), 0, -1) * 10)
    path = tmp_path / ("words.bin" if binary else "words.vec")
    assert engine.export_word_vectors(path, dimensions=len(words)).words == len(words)
    loaded = KeyedVectors.load_word2vec_format(path, binary=binary)
    assert set(loaded.index_to_key) == {
        "new_york_",
        "a_b",
        "\\class:1",
        words[1],
        *words[3:5],
        words[6],
    }


def test_a_refusal_leaves_the_old_file(counted, tmp_path):
    engine, _ = counted
    old = tmp_path / "words.vec"
    old.write_text("old")
    with pytest.raises(sheaf.InvalidArgumentError, match="9999 dimensions need as many words"):
        engine.export_word_vectors(old, dimensions=9999)
    with pytest.raises(sheaf.InvalidArgumentError, match=r"not written as a \.npy file"):
        engine.export_word_vectors(tmp_path / "words.npy")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("words.vec", "old")]


def test_evaluate_ranks_the_cosines_of_those_vectors(counted, tmp_path):
    engine, _ = counted
    vectors = engine.word_vectors(dimensions=10, min_count=20, seed=2)
    random = np.random.default_rng(1)
    rows = np.array([random.choice(len(vectors.ids), 2, replace=False) for _ in range(40)])
    ratings = random.random(len(rows))
    lines = [f"{a} {b} {x}" for (a, b), x in zip(vectors.vocabulary[rows], ratings, strict=True)]
    path = tmp_path / "ratings.txt"
    path.write_text("\n".join([*lines, "w1 unheard 0.5"]))

    cosines = (vectors.matrix[rows[:, 0]] * vectors.matrix[rows[:, 1]]).sum(1)
    report = engine.evaluate_similarity(path, dimensions=10, seed=2)
    assert (report.pairs, report.covered) == (41, 40)
    assert report.spearman == pytest.approx(stats.spearmanr(ratings, cosines).statistic)
    with pytest.raises(sheaf.InvalidArgumentError, match="leave out"):
        engine.evaluate_similarity(path, dimensions=10, weighting="sqrt")


@pytest.mark.parametrize("unordered", [False, True])
def test_glove_gets_the_symmetric_matrix_by_rank(store, tmp_path, unordered):
    with sheaf.Engine(store, unordered=unordered) as engine:
        sentences = [sentence for sentence in zipfian(100, seed=5) if len({*sentence}) > 1]
        engine.count([*sentences, ["<unk>", "two words", "x" * 1000], ["alone"]])
        counts, vocabulary = engine.pair_matrix()
        occurrences = [word.occurrences for word in engine.words()]
    report = sheaf.export_store(store, tmp_path / "glove", format="glove")
    assert report.skipped == {"pairs with a word too long for GloVe": 2}

    lines = [line.split(" ") for line in (tmp_path / "glove/vocab.txt").read_text().splitlines()]
    renamed = {"<unk>_": "<unk>", "two_words": "two words"}
    ids = [list(vocabulary).index(renamed.get(word, word)) for word, _ in lines]
    assert len(ids) == len(vocabulary) - 2
    assert "<unk>" not in dict(lines)
    assert [int(count) for _, count in lines] == [occurrences[i] for i in ids]
    assert [occurrences[i] for i in ids] == sorted(occurrences[:-2], reverse=True)

    records = np.fromfile(tmp_path / "glove/cooccurrence.bin", "<i4,<i4,<f8")
    matrix = np.zeros((len(ids), len(ids)))
    matrix[records["f0"] - 1, records["f1"] - 1] = records["f2"]
    expected = (counts if unordered else counts + counts.T).toarray()[np.ix_(ids, ids)]
    assert np.array_equal(matrix, expected)
    assert len(records) == np.count_nonzero(expected)
