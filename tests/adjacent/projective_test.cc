// The projective parser, against a search through all trees.

#include <numeric>
#include <set>

#include "tests/adjacent/fixture.h"

namespace sheaf::test {
namespace {

using Heads = std::vector<std::uint32_t>;
using HeadScore = std::function<double(std::uint32_t head, std::uint32_t dependent)>;

// One root, no cycle, and all that stands under a link descends from its head.
bool is_projective_tree(const Heads& heads) {
  const auto descends = [&](std::uint32_t word, std::uint32_t from) {
    for (std::size_t step = 0; step < heads.size() && word != from && word != kNoHead; ++step) {
      word = heads[word];
    }
    return word == from;
  };
  if (std::ranges::count(heads, kNoHead) != 1) return false;
  for (std::uint32_t word = 0; word < heads.size(); ++word) {
    if (!descends(word, kNoHead)) return false;
    if (heads[word] == kNoHead) continue;
    for (auto at = std::min(word, heads[word]); at < std::max(word, heads[word]); ++at) {
      if (!descends(at, heads[word])) return false;
    }
  }
  return true;
}

// Found by trying every head for every word.
const std::vector<Heads>& all_trees(std::uint32_t length) {
  static std::map<std::uint32_t, std::vector<Heads>> known;
  const auto [entry, is_new] = known.try_emplace(length);
  for (Heads heads(length, kNoHead); is_new;) {
    if (is_projective_tree(heads)) entry->second.push_back(heads);
    std::uint32_t word = 0;
    while (word < length && ++heads[word] == length) heads[word++] = kNoHead;
    if (word == length) break;
  }
  return entry->second;
}

double score_of_tree(const Heads& heads, const HeadScore& score) {
  double sum = 0;
  for (std::uint32_t word = 0; word < heads.size(); ++word) {
    if (heads[word] != kNoHead) sum += score(heads[word], word);
  }
  return sum;
}

double best_by_brute_force(std::uint32_t length, const HeadScore& score) {
  double best = -INFINITY;
  for (const Heads& tree : all_trees(length)) best = std::max(best, score_of_tree(tree, score));
  return best;
}

// For longer sentences. side[h][e] is the best score of the words from h to e under the head h: its
// outermost dependent there has a subtree that ends at e and starts anywhere between the two.
double best_by_recursion(int length, const HeadScore& score) {
  std::vector side(length, std::vector<double>(length, 0));
  for (int width = 1; width < length; ++width) {
    for (int head = 0; head < length; ++head) {
      for (const int step : {-1, 1}) {
        const int end = head + step * width;
        if (end < 0 || end >= length) continue;
        side[head][end] = -INFINITY;
        for (int word = head + step; word != end + step; word += step) {
          const double outer = score(head, word) + side[word][end];
          for (int last = head; last != word; last += step) {
            side[head][end] =
                std::max(side[head][end], side[head][last] + side[word][last + step] + outer);
          }
        }
      }
    }
  }
  double best = -INFINITY;
  for (const auto& root : side) best = std::max(best, root.front() + root.back());
  return best;
}

// The score of docs/parsing.md, from the text itself.
class ScoreModel {
 public:
  ScoreModel(const Engine& engine, const Text& counted, std::set<WordId> punctuation)
      : punctuation_(std::move(punctuation)) {
    for (const Pair& pair : pairs_in(engine)) mi_[{pair.left, pair.right}] = pair.mi;
    const WordId* token = counted.tokens.data();
    for (const std::uint32_t length : counted.lengths) {
      for (std::uint32_t i = 0; i < length; ++i, ++token) {
        if (!is_word(*token)) continue;
        const bool closes = i + 1 == length || !is_word(token[1]);
        ++counts_[*token];
        ++tokens_;
        closings_[*token] += closes;
        all_closings_ += closes;
      }
    }
  }

  bool is_word(WordId token) const { return !punctuation_.contains(token); }

