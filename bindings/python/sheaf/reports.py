# Written by scripts/generate from the headers in include/sheaf/. Change those instead.
# fmt: off
"""What calls say of a store and of their work."""

from dataclasses import dataclass

from sheaf import options


@dataclass(frozen=True)
class FileReport:
    """What a call read.

    inputs: Read in whole or in part.
    skipped: Finished earlier.
    split_sentences: Parsed in pieces.
    empty_records: Skipped, since their field is empty or null.
    """

    inputs: int
    skipped: int
    sentences: int
    tokens: int
    split_sentences: int
    empty_records: int


@dataclass(frozen=True)
class TrimReport:
    """Numbers of pairs, or of sections."""

    removed: int
    kept: int


@dataclass(frozen=True)
class DeviceInfo:
    """unusable: Why an engine cannot run here; empty if it can."""

    platform: str
    name: str
    driver: str
    is_gpu: bool
    compute_units: int
    memory: int
    unusable: str


@dataclass(frozen=True)
class ProfileStep:
    """The time spent in one kind of step. Steps on different threads overlap.

    bytes: Moved or written, where the step does that.
    """

    name: str
    seconds: float
    calls: int
    bytes: int


@dataclass(frozen=True)
class AttachmentScores:
    """The percentage of the treebank's links that each way of linking finds, in either direction.
    Punctuation is removed before parsing.

    links: In the treebank.
    precision: Of the parser's links. Differs from `parsed` where it adds cycles.
    chain: Linking each word to the next.
    random: The mean over all trees on a sentence's words.
    """

    links: int
    parsed: float
    precision: float
    chain: float
    random: float


@dataclass(frozen=True)
class ClassScores:
    """Each token's strongest class against its UPOS tag, in percent. Punctuation is not scored,
    and words without a class share one extra class.

    covered: Tokens that have a class.
    classes: That occur, the extra one aside.
    """

    tokens: int
    covered: int
    classes: int
    many_to_one: float
    v_measure: float


@dataclass(frozen=True)
class TreebankReport:
    """attachment: Empty if the store has no pairs.
    classes: Empty without classes, or without tags.
    """

    sentences: int
    attachment: AttachmentScores | None
    classes: ClassScores | None


@dataclass(frozen=True)
class RatingReport:
    """pairs: In the file.
    covered: Those whose words both pass VectorOptions. Only they are ranked.
    spearman: From -1 to 1. Empty with under two covered pairs, or if either side ranks them all the
        same.
    """

    pairs: int
    covered: int
    spearman: float | None


@dataclass(frozen=True)
class FormatReport:
    """The records that a call wrote or read.

    skipped: By reason, a plural such as "marginals".
    """

    words: int
    pairs: int
    sections: int
    memberships: int
    skipped: dict[str, int]


@dataclass(frozen=True)
class ClusterReport:
    """How many words went into how many classes.

    first_likelihood: For exchange, its natural logarithm: when every word first had one of the
        classes, and at the end.
    """

    words: int
    classes: int
    iterations: int
    first_likelihood: float | None
    likelihood: float | None


@dataclass(frozen=True)
class VoteReport:
    """What a vote moved into its class.

    word_class: None if nothing moved.
    members: The words that have a sense in it.
    count: Of those sections.
    """

    word_class: int
    members: int
    sections: int
    count: float


@dataclass(frozen=True)
class SubstitutionCounts:
    """changed: Records whose key changed, eliminated ones aside.
    merged: Records that were added into another.
    eliminated: Pairs of an unordered store that became (C, C).
    """

    changed: int
    merged: int
    eliminated: int


@dataclass(frozen=True)
class SubstitutionReport:
    """How many words were replaced, and what that did to the records.

    words: Replaced by a class.
    eliminated_count: What the eliminated pairs had added to N.
    """

    words: int
    pairs: SubstitutionCounts
    sections: SubstitutionCounts
    eliminated_count: float


@dataclass(frozen=True)
class LearnReport:
    """parsed: In the last round."""

    counted: FileReport
    parsed: FileReport
    clustered: ClusterReport


@dataclass(frozen=True)
class Info:
    """words: Classes aside.
    vocabulary: Words and classes: one more than the highest id.
    observations: N, the sum of all pair counts.
    section_total: The sum of all section counts.
    classes: Those that have a member.
    substitutions: How often the store has been substituted.
    generation: Of the last checkpoint; 0 before the first.
    mi_stale: A full MI pass could change a value.
    sections_stale: Pairs have been counted since sections were last added.
    classes_stale: Sections or adjacent pairs came after the classes.
    """

    words: int
    vocabulary: int
    pairs: int
    observations: float
    adjacent_pairs: int
    sections: int
    disjuncts: int
    section_total: float
    classes: int
    substitutions: int
    generation: int
    mi_stale: bool
    sections_stale: bool
    classes_stale: bool
    format_version: int
    rules: options.Rules


@dataclass(frozen=True)
class VerifyReport:
    info: Info
    pages: int
    bytes: int


@dataclass(frozen=True)
class Input:
    """A file, a member of an archive or a pipe that a store has taken in.

    reading: How it was split, such as "raw", or the format of an import.
    encoding: Empty where that is not known.
    field: Of its records, if it has any.
    bytes: Of its text in UTF-8, so far.
    finished: Otherwise the same call goes on with it.
    """

    name: str
    use: options.InputUse
    reading: str
    encoding: str
    field: str
    bytes: int
    finished: bool


_CLASSES = {  # By their names in C++.
    "FileReport": FileReport,
    "TrimReport": TrimReport,
    "DeviceInfo": DeviceInfo,
    "ProfileStep": ProfileStep,
    "AttachmentScores": AttachmentScores,
    "ClassScores": ClassScores,
    "TreebankReport": TreebankReport,
    "RatingReport": RatingReport,
    "Report": FormatReport,
    "ClusterReport": ClusterReport,
    "VoteReport": VoteReport,
    "SubstitutionCounts": SubstitutionCounts,
    "SubstitutionReport": SubstitutionReport,
    "LearnReport": LearnReport,
    "Info": Info,
    "VerifyReport": VerifyReport,
    "Input": Input,
}
