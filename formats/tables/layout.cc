#include "formats/tables/layout.h"

#include <algorithm>

#include "base/rejection.h"
#include "base/say.h"
#include "formats/tables/cells.h"
#include "formats/tables/number_reader.h"

namespace sheaf::formats {
namespace {

using Roles = std::vector<std::optional<Role>>;

// As plain_heading gives them. A role's own name comes first.
constexpr std::pair<std::string_view, Role> kHeadings[] = {
    {"left", Role::left},           {"word1", Role::left},    {"w1", Role::left},
    {"right", Role::right},         {"word2", Role::right},   {"w2", Role::right},
    {"pair", Role::pair},           {"ngram", Role::pair},    {"bigram", Role::pair},
    {"count", Role::count},         {"n", Role::count},       {"freq", Role::count},
    {"frequency", Role::count},     {"word", Role::word},     {"disjunct", Role::disjunct},
    {"class", Role::word_class},    {"weight", Role::weight}, {"mi", Role::mi},
    {"unordered", Role::unordered}, {"sense", Role::sense}};

// The columns that make a table, in the order of an export. A table's usual shape comes first.
struct Shape {
  Table table;
  std::vector<Role> needed;
  std::vector<Role> optional{};
};

const std::vector<Shape>& shapes() {
  using enum Role;
  static const std::vector<Shape> all = {{Table::pairs, {left, right, count}, {mi, unordered}},
                                         {Table::pairs, {pair, count}, {mi, unordered}},
                                         {Table::sections, {word, disjunct, count}},
                                         {Table::classes, {word, word_class}, {weight, sense}},
                                         {Table::words, {word, count}}};
  return all;
}

}  // namespace

std::string ask_for_columns() {
  return "name its columns in order, as in " + say::option("columns", "count,left,right");
}

std::optional<Role> role_of(std::string_view cell) {
  const std::string plain = plain_heading(cell);
  for (const auto& [heading, role] : kHeadings) {
    if (heading == plain) return role;
  }
  return std::nullopt;
}

// `count` is preferred to `n`, and so on.
std::optional<Layout> layout_of_headings(const Cells& headings, std::optional<Table> wanted) {
  Roles roles;
  for (const std::string& heading : headings) {
    const std::optional<Role> role = role_of(heading);
    const auto is_own_name = [&](const std::string& one) {
      return plain_heading(one) == name_of(*role);
    };
    const bool yields = role && !is_own_name(heading) && std::ranges::any_of(headings, is_own_name);
    roles.push_back(yields ? std::nullopt : role);
  }
  std::vector<const Shape*> fits;
  for (const Shape& shape : shapes()) {
    const auto is_there = [&](Role role) { return std::ranges::count(roles, role) != 0; };
    if (std::ranges::all_of(shape.needed, is_there)) fits.push_back(&shape);
  }
  if (fits.empty()) return std::nullopt;

  const auto chosen = std::ranges::find(fits, wanted.value_or(fits[0]->table), &Shape::table);
  if (chosen == fits.end()) {
    reject("this is a table of {}, not of {}; leave out {}", name_of(fits[0]->table),
           name_of(*wanted), say::option("what"));
  }
  const Shape& shape = **chosen;
  for (const Shape* other : fits) {
    if (wanted || other->table == shape.table || other->table == Table::words) continue;
    reject("the header fits both {} and {}; choose one with {}", name_of(shape.table),
           name_of(other->table), say::option("what"));
  }
  Layout layout{.table = shape.table};
  for (std::size_t i = 0; i < roles.size(); ++i) {
    const auto role = roles[i];
    const bool used =
        std::ranges::count(shape.needed, role) + std::ranges::count(shape.optional, role) != 0;
    if (used && std::ranges::count(roles, role) > 1) {
      reject("two columns could be the {}; {}", name_of(*role), ask_for_columns());
    }
    layout.columns.push_back(used ? role : std::nullopt);
    // The sums follow from the pairs.
    const std::string plain = plain_heading(headings[i]);
    layout.unknown_columns += !used && plain != "leftsum" && plain != "rightsum" ? 1 : 0;
  }
  return layout;
}

Layout layout_of_export(Table table) {
  const Shape& shape = *std::ranges::find(shapes(), table, &Shape::table);
  Layout layout{.table = table, .columns = Roles(shape.needed.begin(), shape.needed.end())};
  if (!shape.optional.empty()) layout.columns.emplace_back(shape.optional[0]);
  if (table == Table::words) layout.columns.resize(4);  // The sums.
  return layout;
}

std::string_view name_of(Role role) {
  return std::ranges::find(kHeadings, role, &std::pair<std::string_view, Role>::second)->first;
}

std::size_t Layout::position(Role role) const {
  const auto found = std::ranges::find(columns, role);
  return found == columns.end() ? kAbsent : found - columns.begin();
}

bool Layout::is_record(CsvRow row) const {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::optional<Role> role = columns[i];
    if (!role || role == Role::mi || role == Role::unordered || role == Role::sense) continue;
    const std::string_view cell = i < row.size() ? row[i] : "";
    if (cell.empty() && role == Role::weight) continue;
    const bool holds_number = role == Role::count || role == Role::weight;
    if (cell.empty() || (holds_number && !NumberReader::is_number(cell))) return false;
  }
  return row.size() <= columns.size();
}

Layout layout_of_columns(std::string_view names, std::optional<Table> wanted) try {
  const Cells cells = first_csv_row(names, ',');
  const std::optional<Layout> layout = layout_of_headings(cells, wanted);
  if (!layout || layout->unknown_columns != std::size_t(std::ranges::count(cells, "-"))) {
    reject(
        "give left,right,count or pair,count, perhaps with mi; word,count; word,disjunct,count; or "
        "word,class, perhaps with weight; in any order, and with - for each other column");
  }
  return {.table = layout->table, .columns = layout->columns};
} catch (const Rejection& rejection) {
  fail(ErrorCode::invalid_argument, "{} makes no table: {}", say::option("columns", names),
       rejection.what());
}

}  // namespace sheaf::formats
