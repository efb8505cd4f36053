import inspect
import pickle
import re
import runpy
from pathlib import Path

import pytest

import sheaf
from model import pair_counts, stored_pairs, text_of, zipfian

ROOT = Path(__file__).parents[2]
SENTENCES = [*zipfian(50, seed=2), ['say"so', "New York", "=1+1", "猫"]]


@pytest.fixture
def counted(store):
    with sheaf.Engine(store) as engine:
        engine.count(SENTENCES)
        engine.compute_mi()
    return store


def test_the_manuals_example_prints_what_it_says(tmp_path, monkeypatch, capsys):
    manual = (ROOT / "docs/python.md").read_text()
    code, output = re.findall(r"```\w*\n(.*?)```", manual, re.DOTALL)[:2]
    monkeypatch.chdir(tmp_path)
    Path("example.py").write_text(code)
    runpy.run_path("example.py")
    assert capsys.readouterr().out == output


def test_a_block_saves_at_its_end_but_not_after_an_exception(store):
    with sheaf.Engine(store, profile=True) as engine:
        engine.count(SENTENCES)
        engine.set_learner_state(b"\x00\xff")
        with pytest.raises(sheaf.LockedError):
            sheaf.Engine(store)
    engine.close()
    assert any(step.calls > 0 for step in engine.profile())
    with pytest.raises(sheaf.ClosedError):
        engine.info()

    with pytest.raises(ZeroDivisionError), sheaf.Engine(store) as engine:  # noqa: PT012
        engine.count([["saved", "too"]])
        engine.start_checkpoint()
        generation = engine.wait_for_checkpoint()
        engine.count([["not", "saved"]])
        raise ZeroDivisionError
    for view in sheaf.Reader, sheaf.Engine:
        with view(store) as reopened:
            assert stored_pairs(reopened) == pair_counts([*SENTENCES, ["saved", "too"]])
            assert reopened.learner_state() == b"\x00\xff"
            assert reopened.info().generation == generation


def test_atomically_undoes_words_counts_and_rules(engine):
    def count_and_fail():
        engine.count([["A", "B"]])
        engine.lookup("missing")

    with pytest.raises(sheaf.NotFoundError):
        engine.atomically(count_and_fail)
    assert (engine.info().words, engine.info().rules) == (0, {})
    engine.set_rules(case="lower")
    engine.count([["A", "B"]])
    assert engine.atomically(lambda: stored_pairs(engine)) == {("a", "b"): 1}


def test_files_are_counted_once_and_the_log_says_so(engine, tmp_path, caplog):
    path = tmp_path / "text"
    path.write_bytes("Café olé. Mr. X left.".encode("latin1"))
    with pytest.raises(sheaf.BadInputError, match="text:1"):
        engine.count_files(path)
    assert engine.count_files(path, encoding="latin1").sentences == 2
    assert engine.count_files([str(path)], encoding="latin1").skipped == 1
    assert "already counted" in caplog.text
    sentences = []
    sheaf.tokenize_files(path, sentences.append, encoding="latin1")
    assert sentences == sheaf.tokenize("Café olé. Mr. X left.")
    assert stored_pairs(engine) == pair_counts(sentences)


@pytest.mark.parametrize("name", ["out.tsv", "out.csv", "out.mtx", "out.dump", "out.scm", "o.rdb"])
def test_an_export_imports_to_the_same_pairs(counted, engine, tmp_path, name):
    expected = pair_counts(SENTENCES)
    assert sheaf.export_store(counted, tmp_path / name).pairs == len(expected)
    assert engine.import_files(tmp_path / name).pairs == len(expected)
    assert stored_pairs(engine) == expected


def test_copies_hold_the_same_and_merge(counted, engine, tmp_path):
    sheaf.export_store(counted, tmp_path / "dump", format="dump")
    info = sheaf.verify(counted).info
    assert sheaf.restore(tmp_path / "dump", tmp_path / "restored") == info
    assert sheaf.snapshot(counted, tmp_path / "snapshot", full_copy=True) == info
    assert sheaf.salvage(counted, tmp_path / "salvaged") == info
    for name in "restored", "snapshot", "salvaged":
        assert sheaf.is_store(tmp_path / name)
        engine.merge(tmp_path / name)
    assert stored_pairs(engine) == pair_counts(SENTENCES * 3)


def test_opening_says_what_is_wrong(counted, tmp_path):
    with pytest.raises(sheaf.NotFoundError):
        sheaf.Engine(tmp_path / "missing", create=False)
    with pytest.raises(sheaf.NotAStoreError):
        sheaf.Reader(tmp_path)
    with pytest.raises(sheaf.NoDeviceError):
        sheaf.Engine(device="no such platform:")
    with pytest.raises(sheaf.ConflictError) as conflict:
        sheaf.Engine(counted, window=2)
    assert type(pickle.loads(pickle.dumps(conflict.value))) is sheaf.ConflictError
    with sheaf.Engine(counted) as engine:
        assert engine.device() in sheaf.list_devices()


def test_a_file_is_listed_and_taken_out_again(engine, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"body": "x y"}\n')
    (tmp_path / "b.txt").write_text("y z\n")
    engine.count_files(tmp_path, include="*.jsonl", field="body")
    engine.count_files(tmp_path / "b.txt")
    table = engine.table(engine.inputs())
    assert [Path(name).name for name in table["name"]] == ["a.jsonl", "b.txt"]
    assert table["field"].tolist() == ["body", ""]

    assert engine.remove_files(tmp_path / "a.jsonl", field="body").tokens == 2
    assert list(engine.table(engine.pairs())) == [("y", "z", 1, 0)]
    with pytest.raises(sheaf.ConflictError):
        engine.remove_files(tmp_path / "a.jsonl", field="body")


def test_a_visitor_ends_a_scan_by_raising(engine):
    engine.count_text(text_of(SENTENCES))
    with pytest.raises(ZeroDivisionError):
        engine.scan_pairs(lambda pairs: len(pairs) / 0)


def test_the_stub_lists_what_the_module_has():
    stub = "".join(path.read_text() for path in ROOT.glob("bindings/python/sheaf/*.pyi"))
    core = sheaf._core
    names = {*vars(core), *vars(core.View), *vars(core.Engine)}
    public = {name for name in names if not name.startswith("_")}
    assert set(re.findall(r"(?:def|class) ([a-zA-Z]\w*)", stub)) == public | {
        "ViewMethods",
        "EngineMethods",
    }


def test_every_public_name_has_a_docstring():
    members = [getattr(sheaf, name) for name in sheaf.__all__]
    members += [value for name, value in inspect.getmembers(sheaf.Engine) if name[0] != "_"]
    assert [member for member in members if callable(member) and not member.__doc__] == []
