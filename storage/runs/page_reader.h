#pragma once

#include <functional>
#include <optional>

#include "storage/codec/columns.h"
#include "storage/rocks/folder.h"
#include "storage/runs/run.h"

namespace sheaf::storage {

// Where pages come from. Each is checked against the reference that led to it. Safe from several
// threads.
class PageReader {
 public:
  explicit PageReader(Folder folder) : folder_(std::move(folder)) {}
  virtual ~PageReader() = default;

  const Folder& folder() const { return folder_; }

  std::string read(const Run& run, const PageRef& page) const;
  std::vector<PageRef> read_index(const Run& run, const PageRef& page) const;
  Entries read_entries(const Run& run, const PageRef& page) const;
  // Fills `into` from the index `at` on.
  void read_records(const Run& run, const PageRef& page, Records& into, std::size_t at) const;

  // Newest first.
  virtual std::vector<CommitRecord> commit_records() const = 0;
  // The file that holds this run and nothing else. Empty if there is none.
  virtual std::filesystem::path file_of(const RunPlace& /*run*/) const { return {}; }

 private:
  virtual std::optional<std::string> find(const RunPlace& run, std::uint32_t page) const = 0;

  Folder folder_;
};

// Visits the entries of a list whose indexes lie in the range.
void visit_entries(const PageReader& pages, std::span<const Run> runs, KeyRange range,
                   const std::function<void(std::string_view)>& visit);

// The same, a page at a time: its entries from `first` up to `last`.
void visit_entry_pages(
    const PageReader& pages, std::span<const Run> runs, KeyRange range,
    const std::function<void(const Entries& page, std::size_t first, std::size_t last)>& visit);

// Walks the pages of a run that may hold keys of a range. It keeps one index page for each level.
class PageCursor {
 public:
  PageCursor(const PageReader& pages, const Run& run, KeyRange range = {});

  bool done() const { return ahead_.empty(); }
  const PageRef& page() const { return ahead_.back(); }
  void advance();

 private:
  void push(const PageRef& page);
  void descend();

  const PageReader* pages_;
  const Run* run_;
  KeyRange range_;
  std::vector<PageRef> ahead_;  // The next one last.
};

}  // namespace sheaf::storage
