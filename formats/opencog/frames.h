#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/opencog/sexpr.h"

namespace sheaf::formats {

// The stack of AtomSpaces in a database, in which each frame overrides those under it.
class Frames {
 public:
  // `frame` is `(AtomSpace "name" PARENT...)`.
  void add(std::string_view id, const Expr& frame);

  // Chooses the top, which is the highest frame or the newest of several, and orders its ancestors.
  void stack();

  bool empty() const { return frames_.empty(); }
  const std::string& top_name() const { return top_name_; }
  std::size_t off_the_stack() const;

  // Above 0, and higher for a frame that overrides; 0 for no frame; nothing for another branch.
  std::optional<std::size_t> rank(std::string_view id) const;

 private:
  struct Frame {
    std::string name{};
    std::vector<std::uint64_t> parents{};
    std::size_t height = 0;
    std::optional<std::size_t> rank{};
  };

  void measure_heights();

  std::map<std::uint64_t, Frame> frames_;
  std::string top_name_;
};

}  // namespace sheaf::formats
