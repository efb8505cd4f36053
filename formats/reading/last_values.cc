#include "formats/reading/last_values.h"

#include <algorithm>
#include <cmath>
#include <queue>

#include "base/environment.h"
#include "base/rejection.h"

namespace sheaf::formats {
namespace {

using Record = LastValues::Record;

constexpr std::size_t kBlockRecords = 1 << 12;

// Walks through one sorted run, a block at a time.
class Run {
 public:
  explicit Run(std::vector<Record> records) : block_(std::move(records)) {}
  Run(std::ifstream& file, std::size_t first, std::size_t size)
      : file_(&file), unread_(first), end_(first + size) {
    read_block();
  }

  bool empty() const { return next_ == block_.size(); }
  const Record& front() const { return block_[next_]; }

  void pop() {
    if (++next_ == block_.size() && unread_ < end_) read_block();
  }

 private:
  void read_block() {
    block_.resize(std::min(kBlockRecords, end_ - unread_));
    file_->seekg(std::streamoff(unread_ * sizeof(Record)));
    file_->read(reinterpret_cast<char*>(block_.data()),
                std::streamsize(block_.size() * sizeof(Record)));
    if (!*file_) fail(ErrorCode::io, "cannot read back a temporary file; set TMPDIR elsewhere");
    unread_ += block_.size();
    next_ = 0;
  }

  std::vector<Record> block_;
  std::size_t next_ = 0;
  std::ifstream* file_ = nullptr;
  std::size_t unread_ = 0;
  std::size_t end_ = 0;
};

// `runs` are in the order in which they were written, so that later values win.
void merge(std::vector<Run>& runs, const std::function<void(const Record&)>& visit) {
  using Head = std::pair<std::uint64_t, std::size_t>;  // The key, and its run.
  std::priority_queue<Head, std::vector<Head>, std::greater<>> heads;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (!runs[i].empty()) heads.emplace(runs[i].front().key, i);
  }
  while (!heads.empty()) {
    Record last = runs[heads.top().second].front();
    while (!heads.empty() && heads.top().first == last.key) {
      const std::size_t i = heads.top().second;
      heads.pop();
      const Record& record = runs[i].front();
      if (!std::isnan(record.count)) last.count = record.count;
      if (!std::isnan(record.mi)) last.mi = record.mi;
      runs[i].pop();
      if (!runs[i].empty()) heads.emplace(runs[i].front().key, i);
    }
    visit(last);
  }
}

}  // namespace

void LastValues::drain(const std::function<void(const Record&)>& visit) {
  std::ifstream file;
  std::vector<Run> runs;
  if (runs_ && folder_) {
    runs_->finish();
    file.open(folder_->path() / "runs", std::ios::binary);
    for (std::size_t i = 0; i < run_count_; ++i) runs.emplace_back(file, i * run_size_, run_size_);
  }
  sort_pending();
  runs.emplace_back(std::move(pending_));
  merge(runs, visit);

  pending_.clear();
  runs_.reset();
  folder_.reset();
  run_count_ = 0;
}

void LastValues::sort_pending() { std::ranges::stable_sort(pending_, {}, &Record::key); }

void LastValues::spill() {
  if (!runs_) runs_.emplace(folder_.emplace(temporary_folder()).path() / "runs");
  sort_pending();
  for (const Record& record : pending_) {
    *runs_ << std::string_view(reinterpret_cast<const char*>(&record), sizeof record);
  }
  pending_.clear();
  ++run_count_;
}

}  // namespace sheaf::formats
