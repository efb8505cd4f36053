#pragma once

#include "base/csv.h"
#include "sheaf/formats.h"

namespace sheaf::formats {

using Cells = std::vector<std::string>;

// What a column can hold. `pair` is both words in one cell.
enum class Role : std::uint8_t {
  left,
  right,
  pair,
  word,
  disjunct,
  word_class,
  count,
  weight,
  sense,
  mi,
  unordered
};

inline constexpr std::size_t kRoles = std::size_t(Role::unordered) + 1;

// How a file lays out a table.
struct Layout {
  static constexpr std::size_t kAbsent = std::size_t(-1);

  Table table = Table::pairs;
  char separator = '\t';
  std::vector<std::optional<Role>> columns{};  // Empty for one that is skipped.
  std::vector<std::string> header{};           // Empty if there is none.
  Quoting quoting = Quoting::doubled;
  std::size_t head_bytes = 0;  // Up to the first record.
  std::size_t title_lines = 0;
  std::size_t unknown_columns = 0;

  // The column that has this role, or kAbsent.
  std::size_t position(Role role) const;

  // Whether a row fits, and has all its words and its count.
  bool is_record(CsvRow row) const;
};

// The role's usual heading.
std::string_view name_of(Role role);

// What a heading stands for, however it is spelled.
std::optional<Role> role_of(std::string_view cell);

// The table that these headings make, if any. Rejects headings that could mean two things.
std::optional<Layout> layout_of_headings(const Cells& headings, std::optional<Table> wanted);

Layout layout_of_export(Table table);

// The way out of a table that cannot be told.
std::string ask_for_columns();

// From names such as "count,left,right". Throws ErrorCode::invalid_argument unless they make a
// table.
Layout layout_of_columns(std::string_view names, std::optional<Table> wanted);

// Consumes all that comes before the first record. Returns nothing for a file that is blank, and
// rejects one that is no table, or could be several.
std::optional<Layout> read_layout(TextWindow& input, const ImportOptions& options);

}  // namespace sheaf::formats
