// Streams of bits, lowest first. Both ends move 8 bytes at a time, so a stream ends in 8 spare
// ones.
#pragma once

#include <bit>
#include <cstring>
#include <utility>

#include "storage/codec/columns.h"
#include "storage/codec/message.h"

namespace sheaf::storage {

static_assert(std::endian::native == std::endian::little);

inline constexpr unsigned kMaxFieldBits = 56;

constexpr std::uint64_t bit(unsigned position) { return std::uint64_t{1} << position; }

class BitWriter {
 public:
  explicit BitWriter(std::size_t most_fields)
      : bytes_(most_fields * kMaxFieldBits / 8 + sizeof pending_), next_(bytes_.data()) {}

  // `field` has no bits above its `width`, which is at most kMaxFieldBits.
  void put(std::uint64_t field, unsigned width) {
    pending_ |= field << fill_;
    fill_ += width;
    std::memcpy(next_, &pending_, sizeof pending_);
    next_ += fill_ / 8;
    pending_ >>= fill_ & ~7U;
    fill_ &= 7U;
  }

  capnp::Data::Reader finish() {
    std::memcpy(next_, &pending_, sizeof pending_);
    return {bytes_.data(), static_cast<std::size_t>(next_ - bytes_.data()) + sizeof pending_};
  }

 private:
  RawVector<kj::byte> bytes_;
  kj::byte* next_;
  std::uint64_t pending_ = 0;
  unsigned fill_ = 0;
};

inline std::uint64_t load_word(capnp::Data::Reader bytes, std::size_t offset) {
  std::uint64_t word = 0;
  require_well_formed(offset + sizeof word <= bytes.size());
  std::memcpy(&word, bytes.begin() + offset, sizeof word);
  return word;
}

class BitReader {
 public:
  explicit BitReader(capnp::Data::Reader bytes) : bytes_(bytes) {}

  std::uint64_t take(unsigned width) {
    const std::uint64_t word = load_word(bytes_, position_ / 8) >> position_ % 8;
    position_ += width;
    return word & (bit(width) - 1);
  }

 private:
  capnp::Data::Reader bytes_;
  std::size_t position_ = 0;
};

// Reads the number of zeros before each one.
class UnaryReader {
 public:
  explicit UnaryReader(capnp::Data::Reader bytes) : bytes_(bytes) {}

  std::size_t take() {
    while (word_ == 0) {
      word_ = load_word(bytes_, loaded_ / 8);
      loaded_ += 64;
    }
    const std::size_t one = loaded_ - 64 + std::countr_zero(word_);
    word_ &= word_ - 1;
    return one - std::exchange(position_, one + 1);
  }

 private:
  capnp::Data::Reader bytes_;
  std::uint64_t word_ = 0;
  std::size_t loaded_ = 0;
  std::size_t position_ = 0;
};

}  // namespace sheaf::storage
