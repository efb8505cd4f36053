import numpy as np
import pytest

import sheaf
from model import NOUNS, VERBS, grammatical, stored_sections, text_of
from sheaf import Connector, Disjunct

SENTENCES = grammatical(300)
CHAIN = [[0, 1], [1, 2], [2, 3], [3, 4]]


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "corpus.txt"
    path.write_text(text_of(SENTENCES))
    return path


@pytest.fixture
def linked(engine):
    engine.count_linked_sections(SENTENCES, links=[CHAIN] * len(SENTENCES))
    return engine


def test_parses_follow_mi_and_leave_the_store_alone(engine, tmp_path):
    a, b, c = engine.intern_words(["a", "b", "c"])
    engine.add_pairs([a, a, b], [b, c, c], 1, mi=[1, 9, 5])
    before = engine.info()
    parses = engine.parse([["a", "b", "c"], ["a"], ["unknown", "b"]])
    assert [links.tolist() for links in parses] == [[[0, 2], [1, 2]], [], [[0, 1]]]
    assert parses[-1].tolist() == [[0, 1]]
    assert engine.parse(np.array([a, b, c]), penalty=20)[0].tolist() == [[0, 1], [1, 2]]
    assert len(engine.parse([["a", "b", "c"]], method="mpg")[0]) == 3
    assert engine.parse([["a"] * 9], max_length=4).split_sentences == 1
    assert engine.parse_scores([[0, 9, 5], [0, 0, 1], [0, 0, 0]]).tolist() == [[0, 1], [0, 2]]

    (tmp_path / "text").write_text("a b c\n")
    seen = []
    engine.parse_files(tmp_path / "text", lambda *parse: seen.append(parse), tokenized=True)
    assert [(tokens, links.tolist()) for tokens, links in seen] == [
        (["a", "b", "c"], [[0, 2], [1, 2]])
    ]
    assert engine.info() == before


def test_sections_are_the_same_from_lists_links_and_files(engine, corpus):
    engine.count_files(corpus, tokenized=True)
    engine.count_sections(SENTENCES, method="mst")
    expected = stored_sections(engine)
    assert sum(expected.values()) == 5 * len(SENTENCES)
    engine.clear_sections()
    engine.count_linked_sections(SENTENCES, links=engine.parse(SENTENCES, method="mst"))
    assert stored_sections(engine) == expected
    engine.count_sections_in_files(corpus, tokenized=True, method="mst", replace=True)
    assert stored_sections(engine) == expected


def test_sections_are_keys_and_values(engine):
    engine.count_linked_sections([["the", "cat", "sat"]], links=[[(0, 1), (2, 1)]])
    the, cat, sat = engine.find_words(["the", "cat", "sat"])
    both = Disjunct((Connector(the, "-"), Connector(sat, "+")))
    known, opaque = engine.intern_disjuncts([both, Disjunct(hash=2**63)])
    assert engine.disjuncts([known, opaque]) == [both, Disjunct(hash=2**63)]
    assert engine.find_disjuncts([both, Disjunct(hash=1)]).tolist() == [known, sheaf.NO_ID]
    engine.add_sections(cat, [known, opaque], 2.5)
    engine.set_sections(the, known, 7)
    engine.erase_sections(cat, opaque)
    assert engine.get_sections(cat, [known, opaque]).tolist() == [3.5, 0]
    assert engine.section_matrix().matrix[cat, known] == 3.5
    assert engine.trim_sections(min_count=2).removed == 2
    assert stored_sections(engine) == {("the", "the- sat+"): 7, ("cat", "the- sat+"): 3.5}


def test_similarity_equals_the_cosine_of_the_section_matrix(linked):
    vectors = linked.section_matrix().matrix.toarray()
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines = unit @ unit.T
    expected = np.count_nonzero(np.triu(cosines > 0.5, 1))
    for found in (
        linked.similar(threshold=0.5, over="disjuncts", weighting="raw"),
        linked.dense_cosine(vectors, threshold=0.5),
    ):
        assert len(found) == expected > 0
        np.testing.assert_allclose(found["score"], cosines[found["a"], found["b"]], rtol=1e-5)
    nearest = linked.similar("cat", top=3)
    assert set(linked.vocabulary()[nearest["b"]]) == set(NOUNS) - {"cat"}


def test_clustering_finds_the_parts_of_speech_and_substitution_uses_them(linked):
    assert linked.cluster(classes=3).classes == 3
    words, members = linked.vocabulary(), linked.memberships()
    classes = {
        frozenset(words[members["word"][members["word_class"] == each]])
        for each in members["word_class"]
    }
    assert classes == {frozenset(NOUNS), frozenset(VERBS), frozenset(["the", "a"])}

    linked.set_memberships(linked.find_words(NOUNS), linked.intern_classes(["N"]))
    assert linked.substitute().words == len(NOUNS)
    assert linked.substitution_map()[linked.lookup("cat")] == linked.find_classes(["N"])[0]
    assert ("the", "class:N+") in stored_sections(linked)


def test_a_learned_store_is_scored_against_labelled_files(engine, corpus, tmp_path):
    report = engine.learn(corpus, tokenized=True, classes=3, penalty=50)
    assert (report.counted.tokens, report.parsed.sentences) == (1500, 300)
    assert (report.clustered.words, report.clustered.classes) == (9, 3)
    assert report.clustered.likelihood >= report.clustered.first_likelihood
    assert engine.adjacent_pairs()["count"].sum() == 1500 - 300
    assert engine.parse([["the", "cat"]], method="planar").heads.size == 0
    assert engine.parse([["the", "cat"]]).heads.tolist() == [1, 0xFFFFFFFF]

    rows = [("the", "DET", 2), ("cat", "NOUN", 3), ("sees", "VERB", 0), ("dog", "NOUN", 2)]
    (tmp_path / "gold.conllu").write_text(
        "".join(
            f"{i}\t{word}\t_\t{tag}\t_\t_\t{head}\t_\t_\t_\n"
            for i, (word, tag, head) in enumerate(rows, 1)
        )
    )
    scores = engine.evaluate_treebank(tmp_path / "gold.conllu", penalty=50)
    assert scores.attachment.links == 3
    assert scores.attachment.parsed == scores.attachment.chain == pytest.approx(200 / 3)
    assert scores.classes.many_to_one == 100

    assert engine.cluster(method="kmeans").likelihood is None
    again = engine.learn(corpus, tokenized=True, penalty=50, cluster_method="kmeans")
    assert again.clustered.likelihood is None

    (tmp_path / "ratings").write_text("cat dog 9\ncat the 1\ncat zebra 5\n")
    ratings = engine.evaluate_similarity(tmp_path / "ratings")
    assert (ratings.pairs, ratings.covered, ratings.spearman) == (3, 2, pytest.approx(1))
