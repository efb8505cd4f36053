// An import: walk through the inputs, tell each one's format, and let its reader hand the records
// to one Loader, all within one transaction.

#include <algorithm>
#include <istream>

#include "base/say.h"
#include "engine/text/decoder.h"
#include "engine/text/unpacker.h"
#include "formats/opencog/opencog.h"
#include "formats/reading/loader.h"
#include "formats/registry.h"
#include "formats/tables/layout.h"
#include "formats/tables/tables.h"
#include "sheaf/maintenance.h"

namespace sheaf::formats {
namespace {

constexpr std::size_t kSniffedBytes = 1 << 16;

// The unpacker's current input as a stream, whose first bytes can be seen before they are read.
class UnpackedBytes final : public std::streambuf {
 public:
  explicit UnpackedBytes(text::Unpacker& unpacker) : unpacker_(unpacker) { fill(); }

  std::string_view head() const { return {gptr(), egptr()}; }

 private:
  int_type underflow() override {
    return fill() == 0 ? traits_type::eof() : traits_type::to_int_type(*gptr());
  }

  std::size_t fill() {
    const std::size_t size = unpacker_.read({buffer_.get(), kSniffedBytes});
    setg(buffer_.get(), buffer_.get(), buffer_.get() + size);
    return size;
  }

  text::Unpacker& unpacker_;
  std::unique_ptr<char[]> buffer_ = std::make_unique_for_overwrite<char[]>(kSniffedBytes);
};

// By its content, or else its name. What nothing claims is a table.
const Format& format_of_text(TextWindow& input) {
  const std::string_view head = input.peek(kSniffedBytes);
  const Format* format = find_format([&](const Format& one) {
    return one.read_text != nullptr && one.fits_head != nullptr && one.fits_head(head);
  });
  // A table's first cells can look like Atomese.
  const bool named_as_table = input.name().ends_with(".tsv") || input.name().ends_with(".csv");
  if (format != nullptr && (!named_as_table || format->scope == Format::Scope::one_table)) {
    return *format;
  }
  format = find_format([&](const Format& one) {
    return one.read_text != nullptr && one.has_extension_of(input.name());
  });
  return format != nullptr ? *format : format_named("tsv");
}

class Import {
 public:
  Import(Engine& engine, const ImportOptions& options)
      : options_(options),
        stated_(options.format.empty() ? nullptr : &format_named(options.format)),
        decoder_(options.encoding),
        loader_(engine) {}

  void read(const std::filesystem::path& path) {
    if (is_store(path)) {
      fail(ErrorCode::invalid_argument, "{} is a store; add it with {}", path.string(),
           say::call("merge"));
    }
    const Format* format = stated_or(
        [&](const Format& one) { return one.fits_folder != nullptr && one.fits_folder(path); });
    if (format != nullptr && format->read_folder != nullptr) {
      format->read_folder(path, {options_, loader_});
      return loader_.end_file();
    }
    const text::FileList list = text::list_files({path});
    text::Unpacker unpacker(list.files);
    while (unpacker.next()) {
      if (is_matrix_companion(unpacker.name())) continue;
      read_file(unpacker);
      loader_.end_file();
    }
    loader_.skip("hidden files", list.hidden.size() + unpacker.hidden_members().size());
  }

  Report finish() { return loader_.finish(); }

 private:
  const Format* stated_or(const std::function<bool(const Format&)>& fits) const {
    return stated_ != nullptr ? stated_ : find_format(fits);
  }

  void read_file(text::Unpacker& unpacker) {
    UnpackedBytes bytes(unpacker);
    const Format* format = stated_or([&](const Format& one) {
      return one.read_bytes != nullptr && one.fits_head(bytes.head());
    });
    if (format != nullptr && format->read_bytes != nullptr) {
      std::istream stream(&bytes);
      stream.exceptions(std::ios::badbit);  // Lets the unpacker's errors through.
      return with_place(
          [&] {
            format->read_bytes(stream, {options_, loader_});
          },
          [&] { return unpacker.name(); });
    }

    decoder_.start(unpacker.name(), [&](std::span<char> buffer) {
      return bytes.sgetn(buffer.data(), std::ssize(buffer));
    });
    TextWindow input(unpacker.name(), [&] {
      Progress progress = unpacker.progress();
      progress.stage = "import";
      report_progress(options_.observer, progress);
      return decoder_.read();
    });
    if (format == nullptr) format = &format_of_text(input);
    with_place(
        [&] {
          format->read_text(input, {options_, loader_});
        },
        [&] { return input.place(); });
  }

  const ImportOptions& options_;
  const Format* stated_;
  text::Decoder decoder_;
  Loader loader_;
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
