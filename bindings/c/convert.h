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

// For ids whose number the caller does not know.
template <class Work>
sheaf_status give_id_list(sheaf_ids** ids, const Work& work) noexcept {
  return give_result(ids, [&](Object<sheaf_ids>& out) {
    const std::vector<WordId>& all = out.keep(work());
    return sheaf_ids{all.size(), reinterpret_cast<const std::uint32_t*>(all.data())};
  });
}

}  // namespace sheaf::c
