"""Lists the skipped tests in a folder of JUnit reports from GoogleTest, pytest and CTest.

A suite that writes no report, such as Guile's, prints "SKIPPED name: reason" for CTest to keep.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree


def skips_in(report: Path) -> Iterator[tuple[str, str]]:
    """Gives the name and the reason of each."""
    for case in ElementTree.parse(report).iter("testcase"):
        name = ".".join(dict.fromkeys([case.get("classname", ""), case.get("name", "")]))
        skipped = case.find("skipped")
        if skipped is not None:
            # GoogleTest puts the file and line first.
            yield name, re.sub(r"^\S+:\d+\n", "", skipped.get("message", "")).strip()
        elif case.get("status") in ("notrun", "disabled"):
            yield name, "disabled"
        yield from re.findall(r"^SKIPPED (.*?): (.*)$", case.findtext("system-out", ""), re.M)


def main(folder: Path) -> None:
    by_reason: defaultdict[str, list[str]] = defaultdict(list)
    for report in sorted(folder.glob("*.xml")):
        for name, reason in skips_in(report):
            by_reason[reason or "no reason given"].append(f"{report.stem}: {name}")
    for reason, names in sorted(by_reason.items()):
        print(f"Skipped ({reason}):", *names, sep="\n  ")
    if not by_reason:
        print("No test was skipped.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
