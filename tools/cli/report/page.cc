#include "cli/report/page.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/highlights.h"
#include "cli/report/figures.h"
#include "sheaf/version.h"

namespace sheaf::cli {
namespace {

constexpr std::size_t kPagePairs = 24;
constexpr std::size_t kSections = 9;
constexpr std::size_t kClassesShown = 60;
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

std::string pair_table(std::span<const Pair> pairs, double best, const Labels& labels) {
  std::string rows = "<tr><th>left</th><th>right</th><th>count</th><th>MI</th></tr>\n";
  for (const Pair& pair : pairs) {
    rows += fmt::format(
        R"(<tr><td>{}</td><td>{}</td><td>{}</td><td style="--share:{:.0f}%">{}</td></tr>)",
        word(labels[pair.left]), word(labels[pair.right]), grouped(pair.count),
        pair.mi > 0 ? 100 * pair.mi / best : 0, rounded(pair.mi));
  }
  return pairs.empty() ? "" : tag("div", tag("table", rows), "card");
}

std::string strongest(const View& view, const Labels& labels) {
  constexpr std::string_view kTitle = "Strongest pairs";
  const StrongPairs strong = strong_pairs(view, kPagePairs);
  const std::span pairs = strong.pairs;
  if (pairs.empty())
    return absent(kTitle, "There are no pairs. <code>sheaf count</code> adds them.");
  const std::size_t half = (pairs.size() + 1) / 2;
  return part(kTitle, fmt::format("The highest MI among the pairs{}.", condition_of(strong)),
              tag("div",
                  pair_table(pairs.first(half), pairs[0].mi, labels) +
                      pair_table(pairs.subspan(half), pairs[0].mi, labels),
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
  return part(kTitle, "Each arc is a link that the parser chose by this store’s MI.",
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

std::string class_card(const WordClass& word_class, const Labels& labels) {
  const auto& members = word_class.members;
  std::string shown, rest;
  for (std::size_t i = 0; i < members.size(); ++i) {
    (i < kMembersShown ? shown : rest) += word(labels[members[i]]) + ' ';
  }
  if (!rest.empty()) {
    rest = folded(grouped(members.size() - kMembersShown) + " more", tag("p", rest, "words"));
  }
  const std::string title =
      word(labels[word_class.id]) + tag("span", plural(members.size(), "word"));
  return tag("div", tag("h3", title) + tag("p", shown, "words") + rest, "card");
}

std::string classes(const View& view, const Labels& labels) {
  const std::vector<WordClass> all = classes_of(view, labels);
  if (all.empty()) return absent("Classes", "There are none. <code>sheaf learn</code> makes them.");
  std::string shown, rest;
  for (std::size_t i = 0; i < all.size(); ++i) {
    (i < kClassesShown ? shown : rest) += class_card(all[i], labels);
  }
  if (!rest.empty()) {
    rest = folded(plural(all.size() - kClassesShown, "smaller class"), tag("div", rest, "thirds"));
  }
  return part("Classes",
              "Words that link alike: the largest class first, and in each the commonest word.",
              tag("div", shown, "thirds") + rest);
}

}  // namespace

std::string report_page(const Engine& engine, const Info& info, const std::string& name,
                        std::span<const SampleParse> parses) {
  const Labels labels(engine);
  const std::string charts = tag("div", frequencies(engine) + mi_histogram(engine), "halves");
  const std::string main = charts + strongest(engine, labels) + parsed(parses) +
                           sections(engine, labels) + classes(engine, labels);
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
