// The parsers. Each side starts from MI that is indexed, and ends with all links on the host.

#include "bench/peers/plain.h"
#include "bench/workload.h"

namespace sheaf::bench {
namespace {

Answer time_parsing(Trial& trial, Sentences sentences, const std::function<Parses()>& parse) {
  Parses parses;
  trial.time([&] { parses = parse(); }, [&] { parses = {}; });
  trial.rate(sentences.lengths.size(), "sentences");
  trial.floor({.bus_bytes = 4.0 * sentences.tokens.size() + 8.0 * parses.links.size()});
  return {digest_of(parses.links) + digest_of(parses.counts)};
}

Side parse_by(ParseMethod method) {
  return [method](Trial& trial) {
    const Engine& engine = method == ParseMethod::projective ? with_adjacent_pairs() : counted();
    const Sentences all = corpus().sentences();
    return time_parsing(trial, all, [&] { return engine.parse(all, {method}); });
  };
}

Side parse_plainly_by(ParseMethod method) {
  return [method](Trial& trial) {
    PlainTable mi(counted_pairs().size());
    for (const Pair& pair : counted_pairs()) mi.add(make_key(pair.left, pair.right), pair.mi);
    const Sentences all = corpus().sentences();
    return time_parsing(trial, all, [&] { return plain_parse(all, mi, method); });
  };
}

// A CPU takes every twentieth sentence.
Answer parse_by_pmfg(Trial& trial) {
  Corpus some;
  const std::size_t stride = on_gpu() ? 1 : 20;
  const WordId* tokens = corpus().tokens.data();
  for (std::size_t i = 0; i < corpus().lengths.size(); tokens += corpus().lengths[i++]) {
    const std::uint32_t length = corpus().lengths[i];
    if (i % stride != 0 || length < 3 || length > 64) continue;
    some.tokens.insert(some.tokens.end(), tokens, tokens + length);
    some.lengths.push_back(length);
  }
  const Engine& engine = counted();
  return time_parsing(trial, some.sentences(), [&] {
    Parses parses = engine.parse(some.sentences(), {ParseMethod::pmfg});
    require(parses.links.size() == 3 * some.tokens.size() - 6 * some.lengths.size(),
            "n words have 3n - 6 links");
    return parses;
  });
}

}  // namespace

Rows parse_rows() {
  return {{"parse/projective", "`projective` parse", parse_by(ParseMethod::projective)},
          {"parse/planar", "`planar` parse", parse_by(ParseMethod::planar), "Kruskal's, all cores",
           parse_plainly_by(ParseMethod::planar)},
          {"parse/mst", "`mst` parse", parse_by(ParseMethod::mst), "Prim's, all cores",
           parse_plainly_by(ParseMethod::mst)},
          {"parse/mpg", "`mpg` parse", parse_by(ParseMethod::mpg)},
          {.name = "parse/pmfg",
           .work = "`pmfg` parse, 3 to 64 tokens",
           .ours = parse_by_pmfg,
           .runs = 1}};
}

}  // namespace sheaf::bench
