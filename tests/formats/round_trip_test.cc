#include "tests/formats/content.h"

namespace sheaf::test {
namespace {

using formats::Table;

// Exports all that the format can hold, and returns what to import.
Paths export_all(const std::filesystem::path& store, const std::string& format,
                 const TempDir& dir) {
  if (format.starts_with("atom")) {  // Whole, it would give the words' sections to their classes.
    Paths parts;
    for (const Table table : {Table::words, Table::pairs, Table::sections}) {
      parts.push_back(dir / (std::string(formats::kTableNames[std::size_t(table)]) + ".part"));
      formats::export_store(store, {.what = table, .format = format, .output = parts.back()});
    }
    return parts;
  }
  if (format != "tsv" && format != "csv" && format != "mtx") {
    formats::export_store(store, {.format = format, .output = dir / "whole"});
    return {dir / "whole"};
  }
  for (const Table table : {Table::words, Table::pairs, Table::sections, Table::classes}) {
    if (format == "mtx" && table == Table::words) continue;
    const std::string name = fmt::format("{}.{}", formats::kTableNames[std::size_t(table)], format);
    formats::export_store(store, {.what = table, .output = dir / name});
  }
  return {dir.path()};
}

TEST(RoundTrip, EachFormatReadsBackAwkwardStores) {
  for (unsigned seed = 1; seed <= (long_mode() ? 50 : 3); ++seed) {
    const TempDir home;
    Content written = awkward_content(seed);
    const Labels opaque = {"猫", "18446744073709551615"};
    written.sections[opaque] = 4;
    const auto store = make_store(home / "store", written);
    const Content stored = content_of(Reader::open(store));
    ASSERT_EQ(stored.sections, written.sections);
    ASSERT_EQ(stored.mi.size(), written.pairs.size());

    for (const std::string_view name : formats::import_formats()) {
      SCOPED_TRACE(fmt::format("{}, seed {}", name, seed));
      const std::string format = std::string(name);
      Content expected = stored;
      if (format == "mtx") expected.words.clear();
      if (format.starts_with("atom")) {
        expected.sections.erase(opaque);
        expected.memberships.clear();
        expected.senses.clear();
      }
      const TempDir dir;
      expect_same(imported(export_all(store, format, dir)), expected);
    }
  }
}

TEST(RoundTrip, EachFormatReadsBackAnEmptyStore) {
  const TempDir home;
  const auto store = make_store(home / "store", {});
  for (const std::string_view name : formats::import_formats()) {
    SCOPED_TRACE(name);
    const TempDir dir;
    expect_same(imported(export_all(store, std::string(name), dir)), {});
  }
}

TEST(RoundTrip, ATableKeepsPairsWithoutMiAsTheyAre) {
  const TempDir dir;
  const Content content = {.pairs = {{{"a", "b"}, 2}}};
  formats::export_store(make_store(dir / "store", content, false), {.output = dir / "t.tsv"});
  EXPECT_EQ(read_file(dir / "t.tsv"), "left\tright\tcount\tmi\na\tb\t2\t\n");
  expect_same(imported({dir / "t.tsv"}), content);
}

TEST(RoundTrip, AnUnorderedStoreIsASymmetricMatrix) {
  const TempDir dir;
  const Content content = {.pairs = {{{"a", "b"}, 2}, {{"a", "c"}, 100000}}};
  const auto store = make_store(dir / "store", content, true, {.unordered = true});
  formats::export_store(store, {.output = dir / "m.mtx"});
  EXPECT_EQ(read_file(dir / "m.mtx"),
            "%%MatrixMarket matrix coordinate real symmetric\n% sheaf table: pairs\n"
            "% sheaf rule: unordered\n3 3 2\n2 1 2\n3 1 100000\n");
  EXPECT_EQ(read_file(dir / "m.vocab.tsv"), "word\na\nb\nc\n");
  expect_same(imported({dir / "m.mtx"}), content_of(Reader::open(store)));
}

TEST(RoundTrip, AnUnorderedStoresTableSaysSo) {
  const TempDir dir;
  const Content content = {.pairs = {{{"a", "b"}, 2}, {{"a", "c"}, 5}, {{"b", "c"}, 1}}};
  const auto store = make_store(dir / "store", content, true, {.unordered = true});
  for (const char* name : {"t.tsv", "t.csv"}) {
    formats::export_store(store, {.output = dir / name});
    Engine engine = Engine::in_memory();
    formats::import_files(engine, {dir / name});
    EXPECT_EQ(engine.info().rules.unordered, true);
    engine.compute_mi();
    expect_same(content_of(engine), content_of(Reader::open(store)));
    EXPECT_TRUE(throws(ErrorCode::conflict, "unordered", [&] {
      imported({dir.write("ordered", "b a 1"), dir / name});
    }));
  }
}

}  // namespace
}  // namespace sheaf::test
