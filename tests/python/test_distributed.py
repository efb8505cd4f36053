import csv
import gzip
import json
import os
import signal
import tarfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from distributed import Client, LocalCluster, WorkerPlugin, get_worker

import sheaf
import sheaf.distributed
from front_ends import RELEASED_BLOCKS
from model import pair_counts, stored_pairs, text_of, zipfian
from sheaf import _shards
from sheaf._shards import Piece, cut


class DieAtFirstMerge(WorkerPlugin):
    """Kills one worker, which by then holds counted shards."""

    def __init__(self, mark):
        self.mark = mark

    def transition(self, key, start, finish, **_):
        if finish == "executing" and "merge_shards" in key:
            try:
                Path(self.mark).touch(exist_ok=False)
            except FileExistsError:
                return
            os.kill(os.getpid(), signal.SIGKILL)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=2,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            local_directory=str(tmp_path_factory.mktemp("workers")),
        ) as cluster,
        Client(cluster) as connected,
    ):
        yield connected


@pytest.fixture
def corpus(tmp_path):
    folder = tmp_path / "corpus"
    (folder / "c").mkdir(parents=True)
    for seed, name in enumerate(["B", "a", "c/1", "c/2", "c-d", "e", ".hidden"]):
        (folder / name).write_text(text_of(zipfian(300, seed)))
    (folder / "empty").touch()
    copy = (folder / "a").read_text().replace("\n", "\r\n").encode("utf-16")
    (folder / "copy.gz").write_bytes(gzip.compress(copy))
    (tmp_path / "new").write_text(text_of(zipfian(300, seed=99)))
    with tarfile.open(folder / "f.tar", "w") as archive:
        archive.add(folder / "e", "old")
        archive.add(tmp_path / "new", "new")
    return folder


def test_a_run_with_a_killed_worker_equals_the_plain_count(client, corpus, store, tmp_path):
    client.register_plugin(DieAtFirstMerge(tmp_path / "killed"), name="die")
    report = sheaf.distributed.count(client, corpus, store, shards=7, tokenized=True, window=3)
    client.unregister_worker_plugin("die")
    assert (tmp_path / "killed").exists()

    with sheaf.Engine() as plain, sheaf.Reader(store) as merged:
        assert report == plain.count_files(corpus, tokenized=True, window=3)
        assert report.skipped == 2
        assert merged.words() == plain.words()
        assert merged.pairs().tolist() == plain.pairs().tolist()
        assert merged.info().rules == plain.info().rules
    with sheaf.Engine(store) as engine:
        assert engine.count_files(corpus, tokenized=True).tokens == 0


def test_a_store_keeps_its_rules_and_takes_no_input_twice(client, corpus, store):
    with sheaf.Engine(store, window=2) as engine:
        engine.count([["x", "y"]])
        sheaf.distributed.count(client, corpus / "B", engine, tokenized=True)
        for options, message in ({}, "both stores have counted"), ({"window": 3}, "window=2"):
            with pytest.raises(sheaf.ConflictError, match=message):
                sheaf.distributed.count(client, corpus / "B", engine, tokenized=True, **options)
        assert stored_pairs(engine) == pair_counts([["x", "y"], *zipfian(300, 0)], window=2)
        assert not engine.info().mi_stale


def test_a_store_in_the_corpus_is_no_text_and_again_adds_once_more(client, corpus):
    folder, store = corpus / "c", corpus / "c/store"
    sheaf.distributed.count(client, folder, store, tokenized=True)
    report = sheaf.distributed.count(client, folder, store, tokenized=True, again=True)
    with sheaf.Engine() as plain, sheaf.Reader(store) as merged:
        plain.count_files(folder, tokenized=True)
        assert report == plain.count_files(folder, tokenized=True, again=True)
        assert stored_pairs(merged) == pair_counts([*zipfian(300, 2), *zipfian(300, 3)] * 2)
        assert merged.pairs().tolist() == plain.pairs().tolist()


def test_a_file_that_has_grown_since_it_was_counted_is_refused(client, corpus, store):
    sheaf.distributed.count(client, corpus / "a", store, tokenized=True)
    with (corpus / "a").open("a") as file:
        file.write("one more line\n")
    with pytest.raises(sheaf.ConflictError, match="again=True"):
        sheaf.distributed.count(client, corpus / "a", store, tokenized=True)
    with sheaf.Reader(store) as reader:
        assert stored_pairs(reader) == pair_counts(zipfian(300, 1))


