"""The same texts give the same store as files, as records and as a list."""

import csv
import json
import os
import subprocess
import tarfile
from pathlib import Path

import numpy as np
import pytest

import sheaf

DATA = Path(os.environ.get("SHEAF_DATA", Path(__file__).parents[3] / "shared/data"))

MADE_UP = [
    '\ufeffCHAPTER I\r\n\r\n"Mr. Hale," she said,\r\n"is at the café". It ends here',
    "in lower case, with a \\n, a\ttab; and\n\n猫 \U0001f408",
    "null",
]


def novels():
    if "SHEAF_LONG_TESTS" not in os.environ or not (DATA / "novels.tar.xz").exists():
        pytest.skip("needs long mode and the reference data")
    with tarfile.open(DATA / "novels.tar.xz") as archive:
        return [archive.extractfile(each).read().decode() for each in archive if each.isfile()]


def store_of(count):
    with sheaf.Engine() as engine:
        count(engine)
        engine.compute_mi()
        return engine.words(), np.asarray(engine.pairs()).tobytes()


@pytest.mark.parametrize("source", [lambda: MADE_UP, novels], ids=["made-up", "novels"])
def test_files_records_and_a_list_give_the_same_store(source, tmp_path):
    texts = source()
    files = [tmp_path / f"{i}.txt" for i in range(len(texts))]
    for path, text in zip(files, texts, strict=True):
        path.write_bytes(text.encode())
    (tmp_path / "all.jsonl").write_text("".join(json.dumps({"text": t}) + "\n" for t in texts))
    subprocess.run(["zstd", "-q", "-1", tmp_path / "all.jsonl"], check=True)
    with (tmp_path / "all.csv").open("w", newline="", encoding="utf-8") as table:
        csv.writer(table).writerows([("id", "body"), *enumerate(texts)])

    expected = store_of(lambda engine: engine.count_files(files))
    assert len(expected[1]) > 0
    assert store_of(lambda engine: engine.count_files(tmp_path / "all.jsonl.zst")) == expected
    assert store_of(lambda e: e.count_files(tmp_path / "all.csv", field="body")) == expected
    assert store_of(lambda engine: engine.count_text(texts)) == expected
