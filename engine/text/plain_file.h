// Reading one large file on several threads. That works for UTF-8 that is neither packed nor in
// records, since any stretch of it can be checked and given LF line ends without the rest. Each
// piece begins at a multiple of the pieces' size, or just after the character or CRLF there.
#pragma once

#include <deque>
#include <future>
#include <mutex>
#include <optional>

#include "engine/text/byte_stream.h"
#include "engine/text/text_piece.h"

namespace sheaf::text {

// Lends strings, and takes them back when their last user lets go. Memory that is fresh from the
// system costs more than reading a file into it. Copies share the strings, from any thread.
class StringPool {
 public:
  // With whatever it held last.
  std::shared_ptr<std::string> borrow() const;

 private:
  struct Idle {
    std::mutex mutex;
    std::vector<std::string> strings;
    std::size_t made = 0;
  };

  std::shared_ptr<Idle> idle_ = std::make_shared<Idle>();
};

class PlainFile {
 public:
  // Reads the first piece at once. From the first `next` on, `threads` more are read ahead.
  PlainFile(const ListedFile& file, std::size_t piece_bytes, unsigned threads, StringPool pool,
            std::stop_token stop = {});

  // Empty at the file's end, and where its bytes are not text.
  std::optional<TextPiece> next();
  bool met_bad_bytes() const { return bad_; }

  // In the file.
  std::uint64_t bytes_done() const {
    return ended_ ? size_ : std::min(given_ * piece_bytes_, size_);
  }

 private:
  struct Read {
    TextPiece piece;
    bool last;
    bool bad;  // The piece ends before bytes that are not text.
  };

  Read read(std::uint64_t number) const;

  const ReadAt read_at_;
  const std::uint64_t size_;  // When it was listed.
  const std::size_t piece_bytes_;
  const unsigned threads_;
  const StringPool pool_;

  std::uint64_t given_ = 0;
  bool ended_ = false;
  bool bad_ = false;
  std::deque<std::future<Read>> ahead_;  // Last, since its threads use the rest.
};

}  // namespace sheaf::text
