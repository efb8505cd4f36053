#include "formats/opencog/frames.h"

#include <algorithm>
#include <set>

#include "base/rejection.h"
#include "formats/opencog/database.h"

namespace sheaf::formats {

void Frames::add(std::string_view id, const Expr& frame) {
  Frame& added = frames_[id_value(id)];
  for (const Expr& item : frame) {
    if (item.kind == Expr::Kind::string) {
      added.name = item.text;
    } else {
      added.parents.push_back(id_value(item.text));
    }
  }
}

// A parent mostly has the lower id, so that the second pass finds nothing to change.
void Frames::measure_heights() {
  for (bool changed = true; changed;) {
    changed = false;
    for (auto& [id, frame] : frames_) {
      for (const std::uint64_t parent : frame.parents) {
        const auto under = frames_.find(parent);
        if (under == frames_.end() || under->second.height >= frames_.size()) {
          reject("frame {} stands on itself or on a missing one; the database is damaged",
                 excerpt(frame.name));
        }
        if (frame.height > under->second.height) continue;
        frame.height = under->second.height + 1;
        changed = true;
      }
    }
  }
}

void Frames::stack() {
  measure_heights();
  std::set<std::pair<std::size_t, std::uint64_t>> reached;  // By height, then id.
  for (const auto& [id, frame] : frames_) reached.emplace(frame.height, id);
  if (reached.empty()) return;
  reached.erase(reached.begin(), std::prev(reached.end()));
  top_name_ = frames_.at(reached.begin()->second).name;

  for (std::size_t rank = frames_.size(); !reached.empty(); --rank) {
    Frame& frame = frames_.at(reached.extract(std::prev(reached.end())).value().second);
    frame.rank = rank;
    for (const std::uint64_t parent : frame.parents) {
      reached.emplace(frames_.at(parent).height, parent);
    }
  }
}

std::size_t Frames::off_the_stack() const {
  return std::ranges::count_if(frames_, [](const auto& entry) { return !entry.second.rank; });
}

std::optional<std::size_t> Frames::rank(std::string_view id) const {
  const std::uint64_t value = id_value(id);
  if (value == 0) return 0;
  const auto frame = frames_.find(value);
  return frame == frames_.end() ? std::nullopt : frame->second.rank;
}

}  // namespace sheaf::formats
