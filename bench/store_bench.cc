// Checkpoints and opening, beside RocksDB with one record for each pair.

#include <numeric>

#include "bench/peers/record_store.h"
#include "bench/workload.h"

namespace sheaf::bench {
namespace {

constexpr std::uint32_t kSentenceTokens = 20;

// The nth of some stretches of the corpus.
std::span<const WordId> sample_sentence(std::size_t n) {
  return std::span(corpus().tokens)
      .subspan(n * 1000 % (corpus().tokens.size() - kSentenceTokens), kSentenceTokens);
}

Answer answer_of_ranges(const std::vector<std::vector<Pair>>& ranges) {
  Answer whole;
  for (const std::vector<Pair>& range : ranges) {
    const Answer part = answer_of_pairs(range);
    whole = {whole.exact + part.exact, whole.sum + part.sum};
  }
  return whole;
}

void note_saved(Trial& trial, const std::filesystem::path& folder) {
  const auto pairs = static_cast<double>(counted().info().pairs);
  trial.rate(pairs, "pairs");
  trial.size(folder_bytes(folder) / pairs, "B/pair");
  trial.floor({.disk_bytes = folder_bytes(folder)});
}

Answer save_whole(Trial& trial) {
  std::unique_ptr<Engine> engine;
  trial.time([&] { engine->checkpoint(); },
             [&] {
               engine.reset();
               engine = std::make_unique<Engine>(counted_engine(cleared("store")));
             });
  engine.reset();
  note_saved(trial, scratch("store"));
  return pairs_in(Reader::open(scratch("store")));
}

Answer ingest_records(Trial& trial) {
  const std::vector<Pair>& pairs = counted_pairs();
  std::unique_ptr<RecordStore> records;
  trial.time([&] { records->ingest(pairs); },
             [&] {
               records.reset();
               records = std::make_unique<RecordStore>(cleared("records"));
             });
  note_saved(trial, scratch("records"));
  records.reset();
  return answer_of_ranges(RecordStore(scratch("records")).load(corpus().words.size()));
}

Answer open_and_mirror(Trial& trial) {
  counted_engine(cleared("store")).close();
  Answer answer;
  trial.time_by_its_own_clock([&] {
    const Engine engine = Engine::open(scratch("store"), {.profile = true});
    const double seconds =
        sum_of_steps(engine, "open store").seconds + sum_of_steps(engine, "mirror").seconds;
    answer = pairs_in(engine);
    return seconds;
  });
  trial.rate(counted().info().pairs, "pairs");
  return answer;
}

Answer open_and_load_records(Trial& trial) {
  RecordStore(cleared("records")).ingest(counted_pairs());
  std::vector<std::vector<Pair>> loaded;
  trial.time([&] { loaded = RecordStore(scratch("records")).load(corpus().words.size()); });
  trial.rate(counted_pairs().size(), "pairs");
  return answer_of_ranges(loaded);
}

Answer save_one_sentence(Trial& trial) {
  Engine engine = counted_engine(cleared("store"));
  engine.checkpoint();
  std::size_t next = 0;
  trial.time([&] {
    engine.count({sample_sentence(next++), {&kSentenceTokens, 1}});
    engine.compute_mi(MiPass::dirty);
    engine.checkpoint();
  });
  return pairs_in(Reader::open(scratch("store")));
}

Answer save_one_sentence_of_records(Trial& trial) {
  RecordStore records(cleared("records"));
  records.ingest(counted_pairs());
  PlainSums sums(counted_pairs(), corpus().words.size());
  std::size_t next = 0;
  trial.time([&] { records.count(sample_sentence(next++), sums); });
  return answer_of_ranges(records.load(corpus().words.size()));
}

// What a learner does between checkpoints: it counts a sentence, and then `use`s it. These rows run
// long enough to fill the recent level.
Answer time_steps(Trial& trial, void (*use)(Engine&, Sentences)) {
  Engine engine = counted_engine();
  std::size_t next = 0;
  trial.time([&] {
    const Sentences sentence{sample_sentence(next++), {&kSentenceTokens, 1}};
    engine.count(sentence);
    use(engine, sentence);
  });
  return {};
}

Answer count_and_read_one_sentence(Trial& trial) {
  return time_steps(trial, [](Engine& engine, Sentences sentence) {
    const std::array first{PairKey{sentence.tokens[0], sentence.tokens[1]}};
    require(engine.get_pairs(first)[0].count > 0, "the store has the pair");
  });
}

Answer learn_one_sentence(Trial& trial) {
  return time_steps(trial, [](Engine& engine, Sentences sentence) {
    engine.compute_mi(MiPass::dirty);
    require(engine.parse(sentence).links.size() == kSentenceTokens - 1, "the parse is a tree");
  });
}

Answer save_in_parts(Trial& trial) {
  constexpr std::size_t kParts = 65;
  const std::span lengths(corpus().lengths);
  double bytes_a_pair = 0;
  trial.time([&] {
    Engine engine = engine_with_words(cleared("store"), {.profile = true});
    const WordId* tokens = corpus().tokens.data();
    double changed = 0;
    for (std::size_t part = 0; part < kParts; ++part) {
      const std::size_t first = lengths.size() * part / kParts;
      const auto some = lengths.subspan(first, lengths.size() * (part + 1) / kParts - first);
      const std::size_t size = std::accumulate(some.begin(), some.end(), std::size_t{0});
      engine.count({{tokens, size}, some});
      changed += engine.compute_mi(MiPass::dirty);
      engine.checkpoint();
      tokens += size;
    }
    bytes_a_pair = sum_of_steps(engine, "store").bytes / changed;
  });
  require(pairs_in(Reader::open(scratch("store"))).exact == pairs_in(counted()).exact,
          "the store has every part");
  trial.size(bytes_a_pair, "B written a changed pair");
  return {};
}

}  // namespace

Rows store_rows() {
  return {{"store/save", "Full checkpoint, with MI", save_whole,
           "RocksDB, a record a pair, ingested on all cores", ingest_records, 1},
          {"store/open", "Open and mirror, the device's start aside", open_and_mirror,
           "RocksDB, a record a pair, read on all cores", open_and_load_records, 1},
          {"store/sentence", "Count, dirty MI and checkpoint of one sentence", save_one_sentence,
           "RocksDB, a record a pair", save_one_sentence_of_records, 40},
          {.name = "store/read",
           .work = "Count one sentence and read a pair",
           .ours = count_and_read_one_sentence,
           .runs = 3000},
          {.name = "store/step",
           .work = "Count, dirty MI and parse of one sentence",
           .ours = learn_one_sentence,
           .runs = 3000},
          {.name = "store/parts",
           .work = "Count in 65 parts, with dirty MI and a checkpoint after each",
           .ours = save_in_parts,
           .runs = 1}};
}

}  // namespace sheaf::bench
