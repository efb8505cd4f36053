#pragma once

#include <atomic>
#include <condition_variable>
#include <map>
#include <thread>

#include "engine/text/tokenizer.h"

namespace sheaf::text {

struct ReadOptions {
  TokenRules rules{};
  Decoding decoding{};
  unsigned threads = 0;  // 0: one for each core.
  Planner* planner = nullptr;
  std::size_t block_bytes = kBlockBytes;
  // Enough to go on reading all the while that a GPU takes to start.
  std::size_t bytes_ahead = 96 << 20;
  bool as_text = false;  // As if BlockReader::leave_as_text came before the first block.
};

// The reading that `options` ask for, where a rule that is not set has its default.
ReadOptions read_options(const TextOptions& options, Syntax syntax);

// Tokenizes inputs on all cores, ahead of the caller, who gets the blocks in order.
class BlockReader {
 public:
  BlockReader(std::vector<ListedFile> files, const ReadOptions& options);
  BlockReader(std::string_view utf8, const ReadOptions& options);
  BlockReader(const BlockReader&) = delete;
  BlockReader& operator=(const BlockReader&) = delete;
  ~BlockReader();

  const TokenRules& rules() const { return options_.rules; }
  Lexicon& lexicon() { return lexicon_; }
  unsigned threads() const;

  // Whether `next` would return at once, after waiting for that at most so long.
  bool wait(std::chrono::milliseconds limit);

  // Empty after the last. A failure is thrown where its block would have come.
  std::optional<TokenBlock> next();

  // The blocks that are not cut yet will be left for the caller to tokenize, who must from now on
  // wait, try `next_texts`, and call `next` only if that gives none.
  void leave_as_text() { as_text_ = true; }

  // Those of them that come next and are ready, up to about so many bytes.
  std::vector<TextBlock> next_texts(std::size_t most_bytes);

  // After the last block: the members of archives that were left out for their names.
  Paths hidden_members() const { return cutter_.hidden_members(); }

  // From the start until the latest block was ready.
  std::chrono::duration<double> time_taken();

 private:
  struct Outcome {
    std::optional<TokenBlock> block{};
    std::optional<TextBlock> text{};
    std::exception_ptr failure{};

    std::size_t weight() const;  // In bytes of memory.
  };

  void start(unsigned threads);
  void work();
  bool read_block(std::optional<Tokenizer>& tokenizer);
  bool is_ready() const { return outcomes_.contains(taken_); }

  const ReadOptions options_;
  const std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::stop_source stop_;
  Lexicon lexicon_;
  std::atomic<bool> as_text_ = options_.as_text;
  std::atomic<bool> has_text_cutter_ = false;

  std::mutex cutter_mutex_;  // Guards the next three.
  BlockCutter cutter_;
  std::uint64_t cut_ = 0;
  bool all_cut_ = false;

  std::mutex mutex_;  // Guards the next four.
  std::map<std::uint64_t, Outcome> outcomes_;
  std::uint64_t taken_ = 0;
  std::size_t bytes_held_ = 0;
  std::chrono::steady_clock::time_point latest_ = started_;
  std::condition_variable ready_;
  std::condition_variable_any room_;

  std::vector<std::jthread> workers_;
};

}  // namespace sheaf::text
