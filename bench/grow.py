"""grow.py TOKENIZED_FILE COPIES FOLDER

Writes a long text that goes on bringing new words and pairs, as real text would, one file for each
copy of a short one. In each further copy the words seen once or twice are new, and all but the most
frequent trade places with others of about their rank.
"""

import random
import sys
from array import array
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path

STEADY_WORDS = 200
MOST_RARE_COUNT = 2


@dataclass
class Text:
    """A text as numbers: twice a word's rank, plus 1 if it ends its sentence."""

    words: list[bytes]  # By falling count.
    common: int  # How many of them are not rare.
    tokens: "array[int]"


def sentences_of(path: Path) -> Iterator[list[bytes]]:
    with path.open("rb") as lines:
        yield from filter(None, map(bytes.split, lines))


def read(path: Path) -> Text:
    counts = Counter(word for sentence in sentences_of(path) for word in sentence)
    words = [word for word, _ in counts.most_common()]
    numbers = {word: 2 * rank for rank, word in enumerate(words)}
    tokens = array("I")
    for sentence in sentences_of(path):
        tokens.extend(map(numbers.__getitem__, sentence))
        tokens[-1] += 1
    return Text(words, sum(count > MOST_RARE_COUNT for count in counts.values()), tokens)


def stand_ins(text: Text, copy: int) -> list[bytes]:
    if copy == 0:
        return text.words
    words = text.words[: text.common]
    dice = random.Random(copy)
    first = STEADY_WORDS
    while first < len(words):
        band = words[first : 2 * first]
        dice.shuffle(band)
        words[first : 2 * first] = band
        first *= 2
    return words + [b"%s~%d" % (word, copy) for word in text.words[text.common :]]


def write_copy(text: Text, copy: int, folder: Path) -> None:
    spellings = [word + end for word in stand_ins(text, copy) for end in (b" ", b"\n")]
    with (folder / f"{copy:04}.txt").open("wb") as file:
        file.writelines(map(spellings.__getitem__, text.tokens))


def grow(path: Path, copies: int, folder: Path) -> int:
    """Returns the number of different words."""
    text = read(path)
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor() as workers:
        list(workers.map(write_copy, repeat(text), range(copies), repeat(folder)))
    return len({word for copy in range(copies) for word in stand_ins(text, copy)})


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    grow(Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
