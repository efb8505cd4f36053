"""An engine's calls on parses, sections and classes."""

from collections.abc import Callable, Iterable
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from sheaf._arguments import (
    Links,
    Paths,
    Sentences,
    Words,
    floats_of,
    links_of,
    path_list,
    records_of,
)
from sheaf._handle import with_ids, words_in
from sheaf._session import Session
from sheaf.errors import InvalidArgumentError
from sheaf.options import (
    DenseOptions,
    DenseVectorOptions,
    Method,
    ParseFileOptions,
    ParseOptions,
)
from sheaf.records import (
    MARKED_MEMBERSHIP,
    SECTION,
    SECTION_KEY,
    DenseVectors,
    Disjunct,
    Ids,
    Parses,
    Records,
)
from sheaf.reports import FileReport


class GrammarCalls(Session):
    def parse(
        self,
        sentences: Sentences,
        lengths: ArrayLike | None = None,
        **options: Unpack[ParseOptions],
    ) -> Parses:
        """Links the words of sentences, given as for `count`. Takes `ParseOptions`.

        Parsing does not change the store. In a store with a wall, that is position 0 of a token
        list. A gap is an unknown word.
        """
        return self._native.parse(self._find_sentences(sentences, lengths), options)

    def parse_files(
        self,
        paths: Paths,
        visit: Callable[[list[str], Ids], object],
        **options: Unpack[ParseFileOptions],
    ) -> FileReport:
        """Hands `visit` each sentence's tokens and links. Takes `ParseFileOptions`."""
        return self._native.parse_files(path_list(paths), options, visit)

    def parse_scores(self, scores: ArrayLike, method: Method = "planar") -> Ids:
        """One sentence's links, from a square matrix that has their scores above its diagonal."""
        matrix = floats_of(scores)
        if matrix.shape != (len(matrix), len(matrix)):
            raise InvalidArgumentError(f"the scores must be a square matrix, not {matrix.shape}")
        return self._native.parse_scores(matrix, len(matrix), method)

    def count_sections(
        self,
        sentences: Sentences,
        lengths: ArrayLike | None = None,
        **options: Unpack[ParseOptions],
    ) -> int:
        """Parses, and adds a section for each linked word. Takes `ParseOptions`.

        Returns how many sentences went in pieces.
        """
        count = self._native.count_sections
        return self._add_sentences(sentences, lengths, lambda ids: count(ids, options))

    def count_linked_sections(
        self,
        sentences: Sentences,
        lengths: ArrayLike | None = None,
        *,
        links: Links,
        map_words: bool = True,
    ) -> None:
        """Like `count_sections`, from each sentence's own rows of two positions."""
        count, rows = self._native.count_linked_sections, links_of(links)
        options = {"map_words": map_words}
        self._add_sentences(sentences, lengths, lambda ids: count(ids, rows, options))

    def intern_disjuncts(self, disjuncts: Iterable[Disjunct]) -> Ids:
        """The ids of these disjuncts, which hold until the sections are cleared or substituted."""
        listed = list(disjuncts)
        return self._add_words(
            lambda ids: self._native.intern_disjuncts(with_ids(listed, ids)), words_in(listed)
        )

    def add_sections(self, words: Words, disjuncts: ArrayLike, counts: ArrayLike) -> None:
        """Adds to the counts of sections. The disjuncts are ids."""
        add = self._native.add_sections
        self._add_words(lambda ids: add(records_of(SECTION, ids, disjuncts, counts)), words)

    def set_sections(self, words: Words, disjuncts: ArrayLike, counts: ArrayLike) -> None:
        """Sets the counts of sections, in order. A count of 0 is no section."""
        assign = self._native.set_sections
        self._add_words(lambda ids: assign(records_of(SECTION, ids, disjuncts, counts)), words)

    def erase_sections(self, words: Words, disjuncts: ArrayLike) -> None:
        """Removes sections."""
        self._native.erase_sections(records_of(SECTION_KEY, self._word_ids(words), disjuncts))

    def dense_cosine(self, matrix: ArrayLike, **options: Unpack[DenseOptions]) -> Records:
        """Like `similar`, as `ROW_SIMILARITY` records, for the rows of your own matrix."""
        rows = np.require(matrix, np.float32, ["C", "A"])
        if rows.ndim != 2:
            raise InvalidArgumentError(f"the matrix must have two dimensions, not {rows.ndim}")
        return self._native.dense_cosine((rows, rows.shape[1]), options)

    def word_vectors(self, **options: Unpack[DenseVectorOptions]) -> DenseVectors:
        """A dense vector for each word, by PPMI and an SVD. Takes `DenseVectorOptions`."""
        values, ids, singular_values = self._native.word_vectors(options)
        matrix = values.reshape(len(ids), len(singular_values))
        return DenseVectors(matrix, self.vocabulary()[ids], ids, singular_values)

    def set_memberships(
        self, words: Words, classes: Words, weights: ArrayLike = 1, senses: ArrayLike = False
    ) -> None:
        """Replaces all memberships. A class is an id, or a name with or without `class:`."""

        def intern(names: list[str]) -> Ids:
            return self.intern_classes(name.removeprefix("class:") for name in names)

        def assign() -> None:
            ids = self._word_ids(words, self._intern_labels), self._word_ids(classes, intern)
            self._native.set_memberships(records_of(MARKED_MEMBERSHIP, *ids, weights, senses))

        self.atomically(assign)
