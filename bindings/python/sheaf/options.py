"""The keyword arguments that several calls share. Each may be left out."""

from typing import Literal, TypedDict

Format = Literal[
    "tsv", "csv", "mtx", "dump", "atomese", "atomspace-rocks", "link-grammar", "link-grammar-sqlite"
]
Measure = Literal["cosine", "mi", "ranked-mi"]
Method = Literal["mst", "planar", "mpg", "pmfg"]
Table = Literal["words", "pairs", "sections", "classes"]


class Rules(TypedDict, total=False):
    """How a store counts. It fixes each rule when it first needs it, and then refuses any other.

    case: "lower" for raw text, otherwise "keep".
    wall: Begin each sentence with `WALL`. False.
    window: The greatest distance between the words of a pair. 6.
    weight: "flat" adds 1 for each pair, and "distance" adds window // distance. "flat".
    unordered: (a, b) and (b, a) are one pair, and (a, a) is none. False.
    """

    case: Literal["lower", "keep"]
    wall: bool
    window: int
    weight: Literal["flat", "distance"]
    unordered: bool


class TextOptions(Rules, total=False):
    """How text becomes sentences, besides the `Rules`.

    tokenized: Each line is a sentence, split on ASCII white space. False.
    encoding: Of files. UTF-8, or what a byte order mark says.
    threads: One for each core.
    """

    tokenized: bool
    encoding: str
    threads: int


class FileOptions(TextOptions, total=False):
    """How a job treats its files, besides the `TextOptions`.

    again: Add finished inputs once more. False.
    map_words: Replace words as earlier substitutions did. True.
    checkpoint_tokens: Checkpoint after each so many tokens. 0, which is never.
    checkpoint_seconds: And after this much time. 60.
    """

    again: bool
    map_words: bool
    checkpoint_tokens: int
    checkpoint_seconds: int


class ParseOptions(TypedDict, total=False):
    """The link between positions i < j scores MI(word i, word j) - penalty * log2(j - i).

    method: "planar".
    penalty: 1.
    unseen: The MI of a pair that has none. 0.
    max_length: Longer sentences go in pieces. 256, or 64 for "pmfg".
    map_words: Replace words as earlier substitutions did. True.
    """

    method: Method
    penalty: float
    unseen: float
    max_length: int
    map_words: bool


class VectorOptions(TypedDict, total=False):
    """How sections become one vector for each word.

    over: "connectors".
    weighting: "sqrt".
    min_count: Compare only words whose section counts add up to this. 20.
    min_squared_norm: And whose weighted vectors reach this. 0.
    """

    over: Literal["connectors", "disjuncts"]
    weighting: Literal["raw", "sqrt", "ppmi"]
    min_count: float
    min_squared_norm: float


class ClusterOptions(VectorOptions, total=False):
    """How words are grouped, besides the `VectorOptions`.

    classes: How many, by spherical k-means. 45.
    threshold: Instead, merge by cosine above this.
    seed: 1.
    """

    classes: int
    threshold: float
    seed: int


class ParseFileOptions(TextOptions, ParseOptions):
    """`TextOptions` and `ParseOptions`."""


class SectionFileOptions(FileOptions, ParseOptions):
    """`FileOptions` and `ParseOptions`."""


class LearnOptions(FileOptions, ParseOptions, ClusterOptions):
    """`FileOptions`, `ParseOptions` and `ClusterOptions`."""
