"""The association measures against NLTK's, and their filters."""

import json
import math
from collections import Counter

import pytest
from nltk.metrics import BigramAssocMeasures as Nltk

import sheaf
from front_ends import run_command
from model import pair_counts, zipfian

MARKS = {"w2": ",", "w4": "—", "w6": "42"}
SENTENCES = [[MARKS.get(word, word) for word in sentence] for sentence in zipfian(400, seed=2)]


def above_chance(count, sums, total):
    return 1 if count * total >= math.prod(sums) else -1


MEASURES = {
    "logdice": lambda *table: 14 + math.log2(Nltk.dice(*table)),
    "loglik": lambda *table: above_chance(*table) * Nltk.likelihood_ratio(*table),
    "npmi": lambda *table: Nltk.pmi(*table) / -math.log2(Nltk.raw_freq(*table)),
    "t": Nltk.student_t,
    "mi": Nltk.pmi,
    "count": lambda count, *_: count,
}


def tables_of(counts, unordered=False):
    cells = Counter(counts)
    if unordered:
        cells += Counter({(b, a): count for (a, b), count in counts.items()})
    left, right = Counter(), Counter()
    for (a, b), count in cells.items():
        left[a] += count
        right[b] += count
    return {(a, b): (n, (left[a], right[b]), cells.total()) for (a, b), n in cells.items()}


def listed(view, *word, **options):
    words = view.vocabulary()
    rows = view.collocations(*word, **{"top": 10**6, **options}).tolist()
    return {(words[left], words[right]): tuple(rest) for left, right, *rest in rows}


@pytest.mark.parametrize("adjacent", [False, True], ids=["window", "adjacent"])
@pytest.mark.parametrize("unordered", [False, True], ids=["ordered", "unordered"])
def test_each_measure_is_nltks_on_an_engine_and_a_reader(store, unordered, adjacent):
    symmetric = unordered and not adjacent
    counts = pair_counts(SENTENCES, window=1 if adjacent else 6)
    if symmetric:
        counts = {(a, b): count for (a, b), count in counts.items() if a != b}
    tables = tables_of(counts, symmetric)
    with sheaf.Engine(store, unordered=unordered, adjacent=True) as engine:
        engine.count(SENTENCES)
        engine.checkpoint()
        for by, measure in MEASURES.items():
            rows = listed(engine, by=by, adjacent=adjacent)
            assert rows == listed(sheaf.Reader(store), by=by, adjacent=adjacent)
            wanted = [
                (a, b)
                for (a, b), (count, *_) in tables.items()
                if by == "mi" or (count >= 5 and a != b and not {a, b} & {",", "—"})
            ]
            assert len(rows) * (2 if symmetric else 1) == len(wanted) > 20
            assert rows.keys() <= set(wanted)
            for pair, row in rows.items():
                table = tables[pair]
                expected = table[0], Nltk.pmi(*table), measure(*table)
                assert row == pytest.approx(expected, rel=1e-9, abs=1e-9)
            scores = [score for *_, score in rows.values()]
            assert scores == sorted(scores, reverse=True)

            assert [*listed(engine, by=by, adjacent=adjacent, top=7)] == [*rows][:7]
            own = [(pair, row) for pair, row in rows.items() if "w3" in pair]
            for view in engine, sheaf.Reader(store):
                assert [*listed(view, "w3", by=by, adjacent=adjacent).items()] == own


def test_by_mi_lists_the_strongest_pairs_with_their_stored_mi(engine):
    engine.count(SENTENCES[:300])
    engine.compute_mi()
    engine.count(SENTENCES[300:])
    rows = engine.collocations(by="mi", top=500)
    assert (
        rows[["left", "right", "count", "mi"]].tolist() == engine.strongest_pairs(top=500).tolist()
    )
    assert list(rows["score"]) == list(rows["mi"])


def test_filters_change_no_score(engine):
    engine.set_rules(case="lower", wall=True)
    engine.count(SENTENCES)
    everything = listed(engine, min_count=0, punctuation=True)
    assert (sheaf.WALL, "w1") in everything

    def without(*words):
        return {pair: row for pair, row in everything.items() if not {*pair} & {*words}}

    assert listed(engine, min_count=0) == without(sheaf.WALL, ",", "—")
    stopped = listed(engine, min_count=0, punctuation=True, stop=["W1", "w3", "unheard"])
    assert stopped == without("w1", "w3")
    for word in "w1", ",":
        others = without(*{sheaf.WALL, ",", "—"} - {word})
        own = {pair: row for pair, row in others.items() if word in pair}
        assert listed(engine, word, min_count=0, stop=[word]) == own != {}


def test_the_least_count_falls_until_something_shows(engine):
    ids = engine.intern_words(["a", "b", "c", "d", "."])
    for left, right, count, shown in [(0, 4, 9, []), (0, 1, 0.5, [0.5]), (1, 2, 1, [1, 0.5])]:
        engine.add_pairs([ids[left]], [ids[right]], [count])
        assert list(engine.collocations(by="count")["count"]) == shown
    engine.add_pairs(ids[[2, 3]], ids[[0, 0]], [2, 4])
    assert list(engine.collocations(by="count")["count"]) == [4, 2]
    assert len(engine.collocations(min_count=5)) == 0
    engine.add_pairs([ids[2]], [ids[3]], [5])
    assert list(engine.collocations(by="count")["count"]) == [5]


def test_a_store_of_one_pair_has_finite_scores(engine):
    engine.count([["a", "b"]] * 8)
    scores = {by: engine.collocations(by=by)["score"].item() for by in MEASURES}
    assert scores == {"logdice": 14, "loglik": 0, "npmi": 1, "t": 0, "mi": 0, "count": 8}


def test_wrong_requests_are_refused(engine):
    engine.count(SENTENCES)
    with pytest.raises(sheaf.NotReadyError, match="adjacent"):
        engine.collocations(adjacent=True)
    with pytest.raises(sheaf.NotFoundError, match="unheard"):
        engine.collocations("unheard")
    with pytest.raises(sheaf.InvalidArgumentError, match="logdice"):
        engine.collocations(by="dice")
    with pytest.raises(sheaf.InvalidArgumentError, match="least count"):
        engine.collocations(min_count=math.nan)


@pytest.mark.parametrize(
    "text",
    [
        b"w1\nw3\n",
        "W1 \r\n\r\nW3".encode("utf-8-sig"),
        "w1\r\nw3\r\n".encode("utf-16"),
        b"# not w5\nw1, w3",
        b'"w1";"w3"\n',
        b"['w1', 'w3']",
        b" | not w5\nw1 | nor w7\nw3\n",
    ],
)
def test_the_command_reads_a_stop_list_as_people_save_it(store, tmp_path, text):
    with sheaf.Engine(store, case="lower") as engine:
        engine.count(SENTENCES)
        wanted = listed(engine, stop=["w1", "w3"])
    (tmp_path / "stop.txt").write_bytes(text)
    result = run_command("pairs", store, "--stop", tmp_path / "stop.txt", "--top=9999", "--json")
    rows = json.loads(result.stdout)
    assert {(r["left"], r["right"]): (r["count"], r["mi"], r["score"]) for r in rows} == wanted