def test_a_file_and_its_grown_version_are_not_added_up(client, corpus, store):
    (corpus / "c/2").write_text((corpus / "c/1").read_text() + "one more line\n")
    with pytest.raises(sheaf.ConflictError, match="version of"):
        sheaf.distributed.count(client, corpus / "c", store, shards=2, tokenized=True)
    assert not store.exists()


def write_records(path, texts):
    with path.open("w", newline="") as file:
        if path.suffix == ".csv":
            csv.writer(file).writerows([("id", "body"), *enumerate(texts)])
        else:
            file.writelines(json.dumps({"body": text}) + "\n" for text in texts)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.txt", {"wall": True}),
        ("a.txt", {"tokenized": True}),
        ("a.jsonl", {"field": "body"}),
        ("a.csv", {"field": "body", "lines": True}),
    ],
)
def test_one_file_is_cut_among_the_workers(client, store, tmp_path, monkeypatch, name, options):
    monkeypatch.setattr(_shards, "SPACING", 500)
    # A raw sentence runs on over a line end, and so does a cell of CSV.
    texts = ["", *(text_of(zipfian(4, seed)).strip() for seed in range(80)), ""]
    file = tmp_path / name
    write_records(file, texts) if "field" in options else file.write_text("\n\n".join(texts))
    shards, _ = sheaf.distributed._plan(client, file, 3, options)
    assert [[piece.is_whole for piece in shard] for shard in shards] == [[False]] * 3

    report = sheaf.distributed.count(client, file, store, shards=3, **options)
    with sheaf.Engine() as plain, sheaf.Engine(store) as merged:
        assert report == plain.count_files(file, **options)
        assert merged.words() == plain.words()
        assert merged.pairs().tolist() == plain.pairs().tolist()
        assert merged.inputs() == plain.inputs()
        assert merged.count_files(file, **options).tokens == 0
        merged.remove_files(file, **options)
        assert (merged.info().pairs, merged.inputs()) == (0, [])


def test_globs_choose_the_files_and_members(client, corpus, store):
    (corpus / "picture.png").write_bytes(b"\x89PNG\0")
    options = {"tokenized": True, "exclude": ["*.png", "old"]}
    report = sheaf.distributed.count(client, corpus, store, **options)
    with sheaf.Engine() as plain:
        assert report == plain.count_files(corpus, **options)


def test_the_released_manuals_call_runs(client, corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"scheduler": client.scheduler.address}
    with ExitStack() as clients:  # Closes the one that the block makes.
        monkeypatch.setattr("distributed.Client", lambda to: clients.enter_context(Client(to)))
        exec(RELEASED_BLOCKS[3].replace("/corpus", str(corpus / "c")), names)
    assert names["report"].inputs == 2


def test_the_budget_on_a_cpu_follows_the_workers_limit(client):
    def budget_under(limit):
        memory = get_worker().memory_manager
        before, memory.memory_limit = memory.memory_limit, limit
        try:
            return sheaf.distributed._budget_on_worker("")
        finally:
            memory.memory_limit = before

    with sheaf.Engine() as engine:
        expected = (0, 0) if engine.device().is_gpu else (100 << 20, 400 << 20)
    assert tuple(client.submit(budget_under, m << 20).result() for m in (800, 2000)) == expected


def test_a_workers_error_reaches_the_caller_and_leaves_no_store(client, corpus, store):
    (corpus / "latin1").write_bytes(b"caf\xe9 au lait\n")
    with pytest.raises(sheaf.BadInputError, match="latin1:1"):
        sheaf.distributed.count(client, corpus, store)
    with pytest.raises(sheaf.NotFoundError, match="missing"):
        sheaf.distributed.count(client, corpus / "missing", store)
    assert not store.exists()


@pytest.mark.parametrize(
    ("sizes", "shards", "expected"),
    [([1] * 6, 3, [2, 2, 2]), ([9, 1, 1], 2, [1, 2]), ([1, 1, 9], 2, [2, 1]), ([0, 0], 5, [1, 1])],
)
def test_shards_are_runs_of_about_equal_size(sizes, shards, expected):
    assert [len(run) for run in cut([Piece("", size) for size in sizes], shards)] == expected
