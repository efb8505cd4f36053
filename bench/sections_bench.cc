// Counting sections, and substitution.

#include <numeric>

#include "bench/plain_sections.h"
#include "engine/state/core.h"

namespace sheaf::bench {
namespace {

constexpr const char* kPeer = "hash tables and a sort, one core";

// The corpus's parses, and what the peer makes of the first eighth of them.
struct Workload {
  Parses parses;
  Sentences part;
  Links part_links;
  PlainGrammar part_grammar;
  double part_seconds = 0;
};

const Workload& workload() {
  static Workload work;
  if (!work.parses.counts.empty()) return work;
  work.parses = counted_engine().parse(corpus().sentences());
  const auto lengths = std::span(corpus().lengths).first(corpus().lengths.size() / 8);
  const auto counts = std::span(work.parses.counts).first(lengths.size());
  const auto sum = [](auto sizes) {
    return std::reduce(sizes.begin(), sizes.end(), std::size_t{0});
  };
  work.part = {std::span(corpus().tokens).first(sum(lengths)), lengths};
  work.part_links = {std::span(work.parses.links).first(sum(counts)), counts};
  work.part_seconds =
      seconds_of([&] { work.part_grammar = plain_sections(work.part, work.part_links); });
  return work;
}

void require_grammar(const Engine& engine, const PlainGrammar& expected) {
  std::vector<std::pair<Key, double>> sections;
  engine.scan_sections([&](std::span<const Section> rows) {
    for (const Section& row : rows)
      sections.emplace_back(make_key(row.word, row.disjunct), row.count);
  });
  require(sections == expected.sections, "the sections are the peer's");
  const PackedDisjuncts disjuncts =
      engine.core().workspace().pools.disjuncts.read(0, engine.info().disjuncts);
  require(
      disjuncts.starts == expected.disjuncts.starts && disjuncts.cells == expected.disjuncts.cells,
      "the disjuncts are the peer's, ids included");
}

// Times `work` from the same state each time.
double time_from_here(Engine& engine, const std::string& title, const std::function<void()>& work) {
  const Pools pools = engine.core().workspace().pools;
  const Metadata metadata = engine.core().metadata();
  const double seconds = median_seconds(
      on_gpu() ? 5 : 3,
      [&] {
        work();
        finish(engine);
      },
      [&] {
        engine.core().workspace().pools = pools;
        engine.core().metadata() = metadata;
      });
  print_profile(engine, title);
  return seconds;
}

double grammar_bytes(const Engine& engine) {
  double bytes = 16.0 * engine.info().sections;
  for (const auto& chunk : engine.core().workspace().pools.disjuncts.chunks()) {
    bytes += 4.0 * (chunk.starts.size() + chunk.cells.size());
  }
  return bytes;
}

// Checks `count` on the peer's part, and times it on the whole corpus.
void bench_counting(const std::string& title, Engine engine, bool uploads_links,
                    const std::function<void(Engine&, Sentences, Links)>& count) {
  const Workload& work = workload();
  count(engine, work.part, work.part_links);
  require_grammar(engine, work.part_grammar);
  engine.clear_sections();

  const double seconds = time_from_here(
      engine, title, [&] { count(engine, corpus().sentences(), work.parses.view()); });
  // A sentence's last piece may be a single token too.
  const double alone = std::ranges::count_if(
      corpus().lengths, [](std::uint32_t length) { return length % 256 == 1; });
  require(engine.info().section_total == corpus().tokens.size() - alone,
          "each linked token has added 1");
  report({title,
          seconds,
          double(corpus().lengths.size()),
          "sentences",
          std::string(kPeer) + (uploads_links ? "" : ", without parsing"),
          work.part_seconds,
          double(work.part.lengths.size()),
          {.device_bytes = grammar_bytes(engine),
           .bus_bytes = 4.0 * corpus().tokens.size() +
                        (uploads_links ? 8.0 * work.parses.links.size() : 0)}});
}

// Deals the words that were seen 20 times into 45 classes. Returns what replaces each id.
std::vector<WordId> assign_classes(Engine& engine) {
  std::vector<std::string> names;
  while (names.size() < 45) names.push_back(std::to_string(names.size()));
  const auto classes = engine.intern_classes(names);
  std::vector<std::uint32_t> counts(corpus().words.size());
  for (const WordId token : corpus().tokens) ++counts[index_of(token)];

  std::vector<WordId> map = engine.substitution_map();
  std::vector<Membership> memberships;
  for (std::uint32_t id = 0; id < counts.size(); ++id) {
    if (counts[id] < 20) continue;
    map[id] = classes[id % classes.size()];
    memberships.push_back({WordId{id}, map[id]});
  }
  engine.set_memberships(memberships);
  return map;
}

BENCHMARK(linked) {
  bench_counting("Sections from host links", engine_with_words(), true,
                 [](Engine& engine, Sentences sentences, Links links) {
                   engine.count_linked_sections(sentences, links);
                 });
}

void count_one_by_one(Engine& engine, Sentences sentences, Links links) {
  const WordId* tokens = sentences.tokens.data();
  const Link* link = links.links.data();
  const std::uint32_t* count = links.counts.data();
  for (const std::uint32_t& length : sentences.lengths) {
    engine.count_linked_sections({{tokens, length}, {&length, 1}}, {{link, *count}, {count, 1}});
    tokens += length;
    link += *count++;
  }
}

BENCHMARK(one_sentence) {
  bench_counting("Sections from links, one sentence a call", engine_with_words(), true,
                 count_one_by_one);
}

BENCHMARK(parsed) {
  bench_counting(
      "`planar` parse and sections", counted_engine(), false,
      [](Engine& engine, Sentences sentences, Links) { engine.count_sections(sentences); });
}

BENCHMARK(substitute_pairs) {
  Engine engine = counted_engine();
  const std::vector<WordId> map = assign_classes(engine);
  const std::vector<Pair> pairs = all_pairs(engine);
  const double seconds = time_from_here(engine, "substituting pairs", [&] { engine.substitute(); });
  std::vector<Pair> expected;
  const double theirs = seconds_of([&] { expected = plain_substitute(pairs, map); });
  require(same_pairs(all_pairs(engine), expected), "the pairs and their MI are the peer's");
  report({"Substitute pairs, with MI",
          seconds,
          double(pairs.size()),
          "pairs",
          kPeer,
          theirs,
          0,
          {.device_bytes = 16.0 * pairs.size() + 24.0 * expected.size()}});
}

BENCHMARK(substitute_sections) {
  const Workload& work = workload();
  Engine engine = engine_with_words();
  const std::vector<WordId> map = assign_classes(engine);
  PlainGrammar expected;
  const double theirs = seconds_of([&] { expected = plain_substitute(work.part_grammar, map); });
  engine.count_linked_sections(work.part, work.part_links);
  engine.substitute();
  require_grammar(engine, expected);

  engine.clear_sections();
  engine.count_linked_sections(corpus().sentences(), work.parses.view(), {.map_words = false});
  const Info before = engine.info();
  const double bytes_before = grammar_bytes(engine);
  const double seconds =
      time_from_here(engine, "substituting sections", [&] { engine.substitute(); });
  require(engine.info().section_total == before.section_total, "the total is conserved");
  report({"Substitute sections and connectors",
          seconds,
          double(before.sections),
          "sections",
          kPeer,
          theirs,
          double(work.part_grammar.sections.size()),
          {.device_bytes = bytes_before + grammar_bytes(engine)}});
}

}  // namespace
}  // namespace sheaf::bench
