// Pages of records and of list entries. The decoders take any bytes, and throw ErrorCode::damaged
// where those are no page.
#pragma once

#include <string>

#include "storage/codec/columns.h"

namespace sheaf::storage {

inline constexpr std::size_t kPageRecords = 4096;

// Takes 1 to kPageRecords records with rising keys.
std::string encode_records(const Batch& records);

// Fills the start of both columns, and returns how many records the page held.
std::size_t decode_records(const std::string& page, std::span<Key> keys, std::span<double> values);

inline bool fills_a_page(const Entries& entries) {
  return entries.size() == kPageRecords || entries.bytes.size() >= 64 << 10;
}

std::string encode_entries(const Entries& entries);
Entries decode_entries(const std::string& page);

}  // namespace sheaf::storage
