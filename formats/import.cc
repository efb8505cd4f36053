// An import, all within one transaction. For each file, archive member or database:
//
// 1. Its format is told.
// 2. The store's record of inputs decides whether it is new, known or a version of a known one.
// 3. If it is new, its format's reader hands the records to one Loader, and it joins that record.

#include <algorithm>

#include "base/say.h"
#include "formats/opencog/opencog.h"
#include "formats/reading/import_record.h"
#include "formats/reading/input_file.h"
#include "formats/tables/layout.h"
#include "formats/tables/matrix.h"
#include "sheaf/maintenance.h"

namespace sheaf::formats {
namespace {

constexpr std::string_view kKnownInputs = "inputs that the store has";

class Import {
 public:
  Import(Engine& engine, const ImportOptions& options)
      : options_(options),
        stated_(options.format.empty() ? nullptr : &format_named(options.format)),
        decoder_(options.encoding),
        loader_(engine),
        record_(engine, options) {}

  void read(const std::filesystem::path& path) {
    if (is_store(path)) {
      fail(ErrorCode::invalid_argument, "{} is a store; add it with {}", path.string(),
           say::call("merge"));
    }
    const auto fits = [&](const Format& one) {
      return one.fits_folder != nullptr && one.fits_folder(path);
    };
    const Format* format = stated_ != nullptr ? stated_ : find_format(fits);
    if (format != nullptr && format->read_folder != nullptr) return read_folder(path, *format);

    const text::FileList list = text::list_files({path});
    text::Unpacker unpacker(list.files);
    const text::ListedFile* file = nullptr;
    for (std::size_t member = 0; unpacker.next(); ++member) {
      if (std::exchange(file, &unpacker.file()) != &unpacker.file()) member = 0;
      if (!is_matrix_companion(unpacker.name())) read_file(unpacker, member);
    }
    loader_.skip("hidden files", list.hidden.size() + unpacker.hidden_members().size());
  }

  Report finish() { return loader_.finish(); }

 private:
  void read_folder(const std::filesystem::path& folder, const Format& format) {
    const text::TextSource source = format.text_of_folder(folder);
    text::Fingerprinter whole;
    const auto fingerprinted = [&](std::string& text) {
      const std::size_t before = text.size();
      const bool more = source(text);
      whole.add(std::string_view(text).substr(before));
      report_progress(options_.observer, {"checking inputs", "bytes", whole.length()});
      return more;
    };
    if (!record_.admits({{folder, canonical(folder)}}, fingerprinted)) {
      return loader_.skip(kKnownInputs);
    }
    for (std::string rest; fingerprinted(rest);) rest.clear();
    format.read_folder(folder, {options_, loader_});
    record_.add(whole.fingerprint(), loader_.end_file());
  }

  // `member` counts the inputs of the unpacker's current file before this one.
  void read_file(text::Unpacker& unpacker, std::size_t member) {
    InputFile input(unpacker, decoder_, stated_, options_);
    if (!record_.admits(input.head(), input.look_ahead())) return loader_.skip(kKnownInputs);
    if (!input.lost_beginning()) return take(input);

    if (unpacker.file().is_stream) {
      fail(ErrorCode::conflict,
           "{} runs like an input that the store has for over {} MiB, and then differs; save it to "
           "a file and name that, or pass {} to add all of it",
           unpacker.name(), text::kMostHeldBytes >> 20, say::option("again", true));
    }
    text::Unpacker second({&unpacker.file(), 1});
    for (std::size_t i = 0; i <= member; ++i) second.next();
    InputFile again(second, decoder_, stated_, options_);
    take(again);
  }

  void take(InputFile& input) {
    const text::Fingerprint whole = input.read(loader_);
    record_.add(whole, loader_.end_file());
  }

  const ImportOptions& options_;
  const Format* stated_;
  text::Decoder decoder_;
  Loader loader_;
  ImportRecord record_;
};

}  // namespace

Report import_files(Engine& engine, const Paths& paths, const ImportOptions& options) {
  if (!options.format.empty() &&
      std::ranges::count(import_formats(), format_named(options.format).name) == 0) {
    fail(ErrorCode::invalid_argument, "the format {} cannot be imported; use a table or a dump",
         options.format);
  }
  if (!options.columns.empty()) layout_of_columns(options.columns, options.what);  // Checks them.
  Report report;
  engine.atomically([&] {
    Import job(engine, options);
    for (const std::filesystem::path& path : paths) job.read(without_storage_scheme(path));
    report = job.finish();
  });
  return report;
}

}  // namespace sheaf::formats
