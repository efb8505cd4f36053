#include "storage/runs/run_writer.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "base/fail.h"
#include "base/pieces.h"
#include "storage/codec/commit_codec.h"
#include "storage/codec/page_codec.h"

namespace sheaf::storage {
namespace {

constexpr std::size_t kIndexFanOut = 256;
constexpr std::size_t kWaveRecords = 512 * kPageRecords;
constexpr std::size_t kEntriesForACore = 8 * kPageRecords;  // The last of them ends its page.
// A write batch ends with the page that fills it.
constexpr std::size_t kBytesPerBatch = 256 << 10;
constexpr std::size_t kBytesPerFileWrite = 4 << 20;

void require_rising(bool rising) {
  if (!rising) fail(ErrorCode::invalid_argument, "the keys of a commit must rise within a call");
}

struct EncodedPage {
  std::string bytes{};
  PageRef ref{};
  std::size_t erased = 0;
};

EncodedPage encode_page(const Batch& records) {
  const auto keys = records.keys;
  require_rising(std::ranges::adjacent_find(keys, std::greater_equal{}) == keys.end());
  EncodedPage page{encode_records(records)};
  page.ref = {.first = keys.front(),
              .last = keys.back(),
              .records = keys.size(),
              .checksum = checksum_of(page.bytes)};
  page.erased =
      std::ranges::count_if(records.values, [](double value) { return is_absent(value); });
  return page;
}

// `next` is the index of the entry after them.
EncodedPage encode_page(const Entries& entries, Key next) {
  EncodedPage page{encode_entries(entries)};
  page.ref = {.first = next - entries.size(),
              .last = next - 1,
              .records = entries.size(),
              .checksum = checksum_of(page.bytes)};
  return page;
}

}  // namespace

// In the family of the commit records, the logged keys lie on both sides of the filed ones. A
// compaction would mix a filed run with them, and its file could never be dropped.
RunSink::RunSink(Database& database, std::uint64_t id, Collection collection, Route route)
    : database_(database),
      run_{id, kCollections[collection].family},
      route_(run_.family == Family::metadata ? Route::log : route) {}

void RunSink::add(std::string page) {
  const std::size_t most = route_ == Route::log ? kBytesPerBatch : kBytesPerFileWrite;
  if (bytes_ - sent_bytes_ >= most) send(false);
  ++run_.pages;
  bytes_ += page.size();
  waiting_.push_back(std::move(page));
}

std::unique_ptr<RunFile> RunSink::finish() {
  send(true);
  return std::move(file_);
}

void RunSink::send(bool last) {
  assert(!waiting_.empty());
  run_.filed = route_ == Route::file_if_large && bytes_ > kBytesPerBatch;
  if (run_.filed) {
    if (!file_) file_ = std::make_unique<RunFile>(database_, run_);
    file_->append(std::move(waiting_), last);
  } else {
    // A power cut can take any batch that is not synced. The root must prove that all are there.
    database_.write_last_pages(run_, waiting_, /*sync=*/last && sent_bytes_ > 0);
  }
  waiting_.clear();
  sent_bytes_ = bytes_;
}

RunWriter::RunWriter(Database& database, std::uint64_t id, Collection collection, Route route,
                     Key first)
    : sink_(database, id, collection, route), collection_(collection), next_key_(first) {}

void RunWriter::put(Batch records) {
  if (records.keys.empty()) return;
  require_rising(records.keys.front() >= next_key_ && records.keys.back() < KeyRange{}.last);
  next_key_ = records.keys.back() + 1;
  while (!records.keys.empty()) {
    // Whole pages are encoded where they lie. The rest waits for more.
    const std::size_t whole = records.keys.size() / kPageRecords * kPageRecords;
    const bool direct = records_.size() == 0 && whole > 0;
    const Batch taken =
        slice(records, 0, direct ? std::min(whole, kWaveRecords) : kPageRecords - records_.size());
    records = slice(records, taken.keys.size(), records.keys.size());
    require_rising(records.keys.empty() || taken.keys.back() < records.keys.front());
    if (direct) {
      write_records(taken);
      continue;
    }
    records_.append(taken);
    if (records_.size() == kPageRecords) write_records(std::exchange(records_, {}).batch());
  }
}

void RunWriter::append(std::string_view entry) {
  entries_.push_back(entry);
  ++next_key_;
  if (fills_a_page(entries_)) write_entries();
}

void RunWriter::append(std::size_t count, const std::function<void(std::size_t, Entries&)>& push) {
  if (entries_.size() > 0) write_entries();
  in_batches(count, kWaveRecords, [&](std::size_t wave, std::size_t size) {
    std::vector<std::vector<EncodedPage>> pieces(divide_up(size, kEntriesForACore));
    for_each_piece(size, kEntriesForACore, [&](std::size_t first, std::size_t taken) {
      Entries entries;
      for (std::size_t i = first; i < first + taken; ++i) {
        push(wave + i, entries);
        if (!fills_a_page(entries) && i + 1 < first + taken) continue;
        pieces[first / kEntriesForACore].push_back(encode_page(entries, next_key_ + i + 1));
        entries.clear();
      }
    });
    next_key_ += size;
    for (std::vector<EncodedPage>& pages : pieces) {
      for (EncodedPage& page : pages) add(std::move(page.bytes), page.ref);
    }
  });
}

std::optional<Run> RunWriter::finish(std::vector<std::unique_ptr<RunFile>>& files) {
  if (records_.size() > 0) write_records(records_.batch());
  if (entries_.size() > 0) write_entries();
  if (unindexed_.empty()) return std::nullopt;
  for (std::size_t height = 0; height + 1 < unindexed_.size() || unindexed_[height].size() > 1;
       ++height) {
    if (!unindexed_[height].empty()) write_index(height);
  }
  assert(unindexed_.back().front().number + 1 == sink_.place().pages);
  if (auto file = sink_.finish()) files.push_back(std::move(file));
  return Run{sink_.place().id, collection_, sink_.place().filed,
             sink_.bytes(),    erased_,     unindexed_.back().front()};
}

void RunWriter::write_records(const Batch& records) {
  std::vector<EncodedPage> pages(divide_up(records.keys.size(), kPageRecords));
  for_each_page(pages.size(), [&](std::size_t i) {
    pages[i] = encode_page(slice(records, i * kPageRecords, kPageRecords));
  });
  for (std::size_t i = 0; i < pages.size(); ++i) {
    require_rising(i == 0 || pages[i - 1].ref.last < pages[i].ref.first);
    erased_ += pages[i].erased;
    add(std::move(pages[i].bytes), pages[i].ref);
  }
}

void RunWriter::write_entries() {
  EncodedPage page = encode_page(entries_, next_key_);
  entries_.clear();
  add(std::move(page.bytes), page.ref);
}

void RunWriter::write_index(std::size_t height) {
  const std::vector<PageRef> children = std::exchange(unindexed_[height], {});
  std::string page = encode_index(children);
  PageRef ref{.height = static_cast<std::uint8_t>(height + 1),
              .first = children.front().first,
              .last = children.back().last,
              .checksum = checksum_of(page)};
  for (const PageRef& child : children) ref.records += child.records;
  add(std::move(page), ref);
}

void RunWriter::add(std::string page, PageRef ref) {
  ref.number = sink_.place().pages;
  sink_.add(std::move(page));
  if (ref.height == unindexed_.size()) unindexed_.emplace_back();
  unindexed_[ref.height].push_back(ref);
  if (unindexed_[ref.height].size() == kIndexFanOut) write_index(ref.height);
}

}  // namespace sheaf::storage
