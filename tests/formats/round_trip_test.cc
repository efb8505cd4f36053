#include "tests/formats/content.h"

namespace sheaf::test {
namespace {

using formats::Format;
using formats::Table;

// Exports all that the format can hold, and returns what to import.
Paths export_all(const std::filesystem::path& store, Format format, const TempDir& dir) {
  if (format > Format::mtx) {
    formats::export_store(store, {.format = format, .output = dir / "whole"});
    return {dir / "whole"};
  }
  for (const Table table : {Table::words, Table::pairs, Table::sections, Table::classes}) {
    if (format == Format::mtx && table == Table::words) continue;
    const std::string name = fmt::format("{}.{}", name_of(table), name_of(format));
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

    for (const std::string_view name : formats::kImportFormatNames) {
      SCOPED_TRACE(fmt::format("{}, seed {}", name, seed));
      const Format format = formats::format_named(name);
      Content expected = stored;
      if (format == Format::mtx) expected.words.clear();
      if (format >= Format::atomese) expected.sections.erase(opaque);
      const TempDir dir;
      expect_same(imported(export_all(store, format, dir)), expected);
    }
  }
}

TEST(RoundTrip, EachFormatReadsBackAnEmptyStore) {
  const TempDir home;
  const auto store = make_store(home / "store", {});
  for (const std::string_view name : formats::kImportFormatNames) {
    SCOPED_TRACE(name);
    const TempDir dir;
    expect_same(imported(export_all(store, formats::format_named(name), dir)), {});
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

}  // namespace
}  // namespace sheaf::test
