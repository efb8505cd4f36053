// Reading records, and export and import of the corpus's pairs. OpenCog's formats are ten times the
// size of a table, so they take only the frequent pairs.

#include <fmt/format.h>

#include <fstream>

#include "bench/workload.h"
#include "sheaf/formats.h"

namespace sheaf::bench {
namespace {

// A store of the pairs seen at least this often.
std::filesystem::path store_of(double min_count) {
  std::filesystem::path path = scratch(fmt::format("seen-{}-times", min_count));
  if (exists(path)) return path;
  Engine engine = counted_engine(path);
  engine.trim_pairs({.min_count = min_count});
  engine.close();
  return path;
}

Answer time_import(Trial& trial, const Paths& files) {
  Engine engine = Engine::in_memory();
  formats::Report read;
  const Answer answer = time_change(
      trial, engine, [&] { read = formats::import_files(engine, files); }, pairs_by_text);
  trial.rate(read.pairs, "pairs");
  return answer;
}

Side export_to(const char* file, double min_count) {
  return [=](Trial& trial) {
    const std::filesystem::path store = store_of(min_count);
    formats::Report written;
    trial.time([&] { written = formats::export_store(store, {.output = scratch(file)}); },
               [&] { cleared(file); });
    require(written.pairs == Reader::open(store).info().pairs, "every pair is written");
    trial.rate(written.pairs, "pairs");
    return Answer{};
  };
}

Side import_from(const char* file, double min_count) {
  return [=](Trial& trial) {
    const std::filesystem::path store = store_of(min_count);
    if (!exists(scratch(file))) formats::export_store(store, {.output = scratch(file)});
    const Answer found = time_import(trial, {scratch(file)});
    const Answer expected = pairs_by_text(Reader::open(store));
    require(found.exact == expected.exact, "the pairs read back");
    return found;
  };
}

// The same 100,000 rows, however many tables they come in.
Side import_tables(std::size_t tables) {
  return [=](Trial& trial) {
    constexpr std::size_t kRows = 100'000;
    Paths files;
    for (std::size_t table = 0; table < tables; ++table) {
      std::string text = "left\tright\tcount\n";
      for (std::size_t row = kRows * table / tables; row < kRows * (table + 1) / tables; ++row) {
        text += fmt::format("a{}\tb{}\t{}\n", row % 997, row % 1009, 1 + row % 7);
      }
      files.emplace_back(file_of(fmt::format("{}-tables/{}.tsv", tables, table), text));
    }
    return time_import(trial, files);
  };
}

// The corpus as raw text with one sentence a line, or a record: `head`, then `spell` of each.
Side count_lines(const char* name, const char* head,
                 std::string (*spell)(const std::string& sentence), const TextOptions& text) {
  return [=](Trial& trial) {
    std::string file = head;
    std::ifstream lines(tokenized_text());
    for (std::string line; std::getline(lines, line);) file += spell(line) + '\n';
    const Paths paths{file_of(name, file)};
    Engine engine = Engine::in_memory();
    FileReport read;
    trial.time([&] { read = engine.count_files(paths, {.text = text}, MiPass::none); },
               [&] { engine = Engine::in_memory(); });
    trial.rate(read.tokens, "tokens");
    return pairs_by_text(engine);
  };
}

// In double quotes, with `escape` before each of the `special` characters.
std::string in_quotes(const std::string& text, std::string_view special, char escape) {
  std::string cell = "\"";
  for (const char character : text) {
    if (special.find(character) != special.npos) cell += escape;
    cell += character;
  }
  return cell + '"';
}

std::string as_line(const std::string& text) { return text; }
std::string as_csv_row(const std::string& text) { return "1," + in_quotes(text, "\"", '"'); }
std::string as_json(const std::string& text) {
  return fmt::format(R"({{"id": 1, "text": {}}})", in_quotes(text, "\"\\", '\\'));
}

}  // namespace

Rows format_rows() {
  Rows rows;
  const auto add = [&](const std::string& name, const std::string& what, const char* file,
                       double min_count) {
    rows.push_back({"export/" + name, "Export " + what, export_to(file, min_count), "", {}, 1});
    rows.push_back({"import/" + name, "Import " + what, import_from(file, min_count), "", {}, 1});
  };
  add("tsv", "TSV", "pairs.tsv", 1);
  add("atomese", "Atomese, pairs seen 4 times", "pairs.scm", 4);
  add("opencog", "an OpenCog database, pairs seen 12 times", "pairs.rdb", 12);
  rows.push_back({"import/many", "Import 1,000 tables of 100 rows", import_tables(1000),
                  "The same rows in one table", import_tables(1), 3});
  const char* const plain = "The same text as lines";
  const Side lines = count_lines("lines.txt", "", as_line, {.lines = true});
  rows.push_back({"records/jsonl", "Count a field of JSON Lines",
                  count_lines("records.jsonl", "", as_json, {}), plain, lines, 2});
  rows.push_back({"records/csv", "Count a column of CSV",
                  count_lines("records.csv", "id,text\n", as_csv_row, {}), plain, lines, 2});
  return rows;
}

}  // namespace sheaf::bench
