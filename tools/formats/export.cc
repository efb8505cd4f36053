#include <algorithm>
#include <cctype>
#include <iostream>

#include "formats/formats.h"
#include "formats/link_grammar/dictionary.h"
#include "formats/opencog/opencog.h"
#include "formats/tables/tables.h"
#include "sheaf/maintenance.h"

namespace sheaf::formats {
namespace {

namespace fs = std::filesystem;

constexpr double kDictionaryMinCount = 2;

bool is_table(Format format) { return format <= Format::mtx; }
bool is_dictionary(Format format) { return format >= Format::link_grammar; }
bool fits_a_stream(Format format) { return format <= Format::atomese && format != Format::mtx; }

std::string lower_case_extension(const fs::path& path) {
  std::string extension = path.extension();
  for (char& c : extension) c = char(std::tolower(static_cast<unsigned char>(c)));
  return extension;
}

Format format_of_extension(std::string_view extension) {
  if (extension == ".csv") return Format::csv;
  if (extension == ".mtx") return Format::mtx;
  if (extension == ".dump") return Format::dump;
  if (extension == ".scm") return Format::atomese;
  return extension == ".rdb" ? Format::atomspace_rocks : Format::tsv;
}

// Other programs go by the extension, and could not read plain text under one of these.
void refuse_false_extension(std::string_view extension) {
  const auto refuse = [&](std::initializer_list<std::string_view> names, std::string_view way_out) {
    if (std::ranges::count(names, extension) == 0) return;
    fail(ErrorCode::invalid_argument, "an export writes no {} file; {}", extension, way_out);
  };
  refuse({".gz", ".bz2", ".xz", ".zst", ".zip"}, "leave out -o, and pipe it to a compressor");
  refuse({".json"}, "leave out -o, and pass --json to print the table");
  refuse({".xls", ".xlsx", ".ods", ".parquet"}, "name a .csv file");
}

class Export {
 public:
  Export(const fs::path& store, const ExportOptions& options)
      : store_(store),
        options_(options),
        format_(options.format.value_or(format_of_extension(lower_case_extension(options.output)))),
        table_(options.what.value_or(Table::pairs)),
        min_count_(options.min_count.value_or(is_dictionary(format_) ? kDictionaryMinCount : 0)) {}

  Report run() {
    const fs::path& output = options_.output;
    const bool to_stream = is_standard_output(output);
    refuse_false_extension(lower_case_extension(output));
    check_options(to_stream || is_special_file(output));
    const Reader reader = Reader::open(store_);
    Selection selection(reader, is_dictionary(format_) ? 0 : min_count_, options_.observer);
    if (to_stream) {
      write_stream(selection, Output(options_.stream != nullptr ? *options_.stream : std::cout));
    } else if (is_special_file(output)) {
      write_stream(selection, Output(output));
    } else {
      Staging staging(output);
      write_path(selection, staging.path());
      staging.publish();
    }
    return selection.report();
  }

 private:
  void check_options(bool to_stream) const {
    const auto refuse = [&](std::string_view why) {
      fail(ErrorCode::invalid_argument, "the format {} {}", name_of(format_), why);
    };
    if (!(min_count_ >= 0)) fail(ErrorCode::invalid_argument, "--min-count must be 0 or more");
    if (options_.what && !is_table(format_)) refuse("covers the whole store; leave out --what");
    if (format_ == Format::mtx && table_ == Table::words) {
      refuse("holds pairs, sections or classes, and writes the words beside them");
    }
    if (format_ == Format::dump && min_count_ != 0) refuse("drops nothing; leave out --min-count");
    if (table_ == Table::classes && min_count_ != 0) {
      fail(ErrorCode::invalid_argument, "memberships have no count; leave out --min-count");
    }
    if (to_stream && !fits_a_stream(format_)) {
      refuse(format_ == Format::mtx ? "writes a vocabulary file beside the matrix; pass -o NAME.mtx"
                                    : "writes a folder; name it with -o");
    }
  }

  void write_stream(Selection& selection, Output out) const {
    if (format_ == Format::atomese) {
      write_atomese(selection, out);
    } else if (format_ == Format::dump) {
      dump(store_, out.stream(), options_.observer);
      const Info& info = selection.info();
      selection.report() = {info.words, info.pairs, info.sections,
                            selection.view().memberships().size()};
    } else {
      write_table(selection, table_, format_, out);
    }
    out.finish();
  }

  void write_path(Selection& selection, const fs::path& path) const {
    switch (format_) {
      case Format::mtx:
        return write_matrix(selection, table_, path);
      case Format::atomspace_rocks:
        if (is_database(options_.output)) {
          fail(ErrorCode::conflict, "{} is a database already; remove it or choose another place",
               options_.output.string());
        }
        return write_database(selection, path);
      case Format::link_grammar:
        return write_text_dictionary(selection, min_count_, path);
      case Format::link_grammar_sqlite:
        return write_sqlite_dictionary(selection, min_count_, path);
      default:
        return write_stream(selection, Output(path));
    }
  }

  const fs::path& store_;
  const ExportOptions& options_;
  Format format_;
  Table table_;
  double min_count_;
};

}  // namespace

Report export_store(const fs::path& store, const ExportOptions& options) {
  try {
    return Export(store, options).run();
  } catch (const fs::filesystem_error& error) {
    fail(ErrorCode::io, "cannot write {}: {}; choose another place", options.output.string(),
         error.code().message());
  }
}

}  // namespace sheaf::formats
