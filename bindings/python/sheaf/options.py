# Written by scripts/generate from the headers in include/sheaf/. Change those instead.
# fmt: off
"""The keyword arguments of calls. Each may be left out, or be None."""

from collections.abc import Sequence
from typing import Literal, TypedDict

Association = Literal["logdice", "loglik", "npmi", "t", "mi", "count"]
Case = Literal["lower", "keep"]
Weight = Literal["flat", "distance"]
Method = Literal["mst", "planar", "mpg", "pmfg", "projective", "automatic"]
Features = Literal["connectors", "disjuncts", "pairs", "shapes"]
Weighting = Literal["raw", "sqrt", "ppmi"]
Measure = Literal["cosine", "mi", "ranked-mi"]
Table = Literal["words", "pairs", "sections", "classes"]
ParseFormat = Literal["ull", "conllu"]
ClusterMethod = Literal["automatic", "exchange", "kmeans", "senses"]
MiPass = Literal["all", "dirty", "none"]
InputUse = Literal["counted", "parsed", "imported"]


class CollocationOptions(TypedDict, total=False):
    """Which pairs are listed, and by what. The filters change no score.

    by: The score. All but mi leave out rare pairs, punctuation and a word with itself. Default:
        logdice.
    top: How many pairs to list. At least 1. Default: 20.
    min_count: Leave out pairs with a lower count. At least 0. Default: 5, or less if nothing would
        show; 0 by mi.
    punctuation: Keep the pairs with punctuation: the wall, or a word with no letter and no digit.
    adjacent: Rank the pairs of words that stand next to each other, by their own sums.
    stop: Leave out the pairs with these words, which the store need not have.
    """

    by: Association
    top: int
    min_count: float
    punctuation: bool
    adjacent: bool
    stop: str | Sequence[str]


class CountOptions(TypedDict, total=False):
    """window: For this call alone. Default: the store's.
    map_words: Replace words as earlier substitutions did. Default: on.
    """

    window: int
    map_words: bool


class Rules(TypedDict, total=False):
    """How a store counts. A store fixes each rule when it first needs it, and refuses any other
    value from then on. In a request, an empty field means the store's rule, or else the
    default.

    case: Default: the store's, or lower for raw text and keep for tokenized text.
    wall: Start each sentence with ###LEFT-WALL###.
    window: The greatest distance between the words of a pair. From 1 to 4096. Default: the store's,
        or 6.
    weight: Add 1 for each pair, or the window over the distance, rounded down. Default: the
        store's, or flat.
    unordered: Count (a, b) and (b, a) as one pair, and (a, a) as none.
    adjacent: Also keep the ordered pairs at distance 1, for projective parses and for classes by
        exchange. Default: the store's; in a new store, on for learning and off for counting.
    """

    case: Case
    wall: bool
    window: int
    weight: Weight
    unordered: bool
    adjacent: bool


class TextOptions(Rules, total=False):
    """How text becomes sentences. Also takes `Rules`.

    tokenized: Each line is a sentence, split on ASCII white space.
    encoding: Such as windows-1252. Default: UTF-8, or what a byte order mark says.
    threads: How many threads split the text. Default: one for each core.
    lines: Raw text in which each line end also ends a sentence.
    field: Read this field of each record in JSON Lines, CSV or TSV. Default: text, in files that
        end in .jsonl, .ndjson or .csv.
    include: Of the files in folders and archives, read only those that match one of these globs.
    exclude: Of the files in folders and archives, leave out those that match one of these globs.
    """

    tokenized: bool
    encoding: str
    threads: int
    lines: bool
    field: str
    include: str | Sequence[str]
    exclude: str | Sequence[str]


class FileOptions(TextOptions, total=False):
    """How a call that reads files treats them. It knows each by its content: it skips a finished
    one and continues one that is half done or has grown. Also takes `TextOptions`.

    again: Add inputs that are finished once more.
    map_words: Replace words as earlier substitutions did. Default: on.
    checkpoint_tokens: Checkpoint at the first sentence end after each so many tokens. Default: by
        time alone.
    checkpoint_seconds: Checkpoint after each so many seconds, or never if it is 0. Default: 60.
    """

    again: bool
    map_words: bool
    checkpoint_tokens: int
    checkpoint_seconds: int


