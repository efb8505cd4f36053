#include "engine/text/block_reader.h"

#include <cassert>
#include <utility>

#include "base/fail.h"
#include "base/parallel.h"
#include "base/say.h"

namespace sheaf::text {
namespace {

unsigned thread_count(const ReadOptions& options) {
  return options.threads != 0 ? options.threads : core_count();
}

}  // namespace

std::size_t BlockReader::Outcome::weight() const {
  constexpr std::size_t kOverhead = 1024;
  if (text) return kOverhead + text->text().size();
  if (!block) return 0;
  return kOverhead + sizeof(Token) * (block->tokens.size() + block->ends.capacity()) +
         sizeof(Link) * block->links.capacity();
}

ReadOptions read_options(const TextOptions& options, Syntax syntax) {
  const TokenRules rules{syntax, options.rules.letter_case.value_or(default_case(syntax)),
                         options.rules.wall.value_or(false)};
  return {.rules = rules, .decoding = decoding_of(options, syntax), .threads = options.threads};
}

BlockReader::BlockReader(std::vector<ListedFile> files, const ReadOptions& options)
    : options_(options),
      cutter_(
          open_files(std::move(files), options.decoding, thread_count(options), stop_.get_token()),
          options.rules.syntax, options.planner, options.block_bytes) {
  start(thread_count(options));
}

BlockReader::BlockReader(std::string_view utf8, const ReadOptions& options)
    : options_(options),
      cutter_(open_text(utf8), options.rules.syntax, nullptr, options.block_bytes) {
  if (!options.decoding.field.empty()) {
    fail(ErrorCode::invalid_argument, "{} reads files of records; pass the field's text itself",
         say::option("field"));
  }
  if (const std::size_t blocks = utf8.size() / options.block_bytes; blocks > 0) {
    start(std::min<std::size_t>(thread_count(options), blocks));
  } else {
    work();  // One block is not worth a thread.
  }
}

BlockReader::~BlockReader() { stop_.request_stop(); }

unsigned BlockReader::threads() const { return thread_count(options_); }

void BlockReader::start(unsigned threads) {
  try {
    while (workers_.size() < threads) workers_.emplace_back([this] { work(); });
  } catch (const std::system_error& error) {
    if (workers_.empty()) fail(ErrorCode::io, "cannot start a thread to read: {}", error.what());
  }
}

void BlockReader::work() {
  std::optional<Tokenizer> tokenizer;
  bool cuts_text = false;  // Once cutting is all that is left to do, one thread does it.
  while (read_block(tokenizer)) {
    if (as_text_ && !std::exchange(cuts_text, true) && has_text_cutter_.exchange(true)) return;
    std::unique_lock lock(mutex_);
    room_.wait(lock, stop_.get_token(), [this] { return bytes_held_ <= options_.bytes_ahead; });
  }
}

// Only cutting is serial. False when there is nothing more to do.
bool BlockReader::read_block(std::optional<Tokenizer>& tokenizer) {
  std::unique_lock cutting(cutter_mutex_);
  if (all_cut_ || stop_.stop_requested()) return false;
  const std::uint64_t number = cut_++;
  Outcome outcome;
  try {
    all_cut_ = true;  // If the cutter throws.
    std::optional<TextBlock> text = cutter_.next();
    all_cut_ = !text;
    cutting.unlock();
    if (as_text_) {
      outcome.text = std::move(text);
    } else if (text) {
      if (!tokenizer) tokenizer.emplace(options_.rules, lexicon_);
      outcome.block = tokenizer->tokenize(*text);
    }
  } catch (...) {
    outcome.failure = std::current_exception();
  }
  const bool more = outcome.block || outcome.text;
  const std::scoped_lock lock(mutex_);
  bytes_held_ += outcome.weight();
  latest_ = std::chrono::steady_clock::now();
  outcomes_.emplace(number, std::move(outcome));
  if (number == taken_) ready_.notify_one();
  return more;
}

bool BlockReader::wait(std::chrono::milliseconds limit) {
  std::unique_lock lock(mutex_);
  return ready_.wait_for(lock, limit, [this] { return is_ready(); });
}

std::optional<TokenBlock> BlockReader::next() {
  std::unique_lock lock(mutex_);
  ready_.wait(lock, [this] { return is_ready(); });
  Outcome& outcome = outcomes_.at(taken_);
  if (outcome.failure) std::rethrow_exception(outcome.failure);
  assert(!outcome.text);
  if (!outcome.block) return std::nullopt;
  bytes_held_ -= outcome.weight();
  const auto taken = outcomes_.extract(taken_++);
  if (bytes_held_ <= options_.bytes_ahead) room_.notify_all();
  return std::move(taken.mapped().block);
}

std::vector<TextBlock> BlockReader::next_texts(std::size_t most_bytes) {
  const std::scoped_lock lock(mutex_);
  std::vector<TextBlock> texts;
  std::size_t bytes = 0;
  while (bytes < most_bytes && is_ready() && outcomes_.at(taken_).text) {
    Outcome& outcome = outcomes_.at(taken_);
    bytes += outcome.weight();
    texts.push_back(std::move(*outcome.text));
    outcomes_.erase(taken_++);
  }
  bytes_held_ -= bytes;
  if (bytes > 0) room_.notify_all();
  return texts;
}

std::chrono::duration<double> BlockReader::time_taken() {
  const std::scoped_lock lock(mutex_);
  return latest_ - started_;
}

}  // namespace sheaf::text