  double operator()(std::span<const WordId> words, std::uint32_t head, std::uint32_t dependent,
                    const ParseOptions& options) {
    const auto [left, right] = std::minmax(head, dependent);
    const auto mi = mi_.find({words[left], words[right]});
    const double common = std::max(0.0, std::log2(10'000 * counts_[words[head]] / tokens_));
    const WordId word = words[dependent];
    const double lean = std::tanh(
        -0.5 * std::log2((closings_[word] + 5) / (counts_[word] * all_closings_ / tokens_ + 5)));
    return (mi == mi_.end() ? options.unseen : mi->second) / 8 -
           options.penalty.value_or(2) * std::log2(right - left) - 0.7 * common +
           4 * (head > dependent ? lean : -lean);
  }

 private:
  std::set<WordId> punctuation_;
  std::map<std::pair<WordId, WordId>, double> mi_;
  std::map<WordId, double> counts_, closings_;
  double tokens_ = 0, all_closings_ = 0;
};

std::vector<Link> links_of_heads(const Heads& heads) {
  std::vector<Link> links;
  for (std::uint32_t token = 0; token < heads.size(); ++token) {
    if (heads[token] == kNoHead) continue;
    links.push_back({std::min(token, heads[token]), std::max(token, heads[token])});
  }
  std::ranges::sort(links, {}, [](Link link) { return std::pair(link.left, link.right); });
  return links;
}

class Projective : public InBothShapes {
 protected:
  static constexpr WordId kComma{1}, kDots{4};
  const std::size_t words = simulated_device() ? 12 : 200;

  Engine counted(bool wide) {
    Engine engine = with_adjacent_pairs(wide);
    engine.intern_words({{"w0", ",", "w1", "7", "…", "猫"}});
    numbered_words(engine, words);
    engine.count(corpus);
    engine.compute_mi();
    return engine;
  }

  // Each sentence has a tree of the best score, with its punctuation where it belongs.
  void expect_best(const Engine& engine, const Text& text, const ParseOptions& options) {
    ScoreModel model(engine, corpus, {kComma, kDots});
    const Parses parses = engine.parse(text, options);
    ASSERT_EQ(parses.heads.size(), text.tokens.size());
    std::vector<Link> links;
    std::size_t first = 0;
    for (const std::uint32_t length : text.lengths) {
      const auto tokens = std::span(text.tokens).subspan(first, length);
      const Heads heads(parses.heads.begin() + first, parses.heads.begin() + first + length);
      first += length;
      std::ranges::copy(links_of_heads(heads), std::back_inserter(links));
      if (length == 0) continue;
      ASSERT_TRUE(is_projective_tree(heads));

      Heads places, tree;
      std::vector<WordId> kept;
      for (std::uint32_t i = 0; i < length; ++i) {
        if (model.is_word(tokens[i])) places.push_back(i), kept.push_back(tokens[i]);
      }
      for (std::uint32_t i = 0; i < length && !places.empty(); ++i) {
        const auto after = std::ranges::upper_bound(places, i);
        const auto head = std::ranges::find(places, heads[i]);
        if (!model.is_word(tokens[i])) {
          ASSERT_EQ(heads[i], after == places.begin() ? *after : after[-1]);
        } else {
          ASSERT_TRUE(head != places.end() || heads[i] == kNoHead);
          tree.push_back(heads[i] == kNoHead ? kNoHead : head - places.begin());
        }
      }
      if (tree.empty()) continue;
      const HeadScore score = [&](auto head, auto word) {
        return model(kept, head, word, options);
      };
      const auto size = static_cast<std::uint32_t>(tree.size());
      ASSERT_NEAR(score_of_tree(tree, score),
                  size <= 6 ? best_by_brute_force(size, score) : best_by_recursion(size, score),
                  1e-9);
    }
    EXPECT_TRUE(parses.links == links);
  }

  static Heads heads_of(Engine& engine, std::vector<std::string> tokens,
                        const ParseOptions& options = {}) {
    const Text text{engine.intern_words(tokens), {static_cast<std::uint32_t>(tokens.size())}};
    return engine.parse(text, options).heads;
  }

  const Text corpus = random_text(random, simulated_device() ? 8 : 3000, words);
};

INSTANTIATE_TEST_SUITE_P(, Projective, ::testing::Bool(), name_of_shape);

TEST_P(Projective, FindsTheBestOfAllTrees) {
  ASSERT_EQ(all_trees(5).size(), 143);
  const Engine engine = counted(GetParam());
  for (const ParseOptions& options :
       {ParseOptions{}, {ParseMethod::projective, 0, -8}, {ParseMethod::projective, -0.5, 30}}) {
    Text text = random_text(random, simulated_device() ? 4 : 150, words, 7);
    for (WordId& token : text.tokens) token = random() % 16 == 0 ? kNoWord : token;
    expect_best(engine, text, options);
  }
  expect_best(
      engine,
      simulated_device() ? random_text(random, 2, words, 14) : random_text(random, 12, words, 70),
      {});
}

TEST_P(Projective, GivesTheSameTreesInTheOtherShapeAndOnASmallDevice) {
  Text text = random_text(random, 500, words, 40);
  std::ranges::replace(text.tokens, WordId{0}, kNoWord);  // For ties.
  Engine small = with_adjacent_pairs(!GetParam(), {.device_memory = 2 << 20});
  small.intern_words({{"w0", ",", "w1", "7", "…", "猫"}});
  numbered_words(small, words);
  small.count(corpus);
  small.compute_mi();
  EXPECT_TRUE(small.parse(text).heads == counted(GetParam()).parse(text).heads);
}

TEST_P(Projective, HangsTheRootFromTheWallAndPunctuationFromAWord) {
  Engine engine = counted(GetParam());
  const std::string wall(kWall);
  EXPECT_EQ(heads_of(engine, {wall, "«", "w1", "»", "!"}), (Heads{kNoHead, 2, 0, 2, 2}));
  EXPECT_EQ(heads_of(engine, {wall, "*", "*", "*"}), (Heads{kNoHead, 0, 1, 1}));
  EXPECT_EQ(heads_of(engine, {"*", "*"}), (Heads{kNoHead, 0}));
  EXPECT_EQ(heads_of(engine, {wall}), (Heads{kNoHead}));
  EXPECT_EQ(heads_of(engine, {wall, "w1", ",", "w0", "7"}, {.max_length = 2}),
            (Heads{kNoHead, 0, 3, kNoHead, kNoHead}));

  const TempDir dir;
  Heads heads;
  engine.parse_files({dir.write("text", "§ unheard ¶ ¶\n")}, {.tokenized = true}, {},
                     [&](auto, auto, auto found) { heads.assign(found.begin(), found.end()); });
  EXPECT_EQ(heads, (Heads{1, kNoHead, 1, 1}));
}

TEST_P(Projective, StillKnowsPunctuationOnceItIsInAClass) {
  Engine engine = counted(GetParam());
  const std::vector<WordId> classes = engine.intern_classes({{"1", "2"}});
  engine.set_memberships({{{kComma, classes[0]}, {WordId{2}, classes[1]}, {kDots, classes[1]}}});
  engine.substitute();
  EXPECT_EQ(heads_of(engine, {",", "…", "w1", ",", "…"}), (Heads{2, 2, kNoHead, 2, 2}));
  const Text of_classes{{classes[0], classes[0], classes[1], classes[0]}, {4}};
  EXPECT_EQ(engine.parse(of_classes).heads, (Heads{2, 2, kNoHead, 2}));
}

TEST_P(Projective, TakesAMatrixWithInfiniteScores) {
  const Engine engine = with_adjacent_pairs(GetParam());
  for (int trial = 0; trial < (simulated_device() ? 3 : 60); ++trial) {
    const std::uint32_t length = 2 + random() % 5;
    std::vector<double> scores(std::size_t{length} * length);
    for (double& score : scores) score = random() % 3 == 0 ? -INFINITY : random() % 100;
    const HeadScore score = [&](std::uint32_t a, std::uint32_t b) {
      return std::max(-1e6, scores[std::min(a, b) * length + std::max(a, b)]);
    };
    const std::vector<Link> links = engine.parse_scores(scores, length, ParseMethod::projective);
    const auto tree = std::ranges::find(all_trees(length), links, links_of_heads);
    ASSERT_TRUE(tree != all_trees(length).end());
    EXPECT_EQ(score_of_tree(*tree, score), best_by_brute_force(length, score));
  }
}

TEST_P(Projective, SectionsGoByTheCountsOfTheirOwnCall) {
  const auto sections_after = [&](bool reads_between) {
    random.seed(3);
    Engine engine = with_adjacent_pairs(GetParam());
    numbered_words(engine, 20);
    engine.count(random_text(random, 3, 20));
    engine.compute_mi();
    for (int call = 0; call < 12; ++call) {
      const Text text = random_text(random, 5, 20);
      if (call % 2 == 0) engine.count(text);
      if (call % 4 == 3) engine.add_word_counts({{WordId{0}}}, {{100.0}});
      if (reads_between) engine.info();
      engine.count_sections(text);
      if (reads_between) engine.info();
    }
    std::vector<Section> sections;
    engine.scan_sections([&](auto some) { std::ranges::copy(some, std::back_inserter(sections)); });
    return sections;
  };
  EXPECT_TRUE(sections_after(false) == sections_after(true));
}

}  // namespace
}  // namespace sheaf::test
