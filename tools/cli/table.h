#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sheaf::cli {

// Rows of text in aligned columns.
class Table {
 public:
  // One letter for each column: l or r, the side that its cells keep to.
  explicit Table(std::string alignment) : alignment_(std::move(alignment)) {}

  void add(std::vector<std::string> cells);
  std::string text(std::string_view indent = "") const;

 private:
  std::string alignment_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace sheaf::cli
