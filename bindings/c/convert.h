// The store's handle, and C's structs as C++'s.
#pragma once

#include <mutex>

#include "boundary.h"
#include "sheaf/engine.h"

// A call shares the store while it runs, so another thread may close the handle meanwhile.
struct sheaf_store {
  struct Open {
    std::shared_ptr<sheaf::Engine> engine{};
    std::shared_ptr<sheaf::Reader> reader{};
  };

  Open open;
  mutable std::mutex mutex{};
};

namespace sheaf::c {

// These throw on null, and on a store that is closed.
sheaf_store::Open open_parts(const sheaf_store* store);
std::shared_ptr<Engine> engine_of(const sheaf_store* store);
std::shared_ptr<const View> view_of(const sheaf_store* store);

// Null gives the defaults.
Observer from_c(const sheaf_observer* observer);
Rules from_c(const sheaf_rules* rules);
CountOptions from_c(const sheaf_count_options* options);
FileOptions from_c(const sheaf_text_options* options);
ParseOptions from_c(const sheaf_parse_options* options);
VectorOptions from_c(const sheaf_vector_options* options);
ClusterOptions from_c(const sheaf_cluster_options* options, const sheaf_vector_options* vectors);

Sentences sentences_of(const sheaf_sentences* sentences);
Paths paths_of(const char* const* paths, std::size_t count);

template <class T>
std::optional<T> optional_of(const T* value) {
  return value == nullptr ? std::nullopt : std::optional(*value);
}

sheaf_info to_c(const Info& info);
sheaf_file_report to_c(const FileReport& report);
sheaf_cluster_report to_c(const ClusterReport& report);

// Checks the report before `work` changes anything, and fills it with what that returns.
template <class Report, class Work>
sheaf_status give_report(Report* report, const Work& work) noexcept {
  return guarded([&] {
    tagged(report, "the report");
    set_if_wanted(report, work());
  });
}

// Checks the array likewise.
template <class Work>
sheaf_status give_ids(std::uint32_t* ids, std::size_t count, const Work& work) noexcept {
  return guarded([&] {
    array_of(ids, count, "ids");
    std::ranges::transform(work(), ids, [](auto id) { return index_of(id); });
  });
}

}  // namespace sheaf::c
