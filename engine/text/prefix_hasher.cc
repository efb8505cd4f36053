#include "engine/text/prefix_hasher.h"

#include <xxhash.h>

#include <bit>

namespace sheaf::text {

std::uint64_t hash_head(std::string_view text) {
  return XXH3_64bits(text.data(), std::bit_floor(std::min(text.size(), kHeadBytes)));
}

PrefixHasher::PrefixHasher()
    : state_(XXH3_createState(), [](XXH3_state_t* state) { XXH3_freeState(state); }) {
  if (!state_) throw std::bad_alloc();
  XXH3_128bits_reset(state_.get());
}

void PrefixHasher::add(std::string_view text) {
  XXH3_128bits_update(state_.get(), text.data(), text.size());
  head_ += text.substr(0, kHeadBytes - head_.size());
  length_ += text.size();
}

storage::TextPrefix PrefixHasher::prefix() const {
  const XXH128_hash_t digest = XXH3_128bits_digest(state_.get());
  return {length_, digest.low64, digest.high64, hash_head(head_)};
}

}  // namespace sheaf::text
