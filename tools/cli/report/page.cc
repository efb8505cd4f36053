#include "cli/report/page.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "cli/report/figures.h"
#include "sheaf/version.h"

namespace sheaf::cli {
namespace {

constexpr std::size_t kPagePairs = 24;
constexpr std::size_t kMapWords = 250;
constexpr std::size_t kSections = 9;
constexpr std::size_t kClassesShown = 12;
constexpr std::size_t kMembersShown = 18;

std::string tag(std::string_view name, std::string_view content, std::string_view style = "") {
  const std::string attribute = style.empty() ? "" : fmt::format(R"( class="{}")", style);
  return fmt::format("<{0}{1}>{2}</{0}>\n", name, attribute, content);
}

// Isolated, so that a word written from right to left does not reorder its neighbours.
std::string word(std::string_view label) { return "<bdi>" + html(label) + "</bdi>"; }

std::string part(std::string_view title, std::string_view caption, std::string_view content) {
  return tag("section", tag("h2", title) + tag("p", caption) + std::string(content));
}

std::string absent(std::string_view title, std::string_view way_out) {
  return tag("section", tag("h2", title) + tag("p", way_out, "absent"));
}

std::string folded(std::string_view summary, std::string_view content) {
  return tag("details", tag("summary", summary) + std::string(content));
}

std::string heading(const std::string& name, const Info& info) {
  std::string facts = fmt::format("Checkpoint {}", info.generation);
  if (const std::string flags = flags_of(info.rules); !flags.empty()) {
    facts += fmt::format(", counted with <code>{}</code>", flags);
  }
  if (info.substitutions > 0) facts += ", after " + plural(info.substitutions, "substitution");
  std::string sizes;
  for (const auto& [label, size] : {std::pair<const char*, double>("Words", info.words),
                                    {"Pairs", info.pairs},
                                    {"Observations", info.observations},
                                    {"Sections", info.sections},
                                    {"Disjuncts", info.disjuncts},
                                    {"Classes", info.classes}}) {
    sizes += tag("div", tag("dt", label) + tag("dd", grouped(size)), "card");
  }
  return tag("header", tag("p", "SHEAFDB REPORT", "brand") + tag("h1", word(name)) +
                           tag("p", facts + '.') + tag("dl", sizes, "sizes"));
}

std::string frequencies(const View& view) {
  constexpr std::string_view kTitle = "Word frequencies";
  std::vector<Word> words = view.words();
  std::erase_if(words, [](const Word& entry) { return entry.count <= 0; });
  if (words.empty())
    return absent(kTitle, "No word has a count. <code>sheaf count</code> adds them.");
  std::ranges::stable_sort(words, std::greater{}, &Word::count);
  return part(kTitle, "The commonest first, beside Zipf’s law (dashed).",
              tag("div", rank_frequency_svg(words), "card"));
}

std::string mi_histogram(const Engine& engine) {
  constexpr std::string_view kTitle = "Mutual information";
  constexpr double kReach = 256;  // Beyond any MI that counts can give.
  constexpr double kWidth = 0.5;
  const Histogram histogram =
      engine.mi_histogram({-kReach, kReach, std::uint32_t(2 * kReach / kWidth)});
  const auto& bins = histogram.bins;
  const auto first = std::ranges::find_if(bins, std::identity{});
  if (first == bins.end())
    return absent(kTitle, "No pair has an MI. <code>sheaf mi</code> computes it.");
  const auto last = std::find_if(bins.rbegin(), bins.rend(), std::identity{}).base();

  std::string caption = "Above 0, two words meet more often than by chance.";
  if (const auto rest = histogram.without_mi + histogram.below + histogram.above; rest > 0) {
    caption += fmt::format(" Not shown: {} without an MI in range.", plural(rest, "pair"));
  }
  if (engine.info().mi_stale) caption += " MI is stale until <code>sheaf mi</code>.";
  const double low = -kReach + kWidth * double(first - bins.begin());
  return part(kTitle, caption, tag("div", histogram_svg({first, last}, low, kWidth), "card"));
}

std::string words_of(std::span<const WordId> ids, const Labels& labels) {
  std::string text;
  for (const WordId id : ids) text += word(labels[id]) + ' ';
  return text;
}

std::string portraits(std::span<const WordPortrait> words, const Labels& labels) {
  std::string cards;
  for (const auto& [id, collocates, similar] : words) {
    std::string lists = tag("dt", "goes with") + tag("dd", words_of(collocates, labels));
    if (!similar.empty()) lists += tag("dt", "is like") + tag("dd", words_of(similar, labels));
    const std::string title = word(labels[id]) + tag("span", grouped(labels.count(id)) + "×");
    cards += tag("div", tag("h3", title) + tag("dl", lists), "card portrait");
  }
  if (cards.empty()) return "";
  return part("Some common words",
              "Their typical neighbours, and the words that keep the same company.",
              tag("div", cards, "thirds"));
}

// By the class's place in the list. Steps of the golden angle keep the first ones far apart.
double hue_of(std::size_t place) { return std::fmod(25 + 137.5 * double(place), 360); }

// The vectors of the commonest words. Empty if there are too few for a map.
DenseVectors vectors_to_map(const Engine& engine, const Labels& labels) {
  std::vector<WordId> words = commonest_words(labels, 5000);
  std::erase_if(words, [&](WordId id) { return labels.count(id) < 5; });
  if (words.size() < 8 || engine.info().pairs == 0) return {};
  const auto dimensions = std::uint32_t(std::min<std::size_t>(words.size() / 2, 100));
  words.resize(std::min(words.size(), kMapWords));

  const DenseVectors all = engine.word_vectors({dimensions, labels.count(words.back())});
  DenseVectors chosen{.dimensions = dimensions};
  for (std::size_t i = 0; i < all.words.size(); ++i) {
    if (std::ranges::count(words, all.words[i]) == 0) continue;
    chosen.words.push_back(all.words[i]);
    chosen.values.insert(chosen.values.end(), all.row(i).begin(), all.row(i).end());
  }
  return chosen;
}

constexpr std::string_view kMapTitle = "Map of the commonest words";

std::string word_map(const Engine& engine, std::span<const WordClass> classes,
                     const Labels& labels) try {
  const DenseVectors vectors = vectors_to_map(engine, labels);
  if (vectors.words.empty()) return absent(kMapTitle, "A map needs more text.");
  std::map<WordId, std::size_t> place_of_class;
  for (std::size_t place = 0; place < classes.size(); ++place) {
    for (const WordId member : classes[place].members) place_of_class.emplace(member, place);
  }
  std::vector<MapWord> words;
  for (const WordId id : vectors.words) {
    const auto found = place_of_class.find(id);
    words.push_back(
        found == place_of_class.end()
            ? MapWord{labels[id]}
            : MapWord{labels[id], labels[classes[found->second].id], hue_of(found->second)});
  }
  return part(kMapTitle,
              fmt::format("Words with similar vectors stand close together{}.",
                          classes.empty() ? "" : ", and each class has a colour"),
              tag("div", map_svg(words, vectors), "card wide"));
} catch (const Error& error) {
  if (error.code() != ErrorCode::out_of_memory) throw;
  return absent(kMapTitle, "The words’ vectors do not fit the device.");
}

std::string pair_table(std::span<const ScoredPair> pairs, double best, const Labels& labels) {
  std::string rows = "<tr><th>left</th><th>right</th><th>count</th><th>logDice</th></tr>\n";
  for (const ScoredPair& pair : pairs) {
    rows += fmt::format(
        R"(<tr><td>{}</td><td>{}</td><td>{}</td><td style="--share:{:.0f}%">{}</td></tr>)",
        word(labels[pair.left]), word(labels[pair.right]), grouped(pair.count),
        pair.score > 0 ? 100 * pair.score / best : 0, rounded(pair.score));
  }
  return pairs.empty() ? "" : tag("div", tag("table", rows), "card");
}

// With a least count of about 500 for a shelf of novels, which few names reach.
std::string strongest(const View& view, const Info& info, const Labels& labels) {
  constexpr std::string_view kTitle = "Strongest pairs";
  if (info.pairs == 0)
    return absent(kTitle, "There are no pairs. <code>sheaf count</code> adds them.");
  const bool adjacent = info.adjacent_pairs > 0;
  const double least = std::ceil(std::sqrt(info.observations) / 16);
  std::vector<ScoredPair> best =
      view.collocations({.top = kPagePairs, .min_count = least, .adjacent = adjacent});
  const std::string condition =
      best.empty() ? "" : fmt::format(" {} or more", plural(least, "time"));
  if (best.empty()) best = view.collocations({.top = kPagePairs, .adjacent = adjacent});
  if (best.empty()) return "";
  const std::span pairs = best;
  const std::size_t half = (pairs.size() + 1) / 2;
  return part(kTitle,
              fmt::format("Among the words that stand {} each other{}.",
                          adjacent ? "next to" : "near", condition),
              tag("div",
                  pair_table(pairs.first(half), pairs[0].score, labels) +
                      pair_table(pairs.subspan(half), pairs[0].score, labels),
                  "halves"));
}

std::string parsed(std::span<const SampleParse> parses) {
  constexpr std::string_view kTitle = "Sample parses";
  if (parses.empty()) {
    return absent(kTitle,
                  "Parses need MI, and sentences, which a store does not keep. Name some text: "
                  "<code>sheaf report STORE FILE -o PAGE</code>.");
  }
  std::string cards;
  for (const SampleParse& parse : parses) cards += tag("div", arcs_svg(parse), "card drawn");
  return part(kTitle,
              parses[0].heads.empty()
                  ? "Each arc is a link that the parser chose by this store’s MI."
                  : "Each arrow points from a head to a word that depends on it.",
              tag("div", cards, "halves"));
}

std::string sections(const View& view, const Labels& labels) {
  std::string cards;
  for (const auto& [head, connectors, count] : common_sections(view, labels, kSections)) {
    const std::uint32_t at = std::ranges::count(connectors, Side::left, &Connector::side);
    SampleParse phrase;
    for (const Connector& connector : connectors) phrase.tokens.push_back(labels[connector.word]);
    phrase.tokens.insert(phrase.tokens.begin() + at, labels[head]);
    for (std::uint32_t i = 0; i < phrase.tokens.size(); ++i) {
      if (i != at) phrase.links.push_back({std::min(i, at), std::max(i, at)});
    }
    cards += tag("div", arcs_svg(phrase, at) + tag("span", grouped(count) + "×"), "card drawn");
  }
  if (cards.empty()) return "";
  return part("Common sections", "A word with the words that it links to, and how often it did.",
              tag("div", cards, "thirds"));
}

std::string class_card(const WordClass& word_class, double hue, const Labels& labels) {
  const std::span<const WordId> members = word_class.members;
  const std::size_t shown = std::min(members.size(), kMembersShown);
  const std::string rest =
      shown == members.size() ? ""
                              : folded(grouped(members.size() - shown) + " more",
                                       tag("p", words_of(members.subspan(shown), labels), "words"));
  const std::string title =
      fmt::format(R"(<h3 class="hued" style="--hue:{:.0f}">{}{}</h3>)", hue,
                  word(labels[word_class.id]), tag("span", plural(members.size(), "word")));
  return tag("div", title + tag("p", words_of(members.first(shown), labels), "words") + rest,
             "card");
}

std::string class_cards(std::span<const WordClass> all, const Labels& labels) {
  if (all.empty()) return absent("Classes", "There are none. <code>sheaf learn</code> makes them.");
  std::string shown, rest;
  for (std::size_t i = 0; i < all.size(); ++i) {
    (i < kClassesShown ? shown : rest) += class_card(all[i], hue_of(i), labels);
  }
  if (!rest.empty()) {
    rest = folded(plural(all.size() - kClassesShown, "more class"), tag("div", rest, "thirds"));
  }
  return part(
      "Classes",
      "Words that play the same part: the clearest class first, and in each the commonest word.",
      tag("div", shown, "thirds") + rest);
}

}  // namespace

std::string report_page(const Engine& engine, const Info& info, const std::string& name,
                        const Labels& labels, const Showcase& showcase,
                        std::span<const SampleParse> parses) {
  const std::string charts = tag("div", frequencies(engine) + mi_histogram(engine), "halves");
  const std::string main = portraits(showcase.words, labels) +
                           word_map(engine, showcase.classes, labels) +
                           class_cards(showcase.classes, labels) + parsed(parses) +
                           strongest(engine, info, labels) + sections(engine, labels) + charts;
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{} · SheafDB</title>
<style>{}</style>
</head>
<body>
{}{}<footer>Written by sheaf {}.</footer>
</body>
</html>
)",
                     html(name), kStyleSheet, heading(name, info), tag("main", main), version());
}

}  // namespace sheaf::cli
