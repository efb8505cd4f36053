#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "storage/input_codec.h"

struct XXH3_state_s;

namespace sheaf::text {

// A prefix's head covers its first bytes: the largest power of two of them, up to this.
inline constexpr std::size_t kHeadBytes = 4096;

std::uint64_t hash_head(std::string_view text);

// Identifies the text that it has been given so far.
class PrefixHasher {
 public:
  PrefixHasher();

  void add(std::string_view text);
  std::uint64_t length() const { return length_; }
  storage::TextPrefix prefix() const;

 private:
  std::unique_ptr<XXH3_state_s, void (*)(XXH3_state_s*)> state_;
  std::string head_;
  std::uint64_t length_ = 0;
};

}  // namespace sheaf::text
