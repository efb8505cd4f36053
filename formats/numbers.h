// Numbers as text.
#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace sheaf::formats {

// A hash of `key` that is `bits` wide.
inline std::size_t spread(std::uint64_t key, unsigned bits) {
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  return key * kGoldenRatio >> (64 - bits);
}

// The shortest text that reads back as the same double, with no exponent for a whole count.
class Decimal {
 public:
  explicit Decimal(double value) {
    constexpr double kExactLimit = 0x1p53;
    const bool whole = value > 0 && value <= kExactLimit && value == double(std::int64_t(value));
    char* const first = digits_.data();
    char* const last = first + digits_.size();
    const auto written =
        whole ? std::to_chars(first, last, std::int64_t(value)) : std::to_chars(first, last, value);
    size_ = written.ptr - first;
  }

  // 1.125 gets a further zero, since a table may also write 1125 so.
  static Decimal of_count(double value) {
    Decimal count(value);
    const std::size_t point = std::string_view(count).find('.');
    if (value > 1 && point <= 3 && point + 4 == count.size_) count.digits_[count.size_++] = '0';
    return count;
  }

  operator std::string_view() const { return {digits_.data(), size_}; }

 private:
  std::array<char, 32> digits_;
  std::size_t size_;
};

}  // namespace sheaf::formats