class HistogramOptions(TypedDict, total=False):
    """Bins of equal width from `low` to `high`. A bin includes its lower edge.

    low: The lower edge of the first bin. Default: -10.
    high: The upper edge of the last bin. Default: 25.
    bins: How many there are. At least 1. Default: 35.
    """

    low: float
    high: float
    bins: int


class PairFilter(TypedDict, total=False):
    """mi_above: Only pairs that have an MI, and one above this.
    min_count: Leave out pairs with a lower count. At least 0. Default: 0.
    """

    mi_above: float
    min_count: float


class TrimOptions(TypedDict, total=False):
    """All is judged on the state before the call.

    min_count: Remove the pairs or sections with a lower count. At least 0. Default: 0.
    min_word_count: Remove those with a word whose sum is lower. For a pair, that is the left sum of
        its left word or the right sum of its right word; for a section, the sum of its word's
        sections. At least 0. Default: 0.
    """

    min_count: float
    min_word_count: float


class OpenOptions(TypedDict, total=False):
    """create: Make the store if the folder is missing or empty. Default: on.
    device: PLATFORM:DEVICE, by parts of the names; either may be empty. Default: $SHEAF_DEVICE, or
        the best GPU, or the CPU.
    device_memory: Use at most so many bytes of the device. Default: most of it.
    start_in_background: Return before the device has started, so that reading text overlaps with
        that. A failure to start then reaches the first call that needs the device.
    profile: Time each step.
    read_only: Compute on the last checkpoint, beside a writer and without its lock. Changes are
        refused.
    """

    create: bool
    device: str
    device_memory: int
    start_in_background: bool
    profile: bool
    read_only: bool


class ParseOptions(TypedDict, total=False):
    """The link between positions i < j scores MI(word i, word j) - penalty * log2(j - i). For
    projective, the words' frequencies and habits count too.

    method: The best tree; the best tree without crossings; that tree with further links; the best
        planar graph; or the best tree with heads. automatic is projective with adjacent pairs and
        else planar, but sections that are there keep their method. Default: automatic.
    penalty: Take this many times log2 of a link's length from its score. Default: 1, or 2 for
        projective.
    unseen: The MI of a pair that has none. Default: 0.
    max_length: Parse longer sentences in pieces. Default: 256, or 64 for pmfg.
    map_words: Replace words as earlier substitutions did. Default: on.
    """

    method: Method
    penalty: float
    unseen: float
    max_length: int
    map_words: bool


class TreebankOptions(ParseOptions, total=False):
    """Also takes `ParseOptions`.

    encoding: Such as windows-1252. Default: UTF-8, or what a byte order mark says.
    """

    encoding: str


class VectorOptions(TypedDict, total=False):
    """How sections or pairs become one sparse vector for each word.

    over: What a word's vector counts. Default: connectors, or for similarity pairs if the store has
        no sections.
    weighting: sqrt groups words by grammar, and ppmi by meaning. Default: sqrt, or ppmi over pairs.
    min_count: Leave out words with fewer sections or, over pairs, occurrences. It changes no score.
        At least 0. Default: 20.
    min_squared_norm: Leave out words whose weighted vectors have a lower squared norm. At least 0.
        Default: 0.
    """

    over: Features
    weighting: Weighting
    min_count: float
    min_squared_norm: float


class RatingOptions(VectorOptions, total=False):
    """Also takes `VectorOptions`.

    measure: How two vectors are compared. Default: cosine.
    encoding: Such as windows-1252. Default: UTF-8, or what a byte order mark says.
    dimensions: Score the dense word vectors of this length. Default: the sparse ones.
    seed: The seed of the dense vectors. Default: 1.
    """

    measure: Measure
    encoding: str
    dimensions: int
    seed: int


class ExportOptions(TypedDict, total=False):
    """what: The table, for the formats that hold one. Default: pairs, or for OpenCog all.
    format: Such as csv or atomese. Default: what the output's extension says, or tsv if it has
        none.
    min_count: Leave out what has a lower count. At least 0. Default: 0; for Link Grammar, three
        millionths of all sections, and at least 2.
    opencog: The year of the OpenCog to write for. From 2025 to 2026. Default: 2026.
    """

    what: Table
    format: str
    min_count: float
    opencog: int


