#include "tests/formats/content.h"

#include <cmath>
#include <random>
#include <sstream>

namespace sheaf::test {
namespace {

Labels section_labels(WordId word, const Disjunct& disjunct, const Labels& labels) {
  Labels key = {labels[index_of(word)]};
  for (const Connector& connector : disjunct.connectors) {
    key.push_back(labels[index_of(connector.word)] + (connector.side == Side::left ? '-' : '+'));
  }
  if (disjunct.connectors.empty()) key.push_back(std::to_string(disjunct.hash));
  return key;
}

WordId intern(Engine& engine, const std::string& label) {
  const Word word = word_of_label(label);
  const std::array texts = {word.text};
  return (word.is_class ? engine.intern_classes(texts) : engine.intern_words(texts))[0];
}

Disjunct disjunct_of(Engine& engine, const Labels& section) {
  Disjunct disjunct;
  for (const std::string& connector : std::span(section).subspan(1)) {
    if (std::isdigit(connector.back()) != 0) return {.hash = std::stoull(connector)};
    disjunct.connectors.push_back({intern(engine, connector.substr(0, connector.size() - 1)),
                                   connector.back() == '-' ? Side::left : Side::right});
  }
  return disjunct;
}

void fill(Engine& engine, const Content& content) {
  for (const auto& [key, count] : content.words) {
    engine.add_word_counts(std::array{intern(engine, key[0])}, std::array{count});
  }
  std::vector<Pair> pairs;
  for (const auto& [key, count] : content.pairs) {
    pairs.push_back({intern(engine, key[0]), intern(engine, key[1]), count});
  }
  engine.add_pairs(pairs);

  std::vector<Section> sections;
  std::vector<Disjunct> disjuncts;
  for (const auto& [key, count] : content.sections) {
    sections.push_back({intern(engine, key[0]), kNoDisjunct, count});
    disjuncts.push_back(disjunct_of(engine, key));
  }
  if (!sections.empty()) {
    const std::vector<DisjunctId> ids = engine.intern_disjuncts(disjuncts);
    for (std::size_t i = 0; i < ids.size(); ++i) sections[i].disjunct = ids[i];
    engine.add_sections(sections);
  }

  std::vector<Membership> memberships;
  for (const auto& [key, weight] : content.memberships) {
    memberships.push_back(
        {intern(engine, key[0]), intern(engine, key[1]), weight, content.senses.contains(key)});
  }
  if (!memberships.empty()) engine.set_memberships(memberships);
}

}  // namespace

void expect_same(const Content& actual, const Content& expected) {
  EXPECT_EQ(actual.words, expected.words);
  EXPECT_EQ(actual.pairs, expected.pairs);
  EXPECT_EQ(actual.mi, expected.mi);
  EXPECT_EQ(actual.sections, expected.sections);
  EXPECT_EQ(actual.memberships, expected.memberships);
  EXPECT_EQ(actual.senses, expected.senses);
}

Content content_of(const View& view) {
  Content content;
  Labels labels;
  for (const Word& word : view.words()) {
    labels.push_back(label_of(word));
    if (word.count != 0) content.words[{labels.back()}] = word.count;
  }
  view.scan_pairs([&](std::span<const Pair> pairs) {
    for (const Pair& pair : pairs) {
      const Labels key = {labels[index_of(pair.left)], labels[index_of(pair.right)]};
      content.pairs[key] = pair.count;
      if (!std::isnan(pair.mi)) content.mi[key] = pair.mi;
    }
  });
  view.scan_sections([&](std::span<const Section> sections) {
    std::vector<DisjunctId> ids;
    for (const Section& section : sections) ids.push_back(section.disjunct);
    const std::vector<Disjunct> disjuncts = view.disjuncts(ids);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      content.sections[section_labels(sections[i].word, disjuncts[i], labels)] = sections[i].count;
    }
  });
  for (const Membership& m : view.memberships()) {
    const Labels key = {labels[index_of(m.word)], labels[index_of(m.word_class)]};
    content.memberships[key] = m.weight;
    if (m.sense) content.senses.insert(key);
  }
  return content;
}

