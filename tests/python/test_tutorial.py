import re

from front_ends import ROOT


def test_each_block_of_the_tutorial_prints_what_it_says(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"(?s)```\w*\n(.*?)```", (ROOT / "docs/tutorial.md").read_text())
    assert len(blocks) == 8
    names = {}
    for code, output in zip(blocks[::2], blocks[1::2], strict=True):
        exec(code, names)
        assert capsys.readouterr().out == output
