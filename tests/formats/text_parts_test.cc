// The parts that make reading text fast, each beside a plain model.

#if __has_include(<csv.h>)
#include <csv.h>
#endif

#include <random>

#include "base/csv.h"
#include "tests/formats/content.h"

namespace sheaf::test {
namespace {

#if __has_include(<csv.h>)
// Empty if the text is malformed.
using SplitRows = std::optional<std::vector<std::vector<std::string>>>;

SplitRows rows_by_libcsv(std::string_view text, char separator) {
  using Rows = SplitRows::value_type;
  Rows rows(1);
  const auto on_field = [](void* field, std::size_t size, void* into) {
    static_cast<Rows*>(into)->back().emplace_back(static_cast<const char*>(field), size);
  };
  const auto on_row = [](int, void* into) { static_cast<Rows*>(into)->emplace_back(); };
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
  csv_set_delim(&parser, separator);
  const bool whole =
      csv_parse(&parser, text.data(), text.size(), on_field, on_row, &rows) == text.size() &&
      csv_fini(&parser, on_field, on_row, &rows) == 0;
  csv_free(&parser);
  for (auto& row : rows) {
    while (!row.empty() && row.back().empty()) row.pop_back();
  }
  std::erase_if(rows, [](const auto& row) { return row.empty(); });
  return whole ? SplitRows(rows) : std::nullopt;
}

SplitRows rows_by_reader(const std::string& text, char separator, std::size_t piece) try {
  TextWindow input = input_of("t", text, piece);
  CsvReader reader(input, separator);
  SplitRows::value_type rows;
  for (auto row = reader.next(); !row.empty(); row = reader.next())
    rows.emplace_back(row.begin(), row.end());
  return rows;
} catch (const Error&) {
  return std::nullopt;
}

TEST(CsvReader, AgreesWithLibcsvHoweverTheTextIsCut) {
  const std::vector<std::string> parts = {"a",    "猫",          "a field of more than 16 bytes",
                                          ",",    "\t",          " ",
                                          "\n",   "\r",          "\"",
                                          "\"\"", "\"b,\n\t \"", ",\"c\"\"\",",
                                          "\r\n"};
  std::mt19937 random(1);
  int accepted = 0;
  for (int trial = 0; trial < 30000; ++trial) {
    std::string text;
    for (std::size_t i = random() % 9; i > 0; --i) text += parts[random() % parts.size()];
    const char separator = ",\t"[trial % 2];
    const SplitRows expected = rows_by_libcsv(text, separator);
    ASSERT_EQ(rows_by_reader(text, separator, 1 + random() % 40), expected) << text;
    accepted += expected ? 1 : 0;
  }
  EXPECT_THAT(accepted, ::testing::AllOf(::testing::Gt(5000), ::testing::Lt(25000)));
}
#else
TEST(CsvReader, AgreesWithLibcsvHoweverTheTextIsCut) { GTEST_SKIP() << "libcsv is absent"; }
#endif

TEST(Blocks, AWordRefusedFarIntoAFileIsPlacedByItsLine) {
  std::string text = "left\tright\tcount\r\n";
  for (int i = 0; i < 400000; ++i) text += "a\tb\t1\r\n";
  const std::string row = "a\t" + std::string(70000, 'x') + "\t1\r\n";
  const TempDir folder;
  const auto file = folder.write("t.tsv", text + row + "a\tb\t1\r\n");
  EXPECT_TRUE(throws(ErrorCode::bad_input, "t.tsv:400002: ", [&] { imported({file}); }));
}

}  // namespace
}  // namespace sheaf::test
