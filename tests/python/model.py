"""Made-up text, and plain Python versions of what the engine computes."""

import math
import random
from collections import Counter

NOUNS = ["cat", "dog", "bird", "fish"]
VERBS = ["sees", "chases", "likes"]


def grammatical(count, seed=1):
    pick = random.Random(seed).choice
    articles = ["the", "a"]
    kinds = [articles, NOUNS, VERBS, articles, NOUNS]
    return [[pick(kind) for kind in kinds] for _ in range(count)]


def zipfian(count, seed):
    rng = random.Random(seed)
    return [
        [f"w{int(rng.paretovariate(0.5))}" for _ in range(rng.randint(1, 12))] for _ in range(count)
    ]


def text_of(sentences):
    return "".join(" ".join(sentence) + "\n" for sentence in sentences)


def pair_counts(sentences, window=6):
    return Counter(
        (left, right)
        for sentence in sentences
        for i, left in enumerate(sentence)
        for right in sentence[i + 1 : i + 1 + window]
    )


def pair_mi(counts):
    lefts, rights = Counter(), Counter()
    for (left, right), count in counts.items():
        lefts[left] += count
        rights[right] += count
    total = counts.total()
    return {(a, b): math.log2(n * total / (lefts[a] * rights[b])) for (a, b), n in counts.items()}


def stored_pairs(view, field="count"):
    words = view.vocabulary()
    return {(words[pair["left"]], words[pair["right"]]): pair[field] for pair in view.pairs()}


def stored_sections(view):
    words, sections = view.vocabulary(), view.sections()
    spelled = [
        " ".join(words[word] + side for word, side in disjunct.connectors)
        for disjunct in view.disjuncts(sections["disjunct"])
    ]
    keys = zip(words[sections["word"]], spelled, strict=True)
    return dict(zip(keys, sections["count"], strict=True))
