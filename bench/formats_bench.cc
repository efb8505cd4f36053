// Export and import of the corpus's pairs. OpenCog's formats are ten times the size of a table, so
// they take only the frequent pairs.

#include <cstdio>
#include <fstream>
#include <unordered_map>

#include "bench/harness.h"
#include "sheaf/formats.h"

namespace sheaf::bench {
namespace {

namespace fs = std::filesystem;

constexpr int kRuns = 3;

// The same for equal sets of pairs, whatever their ids and order.
class Digest {
 public:
  void add(std::string_view left, std::string_view right, double count, double mi) {
    const std::hash<std::string_view> text;
    const std::hash<double> number;
    sum_ += (3 * text(left) + text(right)) * (2 * number(count) + 1) + number(mi);
  }
  bool operator==(const Digest&) const = default;

 private:
  std::uint64_t sum_ = 0;
};

Digest digest_of(const View& view) {
  const std::vector<Word> words = view.words();
  Digest digest;
  view.scan_pairs([&](std::span<const Pair> pairs) {
    for (const auto& [left, right, count, mi] : pairs) {
      digest.add(words[index_of(left)].text, words[index_of(right)].text, count, mi);
    }
  });
  return digest;
}

// A store of the pairs seen at least this often.
fs::path store_of(double min_count) {
  fs::path path = scratch("formats.sheaf");
  fs::remove_all(path);
  Engine engine = counted_engine(path);
  engine.trim_pairs({.min_count = min_count});
  engine.compute_mi();
  engine.close();
  return path;
}

// What a user would write: no quoting, no checks and no sync.
void write_plainly(const fs::path& store, const fs::path& file) {
  const Reader reader = Reader::open(store);
  const std::vector<Word> words = reader.words();
  std::FILE* const out = std::fopen(file.c_str(), "w");
  require(out != nullptr, "the peer's file opens");
  reader.scan_pairs([&](std::span<const Pair> pairs) {
    for (const auto& [left, right, count, mi] : pairs) {
      std::fprintf(out, "%s\t%s\t%.17g\t%.17g\n", words[index_of(left)].text.c_str(),
                   words[index_of(right)].text.c_str(), count, mi);
    }
  });
  std::fclose(out);
}

struct PlainTable {
  std::vector<std::string> words;
  std::vector<Pair> pairs;
};

PlainTable read_plainly(const fs::path& file) {
  PlainTable table;
  std::unordered_map<std::string, WordId> ids;
  const auto id_of = [&](const std::string& word) {
    const auto [entry, is_new] = ids.try_emplace(word, WordId(table.words.size()));
    if (is_new) table.words.push_back(word);
    return entry->second;
  };
  std::ifstream in(file);
  std::string left, right;
  for (double count = 0, mi = 0; in >> left >> right >> count >> mi;) {
    table.pairs.push_back({id_of(left), id_of(right), count, mi});
  }
  return table;
}

// Times both directions, and fills in the rows.
void round_trip(const fs::path& store, const std::string& name, Row& out, Row& in) {
  const fs::path file = scratch(name);
  formats::Report written;
  out.seconds = median_seconds(
      kRuns, [&] { written = formats::export_store(store, {.output = file}); },
      [&] { fs::remove_all(file); });

  std::optional<Engine> engine;
  const auto read = [&] {
    formats::import_files(*engine, {file});
    finish(*engine);
  };
  in.seconds =
      median_seconds(kRuns, read, [&] { engine.emplace(Engine::in_memory(open_options())); });
  require(digest_of(*engine) == digest_of(Reader::open(store)), name + " reads back");
  fs::remove_all(file);
  for (Row* row : {&out, &in}) {
    row->items = double(written.pairs);
    row->unit = "pairs";
    report(*row);
  }
}

BENCHMARK(tsv) {
  const fs::path store = store_of(1);
  const Digest expected = digest_of(Reader::open(store));
  const fs::path file = scratch("plain.tsv");
  Row out{.work = "Export TSV, synced", .peer = "fprintf"};
  Row in{.work = "Import TSV", .peer = "iostream into a vector"};
  PlainTable table;
  out.peer_seconds = seconds_of([&] { write_plainly(store, file); });
  in.peer_seconds = seconds_of([&] { table = read_plainly(file); });
  fs::remove(file);
  Digest digest;
  for (const auto& [left, right, count, mi] : table.pairs) {
    digest.add(table.words[index_of(left)], table.words[index_of(right)], count, mi);
  }
  require(digest == expected, "the peer's table reads back");
  round_trip(store, "pairs.tsv", out, in);
}

BENCHMARK(atomese) {
  Row out{.work = "Export Atomese, pairs seen 4 times, synced"};
  Row in{.work = "Import Atomese, pairs seen 4 times"};
  round_trip(store_of(4), "pairs.scm", out, in);
}

BENCHMARK(opencog_database) {
  Row out{.work = "Export an OpenCog database, pairs seen 12 times"};
  Row in{.work = "Import an OpenCog database, pairs seen 12 times"};
  round_trip(store_of(12), "pairs.rdb", out, in);
}

}  // namespace
}  // namespace sheaf::bench
