// Counting sections, and substitution.

#include "bench/plain_sections.h"
#include "engine/core.h"

namespace sheaf::bench {
namespace {

constexpr const char* kPeer = "hash tables and a sort, one core";

struct Answer {
  Parses parses;
  double parse_seconds = 0;
  PlainGrammar grammar;
  double seconds = 0;
};

const Answer& plain_answer() {
  static const Answer answer = [] {
    Answer found;
    const Engine engine = counted_engine();
    found.parse_seconds = median_seconds(
        on_gpu() ? 3 : 1, [&] { found.parses = engine.parse(corpus().sentences()); });
    found.seconds = seconds_of(
        [&] { found.grammar = plain_sections(corpus().sentences(), found.parses.view()); });
    return found;
  }();
  return answer;
}

void require_grammar(const Engine& engine, const PlainGrammar& expected) {
  std::vector<std::pair<Key, double>> sections;
  engine.scan_sections([&](std::span<const Section> rows) {
    for (const Section& row : rows)
      sections.emplace_back(make_key(row.word, row.disjunct), row.count);
  });
  require(sections == expected.sections, "the sections are the peer's");
  const PackedDisjuncts disjuncts =
      engine.core().pools().disjuncts.read(0, engine.info().disjuncts);
  require(
      disjuncts.starts == expected.disjuncts.starts && disjuncts.cells == expected.disjuncts.cells,
      "the disjuncts are the peer's, ids included");
}

// Times `work` from the same state each time.
double time_from_here(Engine& engine, const std::string& title, const std::function<void()>& work) {
  const Pools pools = engine.core().pools();
  const Facts facts = engine.core().facts();
  const double seconds = median_seconds(
      on_gpu() ? 7 : 3,
      [&] {
        work();
        finish(engine);
      },
      [&] {
        engine.core().pools() = pools;
        engine.core().facts() = facts;
      });
  print_profile(engine, title);
  return seconds;
}

// What every way of counting the corpus's sections must write.
Traffic section_traffic(double bus_bytes) {
  const PlainGrammar& grammar = plain_answer().grammar;
  return {.device_bytes = 16.0 * grammar.sections.size() +
                          4.0 * (grammar.disjuncts.size() + grammar.disjuncts.cells.size()),
          .bus_bytes = bus_bytes + 4.0 * corpus().tokens.size()};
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
  const Answer& answer = plain_answer();
  Engine engine = engine_with_words();
  const double seconds = time_from_here(engine, "sections from links", [&] {
    engine.count_linked_sections(corpus().sentences(), answer.parses.view());
  });
  require_grammar(engine, answer.grammar);
  report({"Sections from host links", seconds, double(corpus().tokens.size()), "tokens", kPeer,
          answer.seconds, 0, section_traffic(8.0 * answer.parses.links.size())});
}

BENCHMARK(one_sentence) {
  const Answer& answer = plain_answer();
  Engine engine = engine_with_words();
  const double seconds = time_from_here(engine, "sections, one sentence a call", [&] {
    const WordId* tokens = corpus().tokens.data();
    const Link* links = answer.parses.links.data();
    const std::uint32_t* count = answer.parses.counts.data();
    for (const std::uint32_t& length : corpus().lengths) {
      engine.count_linked_sections({{tokens, length}, {&length, 1}}, {{links, *count}, {count, 1}});
      tokens += length;
      links += *count++;
    }
  });
  require_grammar(engine, answer.grammar);
  report({"Sections from links, one sentence a call", seconds, double(corpus().lengths.size()),
          "calls", kPeer, answer.seconds, 0, section_traffic(8.0 * answer.parses.links.size())});
}

BENCHMARK(parsed) {
  const Answer& answer = plain_answer();
  Engine engine = counted_engine();
  const double seconds = time_from_here(engine, "parsing and sections",
                                        [&] { engine.count_sections(corpus().sentences()); });
  require_grammar(engine, answer.grammar);
  report({"`planar` parse and sections", seconds, double(corpus().lengths.size()), "sentences",
          "our parse, then sections on one core", answer.parse_seconds + answer.seconds, 0,
          section_traffic(0)});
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
  const Answer& answer = plain_answer();
  Engine engine = engine_with_words();
  engine.count_linked_sections(corpus().sentences(), answer.parses.view());
  const std::vector<WordId> map = assign_classes(engine);
  const double seconds =
      time_from_here(engine, "substituting sections", [&] { engine.substitute(); });
  PlainGrammar expected;
  const double theirs = seconds_of([&] { expected = plain_substitute(answer.grammar, map); });
  require_grammar(engine, expected);
  report({"Substitute sections and connectors",
          seconds,
          double(answer.grammar.sections.size()),
          "sections",
          kPeer,
          theirs,
          0,
          {.device_bytes = section_traffic(0).device_bytes + 16.0 * expected.sections.size()}});
}

}  // namespace
}  // namespace sheaf::bench
