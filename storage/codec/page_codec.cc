#include "storage/codec/page_codec.h"

#include <algorithm>

#include "storage/codec/bits.h"
#include "storage/codec/numbers.h"

namespace sheaf::storage {
namespace {

using Page = schema::RecordPage;
using Numbers = RawVector<std::uint64_t>;

// Rotated left by one, a double is its exponent above its fraction and sign.
constexpr unsigned kFractionBits = 53;

void write_keys(std::span<const Key> keys, Page::Builder out) {
  std::vector<std::uint64_t> row_gaps;
  std::vector<std::uint64_t> row_lengths;
  Numbers column_gaps(keys.size());
  std::uint32_t next_row = high_of(keys.front());
  out.setFirstRow(next_row);
  for (std::size_t i = 0; i < keys.size();) {
    const std::size_t start = i;
    const std::uint32_t row = high_of(keys[i]);
    for (Key next = make_key(row, 0); i < keys.size() && high_of(keys[i]) == row; ++i) {
      column_gaps[i] = keys[i] - std::exchange(next, keys[i] + 1);
    }
    row_gaps.push_back(row - std::exchange(next_row, row + 1));
    row_lengths.push_back(i - start - 1);
  }
  write_numbers(row_gaps, out.initRowGaps());
  write_numbers(row_lengths, out.initRowLengths());
  write_numbers(column_gaps, out.initColumnGaps());
}

std::size_t read_keys(Page::Reader in, std::span<Key> keys) {
  const Numbers row_gaps = read_numbers(in.getRowGaps());
  const Numbers row_lengths = read_numbers(in.getRowLengths());
  const Numbers column_gaps = read_numbers(in.getColumnGaps());
  const std::size_t count = column_gaps.size();
  require_well_formed(count <= keys.size() && row_gaps.size() == row_lengths.size());
  std::uint64_t row = in.getFirstRow();
  std::size_t i = 0;
  for (std::size_t r = 0; r < row_gaps.size(); ++r, ++row) {
    row += row_gaps[r];
    const std::size_t end = i + row_lengths[r] + 1;
    require_well_formed(end <= count);
    for (Key key = row << 32; i < end; ++i, ++key) keys[i] = key += column_gaps[i];
  }
  require_well_formed(i == count);
  return count;
}

bool is_whole(double value) {
  return !std::signbit(value) && value <= static_cast<double>(kMaxNumber) &&
         value == static_cast<double>(static_cast<std::int64_t>(value));
}

void write_whole(std::span<const double> values, Page::Whole::Builder out) {
  if (values.empty()) return;
  const double least = std::ranges::min(values);
  Numbers excess(values.size());
  std::ranges::transform(values, excess.begin(),
                         [&](double value) { return static_cast<std::int64_t>(value - least); });
  out.setLeast(static_cast<std::uint64_t>(least));
  write_numbers(excess, out.initExcess());
}

void read_whole(Page::Whole::Reader in, std::span<double> values) {
  const Numbers excess = read_numbers(in.getExcess());
  require_well_formed(excess.size() == values.size());
  std::ranges::transform(excess, values.begin(), [least = in.getLeast()](std::uint64_t more) {
    return static_cast<double>(static_cast<std::int64_t>(least + more));
  });
}

void write_real(std::span<const double> values, Page::Real::Builder out) {
  Numbers exponents(values.size());
  BitWriter fractions(values.size());
  std::uint64_t top = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto bits = std::rotl(std::bit_cast<std::uint64_t>(values[i]), 1);
    fractions.put(bits & (bit(kFractionBits) - 1), kFractionBits);
    exponents[i] = bits >> kFractionBits;
    top = std::max(top, bits >> kFractionBits);
  }
  for (std::uint64_t& exponent : exponents) exponent = top - exponent;
  out.setTopExponent(top);
  write_numbers(exponents, out.initExponentDrops());
  out.setFractions(fractions.finish());
}

void read_real(Page::Real::Reader in, std::span<double> values) {
  const Numbers drops = read_numbers(in.getExponentDrops());
  require_well_formed(drops.size() == values.size());
  BitReader fractions(in.getFractions());
  std::ranges::transform(drops, values.begin(), [&, top = in.getTopExponent()](std::uint64_t drop) {
    const std::uint64_t bits = (top - drop) << kFractionBits | fractions.take(kFractionBits);
    return std::bit_cast<double>(std::rotr(bits, 1));
  });
}

// Notes where the tombstones stand, and returns the other values.
std::vector<double> write_tombstones(std::span<const double> values, Page::Builder out) {
  std::vector<double> present;
  std::vector<std::uint64_t> gaps;
  std::size_t before_last = 0;
  for (const double value : values) {
    if (is_absent(value)) {
      gaps.push_back(present.size() - std::exchange(before_last, present.size()));
    } else {
      present.push_back(value);
    }
  }
  write_numbers(gaps, out.initErasedGaps());
  return present;
}

void write_values(std::span<const double> values, Page::Builder out) {
  std::vector<double> present;
  if (std::ranges::any_of(values, [](double value) { return is_absent(value); })) {
    values = present = write_tombstones(values, out);
  }
  if (std::ranges::all_of(values, [](double value) { return is_whole(value); })) {
    write_whole(values, out.initWhole());
  } else {
    write_real(values, out.initReal());
  }
}

void read_values(Page::Reader in, std::span<double> values) {
  const Numbers gaps = read_numbers(in.getErasedGaps());
  require_well_formed(gaps.size() <= values.size());
  std::span<double> present = values.subspan(gaps.size());
  if (in.isWhole()) {
    read_whole(in.getWhole(), present);
  } else {
    require_well_formed(in.isReal());
    read_real(in.getReal(), present);
  }
  // The values were decoded to the end of the column. Each moves forward past its tombstones.
  auto next = values.begin();
  for (const std::uint64_t gap : gaps) {
    require_well_formed(gap <= present.size());
    next = std::ranges::copy(present.first(gap), next).out;
    *next++ = kAbsent;
    present = present.subspan(gap);
  }
}

}  // namespace

std::string encode_records(const Batch& records) {
  return write_message<Page>([&](Page::Builder out) {
    write_keys(records.keys, out);
    write_values(records.values, out);
  });
}

std::size_t decode_records(const std::string& page, std::span<Key> keys, std::span<double> values) {
  return read_message<Page>(page, [&](Page::Reader in) {
    const std::size_t count = read_keys(in, keys);
    read_values(in, values.first(count));
    return count;
  });
}

std::string encode_entries(const Entries& entries) {
  return write_message<schema::ListPage>([&](schema::ListPage::Builder out) {
    write_numbers(entries.lengths, out.initLengths());
    out.setBytes(as_data(entries.bytes));
  });
}

Entries decode_entries(const std::string& page) {
  return read_message<schema::ListPage>(page, [](schema::ListPage::Reader in) {
    const Numbers lengths = read_numbers(in.getLengths());
    Entries entries{{lengths.begin(), lengths.end()}, std::string(as_view(in.getBytes()))};
    std::size_t left = entries.bytes.size();
    for (const std::uint64_t length : lengths) {
      require_well_formed(length <= left);
      left -= length;
    }
    require_well_formed(left == 0);
    return entries;
  });
}

}  // namespace sheaf::storage
