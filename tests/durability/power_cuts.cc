#include "tests/durability/power_cuts.h"

#include <algorithm>
#include <fstream>

namespace sheaf::test {

using Op = FileOperation;

std::shared_ptr<rocksdb::FileSystem> PowerCuts::file_system() {
  return watched_file_system([this](const Op& operation) {
    if (operation.kind == Op::read || operation.kind == Op::close) return Outcome::works;
    const std::lock_guard lock(mutex_);
    apply(operation);
    cut_synced();
    cut_torn();
    return Outcome::works;
  });
}

void PowerCuts::acknowledge(std::size_t progress) {
  const std::lock_guard lock(mutex_);
  acknowledged_ = progress;
  cut_synced();
}

// A writer's paths lead through /proc/self/fd.
void PowerCuts::apply(const Op& operation) {
  const auto path = weakly_canonical(operation.path);
  const auto found = names_.find(path);
  const auto file = found == names_.end() ? nullptr : found->second;
  const auto is_child = [&](const auto& name) { return name.first.parent_path() == path; };
  if (operation.kind == Op::make_folder) names_[path] = nullptr;
  if (operation.kind == Op::create) names_[path] = std::make_shared<File>();
  if (operation.kind == Op::sync_folder) {
    std::erase_if(synced_names_, is_child);
    std::ranges::copy_if(names_, std::inserter(synced_names_, synced_names_.end()), is_child);
  }
  if (!file) return;
  if (operation.kind == Op::append) file->bytes += operation.bytes;
  if (operation.kind == Op::sync) file->synced = file->bytes.size();
  if (operation.kind == Op::rename || operation.kind == Op::remove) names_.erase(path);
  if (!operation.target.empty()) names_[weakly_canonical(operation.target)] = file;
}

// The least that POSIX promises: synced bytes, under names whose folder was synced.
void PowerCuts::cut_synced() {
  Cut cut{.acknowledged = acknowledged_};
  for (const auto& [path, file] : synced_names_) {
    if (path.parent_path() == root_ || cut.kept.contains(path.parent_path())) {
      cut.kept[path] = {file, file ? file->synced : 0};
    }
  }
  if (cut != last_synced_) cuts_.push_back(last_synced_ = cut);
}

// Every name is there, and each file has kept any part of what was not synced.
void PowerCuts::cut_torn() {
  Cut& cut = cuts_.emplace_back(Cut{.acknowledged = acknowledged_});
  for (const auto& [path, file] : names_) {
    const std::size_t unsynced = file ? file->bytes.size() - file->synced : 0;
    const std::size_t lost = random_() % 3 == 0 ? 0 : random_() % (unsynced + 1);
    cut.kept[path] = {file, file ? file->bytes.size() - lost : 0};
  }
}

std::size_t PowerCuts::replay(std::size_t cut, const std::filesystem::path& folder) const {
  for (const auto& [path, content] : cuts_.at(cut).kept) {
    const auto copy = folder / path.lexically_relative(root_);
    const auto& [file, length] = content;
    if (file) {
      std::ofstream(copy, std::ios::binary) << std::string_view(file->bytes).substr(0, length);
    } else {
      std::filesystem::create_directory(copy);
    }
  }
  return cuts_[cut].acknowledged;
}

}  // namespace sheaf::test
