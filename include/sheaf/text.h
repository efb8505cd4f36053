// Text files, read without a store or a device. A path is a file, a folder, a compressed file, an
// archive, or `-` for standard input.
#pragma once

#include <filesystem>
#include <memory>

#include "sheaf/error.h"
#include "sheaf/types.h"

namespace sheaf {

using Paths = std::vector<std::filesystem::path>;

// How text becomes sentences.
struct TextOptions {
  // Each line is a sentence, split on ASCII white space.
  bool tokenized = false;
  // Such as windows-1252. Default: UTF-8, or what a byte order mark says.
  std::string encoding{};
  Rules rules{};
  // How many threads split the text. Default: one for each core.
  unsigned threads = 0;
  // Raw text in which each line end also ends a sentence.
  bool lines = false;
  // Read this field of each record in JSON Lines, CSV or TSV. Default: text, in files that end in
  // .jsonl, .ndjson or .csv.
  std::string field{};
  // Of the files in folders and archives, read only those that match one of these globs.
  std::vector<std::string> include{};
  // Of the files in folders and archives, leave out those that match one of these globs.
  std::vector<std::string> exclude{};

  bool operator==(const TextOptions&) const = default;
};

// Gets one sentence's tokens, valid during the visit alone.
using SentenceVisitor = std::function<void(std::span<const std::string_view>)>;

// Visits each sentence in order, as counting sees it.
SHEAF_API void tokenize_files(const Paths& paths, const TextOptions& options,
                              const SentenceVisitor& visit);
SHEAF_API void tokenize_text(std::string_view utf8, const TextOptions& options,
                             const SentenceVisitor& visit);

// Streams the files under some paths as valid UTF-8, without a byte order mark and with their line
// ends as they are. Not safe from several threads.
class SHEAF_API TextReader {
 public:
  explicit TextReader(const Paths& paths, const std::string& encoding = {});
  TextReader(const TextReader&) = delete;
  TextReader& operator=(const TextReader&) = delete;
  ~TextReader();

  // Moves to the next file or archive member; false after the last.
  bool next_file();

  // The current file's name, for messages.
  const std::string& name() const;

  // The next piece of the current file, valid until the next call; empty at its end. A piece ends
  // between characters. Throws ErrorCode::bad_input, with file and line, on other bytes.
  std::string_view read();

  // In bytes as they are on disk, over all paths.
  Progress progress() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace sheaf
