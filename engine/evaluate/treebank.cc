#include "engine/text/treebank.h"

#include <algorithm>
#include <set>

#include "base/say.h"
#include "engine/evaluate/statistics.h"
#include "engine/evaluate/words.h"
#include "sheaf/evaluate.h"

namespace sheaf {
namespace evaluate {
namespace {

constexpr std::uint32_t kNone = 0xFFFFFFFF;

// Sentences without their punctuation.
struct Treebank {
  std::vector<WordId> tokens;
  std::vector<std::uint32_t> lengths;
  std::vector<std::uint32_t> heads;  // A position in the token's sentence, or kNone.
  std::vector<std::uint32_t> tags;   // Or kNone.
};

// Each token's position once punctuation is gone, or kNone.
std::vector<std::uint32_t> positions_of(const text::ParsedSentence& sentence) {
  std::vector<std::uint32_t> positions;
  std::uint32_t next = 0;
  for (const std::string_view tag : sentence.tags) {
    positions.push_back(fold_case(tag, Case::lower) == "punct" ? kNone : next++);
  }
  return positions;
}

// A word that hangs from punctuation moves up to the first word above it. The steps are counted,
// since a file's heads may form a cycle.
std::uint32_t head_of(std::size_t token, const text::ParsedSentence& sentence,
                      std::span<const std::uint32_t> positions) {
  std::uint32_t head = sentence.heads[token];
  for (std::size_t step = 0; step < positions.size() && head != 0; ++step) {
    if (positions[head - 1] != kNone) return head - 1 == token ? kNone : positions[head - 1];
    head = sentence.heads[head - 1];
  }
  return kNone;
}

Treebank read(detail::Core& core, const Paths& paths, const std::string& encoding) {
  Treebank treebank;
  std::map<std::string, std::uint32_t, std::less<>> tags{{"_", kNone}};
  text::read_treebank(paths, ParseFormat::conllu, encoding, [&](text::ParsedSentence& sentence) {
    const std::vector<std::uint32_t> positions = positions_of(sentence);
    treebank.lengths.push_back(0);
    for (std::size_t i = 0; i < positions.size(); ++i) {
      if (positions[i] == kNone) continue;
      ++treebank.lengths.back();
      treebank.tokens.push_back(find_word(core, sentence.tokens[i]));
      treebank.heads.push_back(head_of(i, sentence, positions));
      treebank.tags.push_back(tags.emplace(sentence.tags[i], tags.size()).first->second);
    }
  });
  if (treebank.tokens.empty()) {
    fail(ErrorCode::bad_input, "the treebank has no words; give a CoNLL-U file with sentences");
  }
  return treebank;
}

double percent(double part, double whole) { return whole > 0 ? 100 * part / whole : 0; }

AttachmentScores score_links(const Treebank& treebank, const Parses& parses) {
  double links = 0, parsed = 0, chain = 0, random = 0;
  const std::uint32_t* heads = treebank.heads.data();
  const Link* found = parses.links.data();
  for (std::size_t sentence = 0; sentence < treebank.lengths.size(); ++sentence) {
    const std::uint32_t length = treebank.lengths[sentence];
    const auto is_right = [&](Link link) {
      return heads[link.left] == link.right || heads[link.right] == link.left;
    };
    for (std::uint32_t i = 0; i < length; ++i) {
      chain += i > 0 && is_right({i - 1, i});
      if (heads[i] == kNone) continue;
      ++links;
      random += 2.0 / length;  // A tree has n - 1 of the n (n - 1) / 2 links, each as often.
    }
    parsed += std::count_if(found, found + parses.counts[sentence], is_right);
    heads += length;
    found += parses.counts[sentence];
  }
  return {static_cast<std::uint64_t>(links), percent(parsed, links),
          percent(parsed, parses.links.size()), percent(chain, links), percent(random, links)};
}

// By id: the strongest class of what it now stands as, else the class that replaced it, or kNone.
std::vector<std::uint32_t> classes_of(const Engine& engine) {
  const std::vector<WordId> map = engine.substitution_map();
  std::vector<Membership> strongest(map.size(), {.word_class = kNoWord, .weight = 0});
  for (const Membership& membership : engine.memberships()) {
    Membership& best = strongest[index_of(membership.word)];
    if (membership.weight > best.weight) best = membership;
  }
  std::vector<std::uint32_t> classes(map.size());
  for (std::uint32_t id = 0; id < map.size(); ++id) {
    const WordId above = strongest[index_of(map[id])].word_class;
    classes[id] = index_of(above == kNoWord && index_of(map[id]) != id ? map[id] : above);
  }
  return classes;
}

std::optional<ClassScores> score_classes(const Treebank& treebank,
                                         std::span<const std::uint32_t> classes) {
  ClassScores scores;
  Contingency tokens;
  std::set<std::uint32_t> seen;
  for (std::size_t i = 0; i < treebank.tokens.size(); ++i) {
    if (treebank.tags[i] == kNone) continue;
    const WordId word = treebank.tokens[i];
    const std::uint32_t its_class = word == kNoWord ? kNone : classes[index_of(word)];
    ++tokens[{its_class, treebank.tags[i]}];
    ++scores.tokens;
    if (its_class == kNone) continue;
    ++scores.covered;
    seen.insert(its_class);
  }
  if (tokens.empty()) return std::nullopt;
  scores.classes = seen.size();
  scores.many_to_one = 100 * many_to_one(tokens);
  scores.v_measure = 100 * v_measure(tokens);
  return scores;
}

TreebankReport score(const Engine& engine, const Paths& paths, const TreebankOptions& options) {
  const Treebank treebank = read(engine.core(), paths, options.encoding);
  const Info info = engine.info();
  const bool has_classes = info.classes > 0 || info.substitutions > 0;
  if (info.pairs == 0 && !has_classes) {
    fail(ErrorCode::not_ready, "the store has neither pairs nor classes to evaluate; run {} first",
         say::call("learn"));
  }
  TreebankReport report{.sentences = treebank.lengths.size()};
  if (info.pairs > 0) {
    report.attachment =
        score_links(treebank, engine.parse({treebank.tokens, treebank.lengths}, options.parse));
  }
  if (has_classes) report.classes = score_classes(treebank, classes_of(engine));
  return report;
}

}  // namespace
}  // namespace evaluate

TreebankReport evaluate_treebank(const Engine& engine, const Paths& conllu,
                                 const TreebankOptions& options) {
  return engine.core().read([&] { return evaluate::score(engine, conllu, options); });
}

}  // namespace sheaf
