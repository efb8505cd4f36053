"""The Python of the released manual runs unchanged. Its call of Dask is in test_distributed.py."""

import itertools
from pathlib import Path

import pandas
import pytest
import scipy.io

import sheaf
from front_ends import RELEASED_BLOCKS

FIRST, KEY_VALUES, STAGES, _DASK, TABLE, MATRIX = RELEASED_BLOCKS


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_first_example_and_the_readers_of_its_exports(capsys):
    exec(FIRST, {})
    assert capsys.readouterr().out == "(10, 10) 16.0\nnew york 2.0 3.0\ni like 2.0 3.0\n"
    sheaf.export_store("demo.sheaf", "pairs.tsv")
    assert eval(TABLE, {"pandas": pandas})["count"].sum() == 16
    sheaf.export_store("demo.sheaf", "pairs.mtx")
    names = {"pandas": pandas, "scipy": scipy}
    exec(MATRIX, names)
    assert (names["counts"].sum(), names["words"][0]) == (16, "new")


def test_keys_and_values(engine):
    exec(KEY_VALUES, {"engine": engine})
    assert engine.pairs()["count"].tolist() == [1.5, 1.5]


def test_the_stages(capsys):
    Path("books").mkdir()
    parts = ["She", "He", "Ann"], ["walked", "ran"], ["home.", "away.", "far."]
    Path("books/a.txt").write_text("\n\n".join(map(" ".join, [*itertools.product(*parts)] * 5)))
    rows = (1, "She", "PRON", 2), (2, "ran", "VERB", 0), (3, "home", "ADV", 2)
    Path("en_ewt-ud-dev.conllu").write_text(
        "".join(f"{i}\t{word}\t_\t{tag}\t_\t_\t{head}\t_\t_\t_\n" for i, word, tag, head in rows)
    )
    exec(STAGES, {"sheaf": sheaf})
    assert capsys.readouterr().out.startswith("['ran'")
    assert "walked" in Path("sections.csv").read_text()