std::filesystem::path make_store(const std::filesystem::path& path, const Content& content, bool mi,
                                 const Rules& rules) {
  Engine engine = Engine::open(path);
  engine.set_rules(rules);
  fill(engine, content);
  if (mi) engine.compute_mi();
  engine.close();
  return path;
}

Content awkward_content(unsigned seed) {
  // clang-format off
  const Labels words = {
      "\"", "say\"so", "a\\", "\\\"", "(", ")", ";", ",", "|", "New York", "=1+1", "'=1+1", "-", "+",
      "@x", "'", "猫", "🙂", "two\nlines", "cr\r\nlf", "a\tb", " padded ", " ", "NA", "null", "nan",
      "12", "#12", "left", "word", "count", "%", "the-", "\uFEFFa", "\\class:word", "###LEFT-WALL###"};
  // clang-format on
  const Labels classes = {"class:1", "class:cat dog", "class:\"", "class:class:x"};
  const std::array counts = {1.0, 2.0, 2.5, 16777217.0, 0.1, 1.234, 1.0 / 3, 1e-7, 1e15, 1e5};

  std::mt19937 random(seed);
  const auto pick = [&](const auto& from) { return from[random() % from.size()]; };
  const auto any = [&] { return random() % 8 == 0 ? pick(classes) : pick(words); };
  Content content;
  for (const std::string& word : words) {
    content.words[{word}] = pick(counts);
    content.pairs[{word, any()}] = pick(counts);
    content.pairs[{any(), word}] = pick(counts);
    const Labels membership = {word, pick(classes)};
    content.memberships[membership] = pick(counts);
    if (random() % 4 == 0) content.senses.insert(membership);
    Labels section = {any()};
    for (unsigned n = random() % 3; n != 0; --n) section.push_back(any() + '-');
    section.push_back(word + (random() % 2 == 0 ? '-' : '+'));
    for (unsigned n = random() % 3; n != 0; --n) section.push_back(any() + '+');
    content.sections[section] = pick(counts);
  }
  return content;
}

Content imported(const Paths& paths, const formats::ImportOptions& options) {
  Engine engine = Engine::in_memory();
  formats::import_files(engine, paths, options);
  return content_of(engine);
}

std::string exported(const std::filesystem::path& store, formats::ExportOptions options) {
  std::ostringstream out;
  options.stream = &out;
  formats::export_store(store, options);
  return out.str();
}

WordId Recorder::intern(std::string_view text, bool is_class) {
  labels_.push_back(label_of({std::string(text), is_class}));
  return WordId(labels_.size() - 1);
}

void Recorder::word(WordId word, double count) { content.words[{labels_[index_of(word)]}] = count; }

void Recorder::pair(PairKey key, double count, std::optional<double> mi) {
  const Labels labels = {labels_[index_of(key.left)], labels_[index_of(key.right)]};
  if (!std::isnan(count)) content.pairs[labels] = count;
  if (mi && !std::isnan(*mi)) content.mi[labels] = *mi;
}

void Recorder::section(WordId word, Disjunct disjunct, double count) {
  content.sections[section_labels(word, disjunct, labels_)] = count;
}

void Recorder::membership(const Membership& m) {
  content.memberships[{labels_[index_of(m.word)], labels_[index_of(m.word_class)]}] = m.weight;
}

void Recorder::skip(std::string_view reason, std::uint64_t count) {
  if (count != 0) skipped[std::string(reason)] += count;
}

TextWindow input_of(std::string name, std::string text, std::size_t piece) {
  return {std::move(name), [text = std::move(text), piece, at = std::size_t{0}]() mutable {
            const std::string_view next = std::string_view(text).substr(at, piece);
            at += next.size();
            return next;
          }};
}

}  // namespace sheaf::test
