"""What stages say of their work."""

from dataclasses import dataclass

from sheaf.records import Info


@dataclass(frozen=True)
class FileReport:
    """What was read. `skipped` inputs had been finished earlier."""

    inputs: int
    skipped: int
    sentences: int
    tokens: int
    split_sentences: int  # Parsed in pieces.


@dataclass(frozen=True)
class TrimReport:
    """Numbers of pairs, or of sections."""

    removed: int
    kept: int


@dataclass(frozen=True)
class ClusterReport:
    """How many words went into how many classes."""

    words: int
    classes: int
    iterations: int


@dataclass(frozen=True)
class SubstitutionCounts:
    """Records whose key changed, that were added into another, or that were dropped."""

    changed: int
    merged: int
    eliminated: int  # Pairs of an unordered store that became (C, C).


@dataclass(frozen=True)
class SubstitutionReport:
    """How many words were replaced, and what that did to the records."""

    words: int
    pairs: SubstitutionCounts
    sections: SubstitutionCounts
    eliminated_count: float  # What the eliminated pairs had added to the observations.


@dataclass(frozen=True)
class LearnReport:
    """The reports of counting, and of the last round."""

    counted: FileReport
    parsed: FileReport
    clustered: ClusterReport


@dataclass(frozen=True)
class AttachmentScores:
    """The percentage of a treebank's links that each way of linking finds."""

    links: int
    parsed: float
    precision: float  # Of the parser's links.
    chain: float  # Linking each word to the next.
    random: float


@dataclass(frozen=True)
class ClassScores:
    """Each token's strongest class against its UPOS tag, in percent."""

    tokens: int
    covered: int  # Tokens that have a class.
    classes: int
    many_to_one: float
    v_measure: float


@dataclass(frozen=True)
class TreebankReport:
    """A part is None if the store, or the treebank, lacks what it needs."""

    sentences: int
    attachment: AttachmentScores | None
    classes: ClassScores | None


@dataclass(frozen=True)
class RatingReport:
    """The rank correlation over the `covered` pairs, or None if they have no ranking."""

    pairs: int
    covered: int
    spearman: float | None


@dataclass(frozen=True)
class VerifyReport:
    """What was read and found whole."""

    info: Info
    pages: int
    bytes: int


@dataclass(frozen=True)
class FormatReport:
    """The records that an import read or an export wrote, and by reason those left out."""

    words: int
    pairs: int
    sections: int
    memberships: int
    skipped: dict[str, int]
