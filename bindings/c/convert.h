// The store's handle, and C's arrays as C++'s.
#pragma once

#include <mutex>

#include "copy.h"

// A call shares the store while it runs, so another thread may close the handle meanwhile.
struct sheaf_store {
  struct Open {
    std::shared_ptr<sheaf::Engine> engine{};
    std::shared_ptr<sheaf::Reader> reader{};
  };

  ~sheaf_store();  // In unclosed.cc.

  Open open;
  mutable std::mutex mutex{};  // Guards `open`.
  bool saves_unclosed = false;
};

namespace sheaf::c {

// These throw on null, and on a store that is closed.
sheaf_store::Open open_parts(const sheaf_store* store);
std::shared_ptr<Engine> engine_of(const sheaf_store* store);
std::shared_ptr<const View> view_of(const sheaf_store* store);

Sentences sentences_of(const sheaf_sentences* sentences);
Paths paths_of(const char* const* paths, std::size_t count);

// Records from their columns. Those of a key are ids, and any other is named "counts".
template <class Record>
std::vector<Record> from_columns(auto... columns) {
  std::vector<Record> records(std::min({columns.size()...}));
  for (std::size_t i = 0; i < records.size(); ++i) records[i] = {columns[i]...};
  return records;
}
template <class Record>
auto pairs_of(std::size_t count, const uint32_t* left, const uint32_t* right, auto... counts) {
  return from_columns<Record>(ids_of(left, count, "left"), ids_of(right, count, "right"),
                              array_of(counts, count, "counts")...);
}
template <class Record>
auto sections_of(std::size_t count, const uint32_t* words, const uint32_t* ids, auto... counts) {
  return from_columns<Record>(ids_of(words, count, "words"),
                              ids_of<DisjunctId>(ids, count, "disjuncts"),
                              array_of(counts, count, "counts")...);
}

template <class Id>
sheaf_ids describe(Object<sheaf_ids>& out, std::vector<Id> ids) {
  return {ids.size(), reinterpret_cast<const uint32_t*>(out.keep(std::move(ids)).data())};
}

// Each of these checks the caller's place before `work` changes anything, and then fills it with
// what that returns.
void fill_report(auto* report, const auto& work) {
  tagged(report, "the report");
  set_if_wanted(report, to_c(work()));
}
template <class Cell>
void fill_array(Cell* array, std::size_t count, const char* name, const auto& work) {
  array_of(array, count, name);
  std::ranges::transform(work(), array, [](auto value) { return static_cast<Cell>(value); });
}
void fill_result(auto** result, const auto& work) {
  fill_object(result, [&](auto& out) { return describe(out, work()); });
}

sheaf_status give_report(auto* report, const auto& work) noexcept {
  return guarded([&] { fill_report(report, work); });
}
sheaf_status give_rows(auto** rows, const auto& work) noexcept {
  return guarded([&] { fill_result(rows, work); });
}

// All that a scan visits.
template <class Row>
sheaf_status give_scanned(auto** rows, const sheaf_store* store,
                          void (View::*scan)(const std::function<void(std::span<const Row>)>&,
                                             WordRange) const,
                          uint32_t first, uint32_t last) noexcept {
  return give_rows(rows, [&] {
    std::vector<Row> all;
    const auto append = [&](auto batch) { all.insert(all.end(), batch.begin(), batch.end()); };
    (*view_of(store).*scan)(append, {WordId{first}, WordId{last}});
    return all;
  });
}

}  // namespace sheaf::c
