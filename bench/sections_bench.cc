// Counting sections, and substitution.

#include "bench/peers/plain.h"
#include "bench/workload.h"
#include "engine/state/core.h"

namespace sheaf::bench {
namespace {

// The disjuncts' ids are part of it.
Answer answer_of_grammar(const PlainGrammar& grammar) {
  return {digest_of(grammar.sections) + digest_of(grammar.disjuncts.starts) +
          digest_of(grammar.disjuncts.cells)};
}

PlainGrammar read_grammar(const Engine& engine) {
  PlainGrammar grammar;
  engine.scan_sections([&](std::span<const Section> rows) {
    for (const Section& row : rows) {
      grammar.sections.emplace_back(make_key(row.word, row.disjunct), row.count);
    }
  });
  grammar.disjuncts = engine.core().workspace().pools.disjuncts.read(0, engine.info().disjuncts);
  return grammar;
}

Answer grammar_in(const Engine& engine) { return answer_of_grammar(read_grammar(engine)); }

Answer time_sections(Trial& trial, const std::function<void(Engine&, Sentences, Links)>& count) {
  Engine& engine = counted();
  const Links links = planar_parses().view();
  const Answer answer = time_change(
      trial, engine, [&] { count(engine, corpus().sentences(), links); }, grammar_in);
  trial.rate(corpus().lengths.size(), "sentences");
  return answer;
}

Answer sections_at_once(Trial& trial) {
  return time_sections(trial, [](Engine& engine, Sentences sentences, Links links) {
    engine.count_linked_sections(sentences, links);
  });
}

Answer sections_by_sentence(Trial& trial) {
  return time_sections(trial, [](Engine& engine, Sentences sentences, Links links) {
    const WordId* tokens = sentences.tokens.data();
    const Link* link = links.links.data();
    const std::uint32_t* count = links.counts.data();
    for (const std::uint32_t& length : sentences.lengths) {
      engine.count_linked_sections({{tokens, length}, {&length, 1}}, {{link, *count}, {count, 1}});
      tokens += length;
      link += *count++;
    }
  });
}

Answer sections_of_parses(Trial& trial) {
  return time_sections(trial, [](Engine& engine, Sentences sentences, Links /*links*/) {
    engine.count_sections(sentences, {ParseMethod::planar});
  });
}

Answer sections_plainly(Trial& trial) {
  const Links links = planar_parses().view();
  PlainGrammar grammar;
  trial.time([&] { grammar = plain_sections(corpus().sentences(), links); });
  trial.rate(corpus().lengths.size(), "sentences");
  return answer_of_grammar(grammar);
}

// What replaces each id: the words that were seen 20 times are dealt into 45 classes, whose ids
// follow the words'.
constexpr std::uint32_t kDealtClasses = 45;
std::vector<WordId> dealt_classes() {
  const auto words = static_cast<std::uint32_t>(corpus().words.size());
  std::vector<std::uint32_t> counts(words + kDealtClasses);
  for (const WordId token : corpus().tokens) ++counts[index_of(token)];
  std::vector<WordId> map(counts.size());
  for (std::uint32_t id = 0; id < map.size(); ++id) {
    map[id] = WordId{counts[id] < 20 ? id : words + id % kDealtClasses};
  }
  return map;
}

Answer time_substitution(Trial& trial, Engine& engine,
                         const std::function<Answer(const Engine&)>& answer) {
  std::vector<std::string> names;
  while (names.size() < kDealtClasses) names.push_back(std::to_string(names.size()));
  std::vector<Membership> memberships;
  const std::vector<WordId> map = dealt_classes();
  for (std::uint32_t id = 0; id < map.size(); ++id) {
    if (map[id] != WordId{id}) memberships.push_back({WordId{id}, map[id]});
  }
  const auto substitute = [&] {
    engine.intern_classes(names);
    engine.set_memberships(memberships);
    engine.substitute();
  };
  return time_change(trial, engine, substitute, answer);
}

Answer substitute_pairs(Trial& trial) {
  const Answer answer = time_substitution(trial, counted(), pairs_in);
  trial.rate(counted().info().pairs, "pairs");
  return answer;
}

Answer substitute_pairs_plainly(Trial& trial) {
  const std::vector<WordId> map = dealt_classes();
  const std::vector<Pair>& before = counted_pairs();
  std::vector<Pair> after;
  trial.time([&] { after = plain_substitute(before, map); });
  trial.rate(before.size(), "pairs");
  return answer_of_pairs(after);
}

Answer substitute_sections(Trial& trial) {
  const Answer answer = time_substitution(trial, with_sections(), grammar_in);
  trial.rate(with_sections().info().sections, "sections");
  return answer;
}

Answer substitute_sections_plainly(Trial& trial) {
  const std::vector<WordId> map = dealt_classes();
  const PlainGrammar before = read_grammar(with_sections());
  PlainGrammar after;
  trial.time([&] { after = plain_substitute(before, map); });
  trial.rate(before.sections.size(), "sections");
  return answer_of_grammar(after);
}

}  // namespace

Rows section_rows() {
  const char* const tables = "Hash tables and a sort, one core";
  return {{"sections/links", "Sections from links on the host", sections_at_once, tables,
           sections_plainly},
          {"sections/sentences", "Sections from links, one sentence a call", sections_by_sentence,
           tables, sections_plainly},
          {"sections/parsed", "`planar` parse and sections", sections_of_parses},
          {"substitute/pairs", "Substitute pairs, with MI", substitute_pairs, tables,
           substitute_pairs_plainly},
          {"substitute/sections", "Substitute sections and connectors", substitute_sections, tables,
           substitute_sections_plainly}};
}

}  // namespace sheaf::bench