class DenseVectorOptions(TypedDict, total=False):
    """How pairs become one dense vector for each word.

    dimensions: The length of a vector. At least 1. Default: 100.
    min_count: Leave out words seen less often. Above 5, it changes no other word's vector. At least
        0. Default: 5.
    seed: The seed of the SVD. Default: 1.
    """

    dimensions: int
    min_count: float
    seed: int


class VectorExportOptions(DenseVectorOptions, total=False):
    """Also takes `DenseVectorOptions`."""



class ImportOptions(TypedDict, total=False):
    """format: Such as csv or atomese. Default: told from each file.
    what: The table, for the formats that hold one. Default: told from each file.
    columns: A table's columns in order, with commas between them: left, right, pair (both words in
        one cell), count, mi, word, class, weight, disjunct, or - to skip one. Default: told from
        each file.
    encoding: Such as windows-1252. Default: UTF-8, or what a byte order mark says.
    again: Add what the store already has.
    """

    format: str
    what: Table
    columns: str
    encoding: str
    again: bool


class SectionFileOptions(FileOptions, ParseOptions, total=False):
    """How the sections of files are counted. Also takes `FileOptions`, `ParseOptions`.

    parsed: The files hold parses, which are taken as they are.
    replace: Drop the sections that are there first.
    """

    parsed: ParseFormat
    replace: bool


class SimilarOptions(VectorOptions, total=False):
    """Each word's best partners, as (word, partner). With a threshold alone, every pair once, as a
    < b. Also takes `VectorOptions`.

    measure: How two vectors are compared. Default: cosine.
    top: So many of each word's best partners. Default: 10, or all that pass the threshold.
    threshold: Only scores above this.
    """

    measure: Measure
    top: int
    threshold: float


class DenseOptions(TypedDict, total=False):
    """The rows come as for SimilarOptions.

    top: So many of each row's best partners. Default: 10, or all that pass the threshold.
    threshold: Only scores above this.
    """

    top: int
    threshold: float


class ClusterOptions(VectorOptions, total=False):
    """How words are grouped into classes. Also takes `VectorOptions`.

    classes: Make so many classes. At least 1. Default: 45.
    threshold: Instead, merge words whose cosine is above this.
    seed: The seed of the random start. Default: 1.
    method: By exchange, from adjacent pairs, or by spherical k-means, from vectors. automatic is
        exchange in a store that keeps adjacent pairs, unless an option of the vectors or a
        threshold is given. senses makes up to so many votes, which move the sections that words
        share into classes. Default: automatic.
    """

    classes: int
    threshold: float
    seed: int
    method: ClusterMethod


class ClusterStageOptions(VectorOptions, total=False):
    """How words are grouped into classes. Also takes `VectorOptions`.

    classes: Make so many classes. At least 1. Default: 45.
    threshold: Instead, merge words whose cosine is above this.
    seed: The seed of the random start. Default: 1.
    cluster_method: By exchange, from adjacent pairs, or by spherical k-means, from vectors.
        automatic is exchange in a store that keeps adjacent pairs, unless an option of the vectors
        or a threshold is given. senses makes up to so many votes, which move the sections that
        words share into classes. Default: automatic.
    """

    classes: int
    threshold: float
    seed: int
    cluster_method: ClusterMethod


class LearnOptions(FileOptions, ParseOptions, ClusterStageOptions, total=False):
    """How the whole job runs. Also takes `FileOptions`, `ParseOptions`, `ClusterStageOptions`.

    rounds: How many rounds the store is to have had in all. Each after the first replaces words by
        their classes, and parses and clusters again. At least 1. Default: 1.
    replace: Drop the sections that are there first.
    """

    rounds: int
    replace: bool


class SnapshotOptions(TypedDict, total=False):
    """full_copy: Share no file with the original, which is also the default.
    link: Share the large files by hard links. That is quick and small, but shares their damage too.
    """

    full_copy: bool
    link: bool


class StrongestOptions(TypedDict, total=False):
    """top: How many pairs to list. At least 1. Default: 20.
    min_count: Leave out pairs with a lower count. At least 0. Default: 0.
    """

    top: int
    min_count: float


class EngineOptions(OpenOptions, Rules):
    """`OpenOptions` and `Rules`."""


class ParseFileOptions(TextOptions, ParseOptions):
    """`TextOptions` and `ParseOptions`."""
