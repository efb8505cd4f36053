#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "formats/formats.h"
#include "formats/loader.h"
#include "formats/opencog/opencog.h"
#include "formats/tables/tables.h"
#include "sheaf/maintenance.h"

namespace sheaf::formats {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMagicBytes = 16;
constexpr std::size_t kSniffedBytes = 1 << 16;

// The first bytes of standard input, which stay there to be read.
std::string peek_standard_input() {
  std::string head(kMagicBytes, '\0');
  ssize_t size = pread(STDIN_FILENO, head.data(), head.size(), lseek(STDIN_FILENO, 0, SEEK_CUR));
  if (std::array<int, 2> copy{}; size < 0 && pipe2(copy.data(), O_CLOEXEC) == 0) {
    size = tee(STDIN_FILENO, copy[1], head.size(), 0);
    if (size > 0) size = read(copy[0], head.data(), head.size());
    close(copy[0]);
    close(copy[1]);
  }
  head.resize(std::max<ssize_t>(size, 0));
  return head;
}

bool holds_dump(const fs::path& path) {
  if (path == "-") return is_dump(peek_standard_input());
  std::error_code ignored;
  std::string head(kMagicBytes, '\0');
  return fs::is_regular_file(path, ignored) &&
         std::ifstream(path, std::ios::binary).read(head.data(), kMagicBytes) && is_dump(head);
}

Format format_of_text(Input& input) {
  const std::string_view name = input.name();
  const std::string_view head = input.peek(kSniffedBytes);
  if (head.starts_with(kMatrixBanner)) return Format::mtx;
  if (name.ends_with(".tsv") || name.ends_with(".csv")) return Format::tsv;
  return name.ends_with(".scm") || is_atomese(head) ? Format::atomese : Format::tsv;
}

// Whether a file only names the rows or columns of a matrix beside it.
bool is_companion(std::string_view name) {
  return std::ranges::any_of(std::array{kVocabularySuffix, kDisjunctsSuffix}, [&](auto suffix) {
    std::error_code ignored;
    return name.ends_with(suffix) &&
           fs::exists(fs::path(name.substr(0, name.size() - suffix.size())) += ".mtx", ignored);
  });
}

class Import {
 public:
  Import(Engine& engine, const ImportOptions& options)
      : engine_(engine), options_(options), loader_(engine) {}

  void read(const fs::path& path) {
    if (is_store(path)) {
      fail(ErrorCode::invalid_argument, "{} is a store; add it with `sheaf merge`", path.string());
    }
    const std::optional<Format> format = options_.format;
    if (format ? format == Format::dump : holds_dump(path)) {
      read_dump(path);
    } else if (format ? format == Format::atomspace_rocks : is_database(path)) {
      loader_.begin_file();
      read_database(path, options_.observer, loader_);
      loader_.end_file();
    } else {
      TextReader text({path}, options_.encoding);
      while (text.next_file()) {
        if (!is_companion(text.name())) read_text(text);
      }
    }
  }

  Report finish() { return loader_.finish(); }

 private:
  void read_dump(const fs::path& path) {
    std::ifstream file;
    if (path != "-") file.open(path, std::ios::binary);
    if (!file) fail(ErrorCode::not_found, "cannot open {}; check its name", path.string());
    const ScratchFolder scratch(fs::temp_directory_path());
    const fs::path store = scratch.path() / "store";
    try {
      restore(path == "-" ? std::cin : file, store, options_.observer);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::bad_input) throw;
      fail(ErrorCode::bad_input, "{}: {}", path.string(), error.what());
    }
    loader_.merge(Reader::open(store), options_.again);
  }

  void read_text(TextReader& text) {
    Input input(text.name(), [&] {
      Progress progress = text.progress();
      progress.stage = "import";
      report_progress(options_.observer, progress);
      return text.read();
    });
    const Format format = options_.format ? *options_.format : format_of_text(input);
    loader_.begin_file();
    if (format == Format::atomese) {
      read_atomese(input, loader_);
    } else if (format == Format::mtx) {
      read_matrix(input, options_, engine_, loader_);
    } else {
      read_table(input, options_, loader_);
    }
    loader_.end_file();
  }

  Engine& engine_;
  const ImportOptions& options_;
  Loader loader_;
};

}  // namespace

Report import_files(Engine& engine, const Paths& paths, const ImportOptions& options) {
  if (options.format >= Format::link_grammar) {
    fail(ErrorCode::invalid_argument, "a dictionary holds no counts, so it cannot be imported");
  }
  Report report;
  engine.atomically([&] {
    Import job(engine, options);
    for (const fs::path& path : paths) job.read(path);
    report = job.finish();
  });
  return report;
}

}  // namespace sheaf::formats
