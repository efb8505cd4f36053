"""Trains gensim's skip-gram, and scores it as `sheaf evaluate --similarity` scores a store.

    skip_gram.py TOKENS RATINGS [--min-count 20] [--save FILE.bin]

TOKENS has one sentence a line, as `sheaf tokenize` writes it. RATINGS is in MEN's form: a header,
and then two words with suffixes and a number on each line.
"""

import argparse
import time
from pathlib import Path

from gensim.models import KeyedVectors, Word2Vec
from scipy.stats import spearmanr


def score(vectors: KeyedVectors, ratings: Path, min_count: int) -> str:
    rated, cosines = [], []
    for line in ratings.read_text().splitlines()[1:]:
        *marked, rating = line.split()
        words = [word.rsplit("-", 1)[0] for word in marked]
        if all(w in vectors and vectors.get_vecattr(w, "count") >= min_count for w in words):
            rated.append(float(rating))
            cosines.append(vectors.similarity(*words))
    return f"Spearman {spearmanr(rated, cosines).statistic:.3f} over {len(rated)} pairs"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tokens", type=Path)
    parser.add_argument("ratings", type=Path)
    parser.add_argument("--min-count", type=int, default=20, help="of the words that are scored")
    parser.add_argument("--save", type=Path, help="also write the vectors")
    arguments = parser.parse_args()

    # The window and the size are SheafDB's defaults. One worker makes the run repeat.
    start = time.process_time()
    vectors = Word2Vec(
        corpus_file=str(arguments.tokens), sg=1, vector_size=100, window=6, workers=1, seed=1
    ).wv
    print(f"trained in {time.process_time() - start:.0f} s of CPU time")
    if arguments.save:
        vectors.save_word2vec_format(arguments.save, binary=True)
    print(score(vectors, arguments.ratings, arguments.min_count))


if __name__ == "__main__":
    main()
