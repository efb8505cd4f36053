#include <sqlite3.h>

#include <algorithm>
#include <memory>

#include "formats/link_grammar/dictionary.h"
#include "formats/writing/output.h"

namespace sheaf::formats {
namespace {

// The file is synced, and takes its name, only once it is whole, so it needs no journal.
constexpr const char* kBegin = R"(
  PRAGMA journal_mode = OFF;
  PRAGMA synchronous = OFF;
  BEGIN;
  CREATE TABLE Morphemes (morpheme TEXT NOT NULL, subscript TEXT UNIQUE NOT NULL,
                          classname TEXT NOT NULL);
  CREATE TABLE Disjuncts (classname TEXT NOT NULL, disjunct TEXT NOT NULL, cost REAL);
)";

constexpr const char* kCommit = R"(
  CREATE INDEX morphemes_by_word ON Morphemes (morpheme);
  CREATE INDEX disjuncts_by_class ON Disjuncts (classname);
  COMMIT;
)";

class Database {
 public:
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  explicit Database(const std::filesystem::path& file) {
    sqlite3* db = nullptr;
    const int status = sqlite3_open(file.c_str(), &db);
    db_.reset(db);
    check(status);
  }

  void execute(const char* sql) { check(sqlite3_exec(db_.get(), sql, nullptr, nullptr, nullptr)); }

  Statement prepare(const char* sql) {
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(db_.get(), sql, -1, &statement, nullptr));
    return {statement, sqlite3_finalize};
  }

  void insert(const Statement& statement, std::initializer_list<std::string_view> row) {
    int column = 0;
    for (const std::string_view text : row) {
      check(sqlite3_bind_text(statement.get(), ++column, text.data(), int(text.size()), nullptr));
    }
    check(sqlite3_step(statement.get()));
    check(sqlite3_reset(statement.get()));
  }

 private:
  static void check(int status) {
    if (status == SQLITE_OK || status == SQLITE_DONE) return;
    fail(status == SQLITE_FULL ? ErrorCode::disk_full : ErrorCode::io,
         "cannot write dict.db: {}; choose another place", sqlite3_errstr(status));
  }

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> db_{nullptr, sqlite3_close};
};

// link-parser ignores a cost above 2.7, and this form cannot tell it otherwise. Each linked word
// takes one rule, so lowering all costs alike keeps the order of a sentence's parses.
double excess_cost(std::span<const Entry> entries) {
  constexpr double kHighestUsedCost = 2.69;
  double highest = kHighestUsedCost;
  for (const Entry& entry : entries) {
    highest = std::max(highest, std::ranges::max_element(entry.rules, {}, &Rule::cost)->cost);
  }
  return highest - kHighestUsedCost;
}

}  // namespace

void write_sqlite_dictionary(Selection& selection, const std::filesystem::path& folder) {
  const std::vector<Entry> entries =
      learn_dictionary(selection, [](std::string_view) { return true; });
  std::filesystem::create_directory(folder);
  write_file(folder / "4.0.affix", "");

  Database db(folder / "dict.db");
  db.execute(kBegin);
  const auto morphemes = db.prepare("INSERT INTO Morphemes VALUES (?, ?, ?)");
  const auto disjuncts = db.prepare("INSERT INTO Disjuncts VALUES (?, ?, ?)");
  const double excess = excess_cost(entries);
  for (const Entry& entry : entries) {
    // Link Grammar pastes this name into its queries, so it holds nothing of the user's.
    const std::string name = fmt::format("class-{}", index_of(entry.id));
    for (const auto& [word, sense] : entry.words) {
      db.insert(morphemes, {word, fmt::format("{}\x03{}", word, sense), name});
    }
    for (const Rule& rule : entry.rules) {
      db.insert(disjuncts, {name, rule.disjunct, fmt::format("{:.3f}", rule.cost - excess)});
    }
  }
  db.insert(morphemes, {kUnknownWord, kUnknownWord, kUnknownWord});
  db.insert(disjuncts, {kUnknownWord, kUnknownWordDisjunct, "0"});
  db.execute(kCommit);
}

}  // namespace sheaf::formats
