#include "storage/page_commit.h"

#include "storage/list_entries.h"
#include "storage/sweep.h"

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

PageCommit::PageCommit(PageStore& store)
    : store_(store), database_(*store.database_), record_(store.current_pages()->record()) {
  record_.next_run = store.collector_->next_run();
}

void PageCommit::clear(Shelf shelf) {
  if (writers_[shelf]) finished_bytes_ += writers_[shelf]->bytes();
  writers_[shelf].reset();
  record_.shelves[shelf].clear();
}

void PageCommit::put(Table table, const Batch& records) {
  if (records.keys.size() != records.values.size()) {
    fail(ErrorCode::invalid_argument, "a commit got {} keys but {} values", records.keys.size(),
         records.values.size());
  }
  if (records.keys.empty()) return;
  const Shelf shelf = shelf_of(table);
  if (writers_[shelf] && records.keys.front() < writers_[shelf]->next_key()) {
    seal(shelf);
    if (record_.shelves[shelf].size() > kMostRuns) fold_while_due(shelf);
  }
  writer(shelf).put(records);
}

void PageCommit::erase(Table table, std::span<const Key> keys) {
  if (record_.shelves[shelf_of(table)].empty() && !writers_[shelf_of(table)]) return;
  const std::vector<double> tombstones(std::min(keys.size(), kCommitRecords), kAbsent);
  for (std::size_t first = 0; first < keys.size(); first += kCommitRecords) {
    const std::size_t count = std::min(kCommitRecords, keys.size() - first);
    put(table, {keys.subspan(first, count), std::span(tombstones).first(count)});
  }
}

void PageCommit::append_words(std::span<const WordEntry> words) {
  for (const WordEntry& word : words) append(shelf_of(List::words), entry_of(word));
}

void PageCommit::append_disjuncts(const PackedDisjuncts& disjuncts) {
  for (std::size_t i = 0; i < disjuncts.size(); ++i) {
    append(shelf_of(List::disjuncts), entry_of(disjuncts[i]));
  }
}

void PageCommit::append_inputs(std::span<const std::string> entries) {
  for (const std::string& entry : entries) append(shelf_of(List::inputs), entry);
}

bool PageCommit::link(const PageReader& from, const Run& run) {
  const auto original = from.file_of(run.place());
  auto file = std::make_unique<RunFile>(database_, run.place());
  if (original.empty() || !file->link_from(original)) return false;
  adopt(run, std::move(file));
  return true;
}

void PageCommit::copy(const PageReader& from, const Run& run,
                      const std::function<void(std::size_t)>& copied) {
  RunSink sink(database_, run.id, run.shelf);
  visit_tree(from, run, run.root, [&](std::string page) {
    copied(page.size());
    sink.add(std::move(page));
  });
  auto file = sink.finish();
  Run copy = run;
  copy.filed = file != nullptr;
  adopt(copy, std::move(file));
}

void PageCommit::adopt(const Run& run, std::unique_ptr<RunFile> file) {
  record_.shelves[run.shelf].push_back(run);
  record_.next_run = std::max(record_.next_run, run.id + 1);
  store_.collector_->track(run.place());
  if (file) files_.push_back(std::move(file));
}

std::uint64_t PageCommit::finish(const Summary& summary) {
  if (summary.learner_state != store_.current_pages()->summary().learner_state) {
    clear(kStateShelf);
    append(kStateShelf, summary.learner_state);
  }
  finish_as(summary, store_.collector_->next_generation());
  return record_.generation();
}

void PageCommit::finish_as(const Summary& summary, std::uint64_t generation) {
  for (Shelf shelf = 0; shelf < kShelves.size(); ++shelf) seal(shelf);
  for (Shelf shelf = 0; shelf < kShelves.size(); ++shelf) fold_while_due(shelf);
  ingest();
  record_.summary = {.info = summary.info, .mi_owed = summary.mi_owed, .job = summary.job};
  record_.summary.info.generation = generation;
  record_.summary.info.format_version = kFormatVersion;
  finished_bytes_ += store_.publish(record_, summary.learner_state);
}

std::uint64_t PageCommit::bytes_written() const {
  std::uint64_t bytes = finished_bytes_;
  for (const auto& open : writers_) bytes += open ? open->bytes() : 0;
  return bytes;
}

RunWriter& PageCommit::writer(Shelf shelf) {
  if (!writers_[shelf]) {
    const Key first = is_list(shelf) ? list_size(record_.shelves[shelf]) : 0;
    writers_[shelf] = std::make_unique<RunWriter>(database_, record_.next_run++, shelf, first);
  }
  return *writers_[shelf];
}

std::optional<Run> PageCommit::finish_run(RunWriter& run_writer) {
  const std::optional<Run> run = run_writer.finish(files_);
  if (run) store_.collector_->track(run->place());
  finished_bytes_ += run_writer.bytes();
  return run;
}

void PageCommit::seal(Shelf shelf) {
  if (!writers_[shelf]) return;
  if (const auto run = finish_run(*writers_[shelf])) record_.shelves[shelf].push_back(*run);
  writers_[shelf].reset();
}

void PageCommit::ingest() {
  database_.ingest(files_);
  files_.clear();
}

void PageCommit::fold_while_due(Shelf shelf) {
  while (const auto due = next_fold(record_.shelves[shelf])) {
    ingest();  // The fold reads what this commit has written.
    fold(shelf, *due);
  }
}

void PageCommit::fold(Shelf shelf, Fold which) {
  std::vector<Run>& runs = record_.shelves[shelf];
  const auto folded = std::span<const Run>(runs).subspan(which.first, which.count);
  RunWriter out(database_, record_.next_run++, shelf, is_list(shelf) ? folded[0].root.first : 0);
  if (is_list(shelf)) {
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
