// sheaf/c/formats.h.

#include "convert.h"

using namespace sheaf;
using namespace sheaf::c;

namespace {

template <class Work>
sheaf_status give_format_report(sheaf_format_report** report, const Work& work) {
  if (report == nullptr) return guarded(work);
  return give_result(report, [&](Object<sheaf_format_report>& out) {
    const formats::Report& done = out.keep(work());
    using Skipped = decltype(formats::Report::skipped)::value_type;
    return sheaf_format_report{done.words,
                               done.pairs,
                               done.sections,
                               done.memberships,
                               done.skipped.size(),
                               out.column<const char*>(done.skipped, &Skipped::first),
                               out.column<uint64_t>(done.skipped, &Skipped::second)};
  });
}

}  // namespace

sheaf_status sheaf_export_store(const char* path, const sheaf_export_options* options,
                                sheaf_format_report** report) {
  return give_format_report(
      report, [&] { return formats::export_store(required_text(path, "path"), from_c(options)); });
}

sheaf_status sheaf_export_word_vectors(sheaf_store* store,
                                       const sheaf_vector_export_options* options,
                                       sheaf_format_report** report) {
  return give_format_report(
      report, [&] { return formats::export_word_vectors(*engine_of(store), from_c(options)); });
}

sheaf_status sheaf_import_files(sheaf_store* store, const char* const* paths, size_t count,
                                const sheaf_import_options* options, sheaf_format_report** report) {
  return give_format_report(report, [&] {
    return formats::import_files(*engine_of(store), paths_of(paths, count), from_c(options));
  });
}
