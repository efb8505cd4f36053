#include "engine/text/lexicon.h"

#include <xxhash.h>

#include "base/fail.h"

namespace sheaf::text {

Token Lexicon::intern(std::string_view word) {
  const auto index = static_cast<Token>(XXH3_64bits(word.data(), word.size()) >> (64 - kShardBits));
  Shard& shard = shards_[index];
  const std::scoped_lock lock(shard.mutex);
  const Token token = index_of(shard.words.intern(word)) << kShardBits | index;
  if (token >> kTokenBits != 0) {
    fail(ErrorCode::bad_input, "the files have about {} different words; read fewer at a time",
         1U << kTokenBits);
  }
  return token;
}

std::string Lexicon::text(Token token) const {
  const Shard& shard = shards_[token % shards_.size()];
  const std::scoped_lock lock(shard.mutex);
  return shard.words[WordId{token >> kShardBits}].text;
}

}  // namespace sheaf::text
