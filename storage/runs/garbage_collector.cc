#include "storage/runs/garbage_collector.h"

#include <algorithm>
#include <unordered_set>

#include "storage/rocks/run_file.h"

namespace sheaf::storage {
namespace {

constexpr std::size_t kMostGenerations = 4;

// What older generations may hold beyond the newest.
constexpr std::uint64_t spare_bytes(std::uint64_t live) { return (256 << 10) + live / 32; }

// Adds a record's runs to `seen`, and returns the size of those that were new.
std::uint64_t mark(const CommitRecord& record, std::unordered_set<std::uint64_t>& seen) {
  std::uint64_t bytes = 0;
  record.for_each_run([&](const Run& run) { bytes += seen.insert(run.id).second ? run.bytes : 0; });
  return bytes;
}

}  // namespace

GarbageCollector::GarbageCollector(Database& database)
    : database_(database), stored_(database.stored_runs()) {
  for (const CommitRecord& record : database.commit_records()) {
    records_.push_back(record);
    next_run_ = std::max(next_run_, record.next_run);
  }
  for (const RunPlace& run : stored_) next_run_ = std::max(next_run_, run.id + 1);
  RunFile::remove_leftovers(database.folder());
  remove_all_but(records_.size());
}

std::uint64_t GarbageCollector::next_generation() const {
  return records_.empty() ? 1 : records_.front().generation() + 1;
}

void GarbageCollector::collect_after(const CommitRecord& acknowledged) {
  records_.push_front(acknowledged);
  next_run_ = acknowledged.next_run;
  remove_all_but(records_worth_keeping());
}

std::size_t GarbageCollector::records_worth_keeping() const {
  std::unordered_set<std::uint64_t> seen;
  const std::uint64_t spare = spare_bytes(mark(records_.front(), seen));
  std::size_t kept = 1;
  for (std::uint64_t extra = 0; kept < std::min(records_.size(), kMostGenerations); ++kept) {
    extra += mark(records_[kept], seen);
    if (extra > spare) break;
  }
  return kept;
}

void GarbageCollector::remove_all_but(std::size_t kept) {
  std::vector<std::uint64_t> generations;
  for (; records_.size() > kept; records_.pop_back()) {
    generations.push_back(records_.back().generation());
  }
  std::unordered_set<std::uint64_t> listed;
  for (const CommitRecord& record : records_) mark(record, listed);
  const auto garbage = std::partition(stored_.begin(), stored_.end(),
                                      [&](const RunPlace& run) { return listed.contains(run.id); });
  database_.remove(generations, {garbage, stored_.end()});
  stored_.erase(garbage, stored_.end());
}

}  // namespace sheaf::storage
