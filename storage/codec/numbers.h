// Columns of whole numbers in an Exp-Golomb code, with an order k for each block of 64.
//
// Where n + 2^k has m bits below its top one, the prefix is m - k zeros and a one, and the suffix
// is those m bits. Prefixes and suffixes are separate streams, so that decoding a number never
// waits for the load of the one before.
#pragma once

#include <cstdint>
#include <span>

#include "storage/codec/columns.h"
#include "storage/store.capnp.h"

namespace sheaf::storage {

inline constexpr std::uint64_t kMaxNumber = std::uint64_t{1} << 53;

void write_numbers(std::span<const std::uint64_t> numbers, schema::Numbers::Builder out);
RawVector<std::uint64_t> read_numbers(schema::Numbers::Reader in);

}  // namespace sheaf::storage
