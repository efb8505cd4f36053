#include "storage/commit.h"

#include <cassert>

#include "base/pieces.h"
#include "storage/codec/list_entries.h"
#include "storage/runs/garbage_collector.h"
#include "storage/runs/run_writer.h"
#include "storage/runs/sweep.h"
#include "storage/store.h"

namespace sheaf::storage {
namespace {

constexpr std::size_t kCommitRecords = 1 << 20;

// Visits a tree's pages in the order of their numbers, in which an index follows what it lists.
void visit_tree(const PageReader& from, const Run& run, const PageRef& page,
                const std::function<void(std::string)>& visit) {
  if (page.height > 0) {
    for (const PageRef& child : from.read_index(run, page)) visit_tree(from, run, child, visit);
  }
  visit(from.read(run, page));
}

}  // namespace

Commit::Commit(Store& store)
    : store_(store), database_(*store.database_), record_(store.current()->record()) {
  record_.next_run = store.collector_->next_run();
  // From this commit on, reads correct nothing.
  if (const auto base = store.current(); base->corrects_mi()) {
    clear(Table::mi);
    base->scan(Table::mi, {}, kCommitRecords, [&](const Batch& mi) { put(Table::mi, mi); });
    seal(collection_of(Table::mi));
  }
}

Commit::~Commit() = default;

void Commit::clear(Collection collection) {
  seal(collection);  // So that what it has written is collected.
  record_.collections[collection].clear();
}

void Commit::put(Table table, const Batch& records) {
  if (records.keys.size() != records.values.size()) {
    fail(ErrorCode::invalid_argument, "a commit got {} keys but {} values", records.keys.size(),
         records.values.size());
  }
  if (records.keys.empty()) return;
  const Collection collection = collection_of(table);
  if (writers_[collection] && records.keys.front() < writers_[collection]->next_key()) {
    seal(collection);
    if (record_.collections[collection].size() > kMostRuns) fold_while_due(collection);
  }
  writer(collection).put(records);
}

void Commit::erase(Table table, std::span<const Key> keys) {
  if (record_.collections[collection_of(table)].empty() && !writers_[collection_of(table)]) return;
  const std::vector<double> tombstones(std::min(keys.size(), kCommitRecords), kAbsent);
  in_batches(keys.size(), kCommitRecords, [&](std::size_t first, std::size_t count) {
    put(table, {keys.subspan(first, count), std::span(tombstones).first(count)});
  });
}

void Commit::append_words(std::span<const WordEntry> words) {
  writer(collection_of(List::words)).append(words.size(), [&](std::size_t i, Entries& page) {
    page.push_back(entry_of(words[i]));
  });
}

void Commit::append_disjuncts(const PackedDisjuncts& disjuncts) {
  writer(collection_of(List::disjuncts))
      .append(disjuncts.size(),
              [&](std::size_t i, Entries& page) { page.push_back(entry_of(disjuncts[i])); });
}

void Commit::append_inputs(std::span<const std::string> entries) {
  for (const std::string& entry : entries) append(collection_of(List::inputs), entry);
}

void Commit::append(Collection list, std::string_view entry) {
  assert(is_list(list));
  writer(list).append(entry);
}

// A run's file cannot be linked or cloned on another file system, or once a writer has collected
// the run. Its pages are then copied through the file that the reader holds open.
void Commit::copy(const PageReader& from, const Run& run, bool link,
                  const std::function<void(std::size_t)>& copied) {
  Run adopted = run;
  const auto original = from.file_of(run.place());
  auto file = original.empty() ? nullptr : std::make_unique<RunFile>(database_, run.place());
  if (file && link && file->link_from(original)) {
    copied(run.bytes);
  } else if (file && file->clone_from(original)) {
    visit_tree(from, run, run.root, [&](const std::string& page) { copied(page.size()); });
  } else {
    file.reset();
    RunSink sink(database_, run.id, run.collection, Route::file_if_large);
    visit_tree(from, run, run.root, [&](std::string page) {
      copied(page.size());
      sink.add(std::move(page));
    });
    file = sink.finish();
    adopted.filed = file != nullptr;
  }
  record_.collections[run.collection].push_back(adopted);
  record_.next_run = std::max(record_.next_run, run.id + 1);
  store_.collector_->track(adopted.place());
  if (file) files_.push_back(std::move(file));
}

std::uint64_t Commit::finish(const Summary& summary) {
  if (summary.learner_state != store_.current()->summary().learner_state) {
    clear(kStateCollection);
    append(kStateCollection, summary.learner_state);
  }
  Summary next = summary;
  next.info.generation = store_.collector_->next_generation();
  next.info.format_version = kFormatVersion;
  finish_copy(next);
  return record_.generation();
}

void Commit::finish_copy(const Summary& summary) {
  for (Collection collection = 0; collection < kCollections.size(); ++collection) seal(collection);
  for (Collection collection = 0; collection < kCollections.size(); ++collection)
    fold_while_due(collection);
  ingest();
  record_.summary = summary;
  record_.summary.learner_state.clear();
  finished_bytes_ += store_.publish(record_, summary.learner_state);
}

std::uint64_t Commit::bytes_written() const {
  std::uint64_t bytes = finished_bytes_;
  for (const auto& open : writers_) bytes += open ? open->bytes() : 0;
  return bytes;
}

RunWriter& Commit::writer(Collection collection) {
  if (!writers_[collection]) {
    const std::vector<Run>& runs = record_.collections[collection];
    writers_[collection] = std::make_unique<RunWriter>(
        database_, record_.next_run++, collection, runs.empty() ? Route::file_if_large : Route::log,
        is_list(collection) ? list_size(runs) : 0);
  }
  return *writers_[collection];
}

std::optional<Run> Commit::finish_run(RunWriter& run_writer) {
  const std::optional<Run> run = run_writer.finish(files_);
  if (run) store_.collector_->track(run->place());
  finished_bytes_ += run_writer.bytes();
  return run;
}

void Commit::seal(Collection collection) {
  if (!writers_[collection]) return;
  if (const auto run = finish_run(*writers_[collection]))
    record_.collections[collection].push_back(*run);
  writers_[collection].reset();
}

void Commit::ingest() {
  database_.ingest(files_);
  files_.clear();
}

void Commit::fold_while_due(Collection collection) {
  while (const auto due = next_fold(record_.collections[collection])) {
    ingest();  // The fold reads what this commit has written.
    fold(collection, *due);
  }
}

void Commit::fold(Collection collection, Fold which) {
  std::vector<Run>& runs = record_.collections[collection];
  assert(which.count > 1 && which.first + which.count <= runs.size());
  const auto folded = std::span<const Run>(runs).subspan(which.first, which.count);
  RunWriter out(database_, record_.next_run++, collection, Route::file_if_large,
                is_list(collection) ? folded[0].root.first : 0);
  if (is_list(collection)) {
    visit_entries(database_, folded, {}, [&](std::string_view entry) { out.append(entry); });
  } else {
    // A tombstone is needed as long as an older run lies under it.
    const Tombstones tombstones = which.first == 0 ? Tombstones::drop : Tombstones::keep;
    Sweep sweep(database_, std::array{folded}, {}, kCommitRecords, tombstones);
    while (sweep.next()) out.put(sweep.wave(0));
  }
  const std::optional<Run> run = finish_run(out);
  const auto first = runs.begin() + static_cast<std::ptrdiff_t>(which.first);
  const auto place = runs.erase(first, first + static_cast<std::ptrdiff_t>(which.count));
  if (run) runs.insert(place, *run);
}

}  // namespace sheaf::storage
