#pragma once

#include <array>
#include <deque>
#include <mutex>
#include <string>

#include "engine/state/vocabulary.h"

namespace sheaf::text {

// A word's number within one reading. It depends on the threads' timing, unlike a WordId.
using Token = std::uint32_t;

// The words that one reading has met. Safe from several threads.
class Lexicon {
 public:
  static constexpr unsigned kTokenBits = 29;

  Token intern(std::string_view word);
  std::string text(Token token) const;

 private:
  static constexpr unsigned kShardBits = 6;

  struct alignas(64) Shard {
    mutable std::mutex mutex;
    Vocabulary words;
  };

  std::array<Shard, 1U << kShardBits> shards_;
};

// Replaces tokens by what `look_up` makes of their words. It asks once for each word, when that
// first appears, so ids that it hands out come in the order of the text.
template <class Value>
class TokenMap {
 public:
  TokenMap(const Lexicon& lexicon, std::function<Value(std::string)> look_up)
      : lexicon_(lexicon), look_up_(std::move(look_up)) {}

  void append(std::span<const Token> tokens, std::vector<Value>& values) {
    values.resize(values.size() + tokens.size());
    auto value = values.end() - tokens.size();
    std::span known = known_;
    for (const Token token : tokens) {
      if (token >= known.size() || !known[token]) [[unlikely]] {
        known = learn(token);
      }
      *value++ = *known[token];
    }
  }

 private:
  [[gnu::noinline]] std::span<std::optional<Value>> learn(Token token) {
    if (token >= known_.size()) known_.resize(token + 1);
    known_[token] = look_up_(lexicon_.text(token));
    return known_;
  }

  const Lexicon& lexicon_;
  std::function<Value(std::string)> look_up_;
  std::vector<std::optional<Value>> known_;
};

// A TokenMap to texts, which stay valid as long as it does.
class TokenTexts : public TokenMap<std::string_view> {
 public:
  explicit TokenTexts(const Lexicon& lexicon)
      : TokenMap(lexicon, [this](std::string word) -> std::string_view {
          return words_.emplace_back(std::move(word));
        }) {}
  TokenTexts(const TokenTexts&) = delete;
  TokenTexts& operator=(const TokenTexts&) = delete;

 private:
  std::deque<std::string> words_;
};

}  // namespace sheaf::text
