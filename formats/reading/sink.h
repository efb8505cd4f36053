#pragma once

#include "base/rejection.h"
#include "sheaf/reader.h"

namespace sheaf::formats {

// Takes the records that a reader finds in one file.
class Sink {
 public:
  // Stands for a count that a record does not give, where repeats replace.
  static constexpr double kUnset = std::numeric_limits<double>::quiet_NaN();

  // From here on a repeated record replaces the values that it gives, where it would have added.
  virtual void let_repeats_replace() {}

  // The file's pairs have no order. Throws ErrorCode::conflict if the store's have one.
  virtual void require_unordered() {}
  virtual bool is_unordered() const { return false; }

  // The same, and the file gives each pair twice, once in each direction.
  virtual void expect_both_directions() {}

  // Takes a whole store.
  virtual void merge(const Reader& /*store*/, bool /*again*/) {}

  // Rejects text that cannot be a word.
  virtual WordId intern(std::string_view text, bool is_class) = 0;

  virtual void word(WordId word, double count) = 0;

  // `mi` is empty if the file does not speak of MI, and kNoMi if it says that there is none.
  virtual void pair(PairKey key, double count, std::optional<double> mi) = 0;

  virtual void section(WordId word, Disjunct disjunct, double count) = 0;
  virtual void membership(const Membership& membership) = 0;

  // `reason` is a plural, such as "marginals".
  virtual void skip(std::string_view reason, std::uint64_t count = 1) = 0;

 protected:
  ~Sink() = default;
};

// Rejects a number that cannot be a count.
inline double checked_count(double count) {
  if (count != 0 && !(count >= kMinCount && count <= kMaxCount)) {
    reject("{} cannot be a count, which is 0 or lies between {} and {}; mend or remove the record",
           count, kMinCount, kMaxCount);
  }
  return count;
}

}  // namespace sheaf::formats
