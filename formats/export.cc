// An export: choose the format, check the options against it, and let it write to a stream or to a
// staged place that takes the output's name once all is there.

#include <algorithm>
#include <iostream>

#include "base/say.h"
#include "base/scan.h"
#include "formats/opencog/opencog.h"
#include "formats/registry.h"
#include "formats/writing/staged_output.h"

namespace sheaf::formats {
namespace {

namespace fs = std::filesystem;

// Other programs go by the extension, so nothing is written under one that promises something else.
const Format& format_to_write(const ExportOptions& options) {
  const std::string extension = ascii_lower(options.output.extension().native());
  const auto refuse = [&](std::initializer_list<std::string_view> names, std::string_view way_out) {
    if (std::ranges::count(names, extension) == 0) return;
    fail(ErrorCode::invalid_argument, "an export writes no {} file; {}", extension, way_out);
  };
  refuse({".gz", ".bz2", ".xz", ".zst", ".zip"},
         "write to standard output, and pipe that to a compressor");
  refuse({".xls", ".xlsx", ".ods", ".parquet"}, "name a .csv file");

  if (!options.format.empty()) return format_named(options.format);
  if (without_storage_scheme(options.output) != options.output) {
    return format_named("atomspace-rocks");
  }
  if (extension.empty()) return format_named("tsv");
  const Format* format =
      find_format([&](const Format& one) { return one.has_extension_of(options.output); });
  if (format == nullptr) {
    fail(ErrorCode::invalid_argument,
         "no format has the extension {}; name a .tsv or .csv file, or choose with {}", extension,
         say::option("format"));
  }
  return *format;
}

void check_export(const Format& format, const ExportOptions& options, bool to_stream) {
  const auto refuse = [&](std::string_view why) {
    fail(ErrorCode::invalid_argument, "the format {} {}", format.name, why);
  };
  const double min_count = options.min_count.value_or(0);
  if (!(min_count >= 0))
    fail(ErrorCode::invalid_argument, "{} must be 0 or more", say::option("min_count"));
  if (options.opencog && format.scope != Format::Scope::atoms) {
    refuse("is not OpenCog's; leave out " + say::option("opencog"));
  }
  if (options.opencog && options.opencog != 2025 && options.opencog != 2026) {
    fail(ErrorCode::invalid_argument, "{} must be 2025 or 2026", say::option("opencog"));
  }
  if (options.what && format.scope != Format::Scope::one_table &&
      format.scope != Format::Scope::atoms) {
    refuse("covers the whole store; leave out " + say::option("what"));
  }
  if (min_count != 0 && format.scope == Format::Scope::exact_copy) {
    refuse("drops nothing; leave out " + say::option("min_count"));
  }
  if (min_count != 0 && options.what == Table::classes && format.scope != Format::Scope::atoms) {
    fail(ErrorCode::invalid_argument, "memberships have no count; leave out {}",
         say::option("min_count"));
  }
  if (to_stream && format.write_stream == nullptr)
    refuse("writes several files; name them with " + say::option("output"));
}

}  // namespace

Report export_store(const fs::path& store, const ExportOptions& options) try {
  const fs::path output = without_storage_scheme(options.output);
  const Format& format = format_to_write(options);
  check_export(format, options, is_standard_output(output) || is_special_file(output));

  const Reader reader = Reader::open(store);
  Selection selection(store, reader, options);
  const auto write_stream = [&](Output out) {
    format.write_stream(selection, out);
    out.finish();
  };
  if (is_standard_output(output)) {
    write_stream(Output(options.stream != nullptr ? *options.stream : std::cout));
    return selection.report();
  }
  publish_output(output, [&](const fs::path& place) {
    if (format.fits_folder != nullptr && format.fits_folder(output)) {
      fail(ErrorCode::conflict, "{} is a database already; remove it or choose another place",
           output.string());
    }
    if (format.write_stream == nullptr) return format.write_path(selection, place);
    write_stream(Output(place));
  });
  return selection.report();
} catch (const fs::filesystem_error& error) {
  fail(ErrorCode::io, "cannot write {}: {}; choose another place", options.output.string(),
       error.code().message());
}

}  // namespace sheaf::formats
