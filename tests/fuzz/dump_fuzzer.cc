// Any bytes are restored to a store that verifies, or refused without a trace.
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <sstream>

#include "sheaf/maintenance.h"
#include "storage/codec/dump_stream.h"
#include "storage/codec/page_codec.h"

namespace sheaf::storage {
namespace {

// A fuzzer cannot guess checksums, so its frames get the right ones.
std::string resealed(std::string_view bytes) {
  const auto skip = [&](std::size_t count) { bytes.remove_prefix(std::min(count, bytes.size())); };
  std::ostringstream out;
  DumpWriter writer(out);
  skip(out.view().size());
  for (std::uint64_t size = 0; bytes.size() >= 2 * sizeof size; skip(size)) {
    std::memcpy(&size, bytes.data(), sizeof size);
    skip(2 * sizeof size);
    writer.write(bytes.substr(0, size));
  }
  return out.str();
}

bool accepted(const std::function<void()>& read, ErrorCode refusal) {
  try {
    read();
    return true;
  } catch (const Error& error) {
    if (error.code() != refusal && error.code() != ErrorCode::newer_format) std::abort();
    return false;
  }
}

void decode(const std::string& bytes) {
  std::istringstream in(bytes);
  DumpReader reader(in);
  Records records;
  records.resize(kPageRecords);
  for (DumpFrame frame = reader.read(); !frame.end; frame = reader.read()) {
    if (is_list(frame.collection)) {
      decode_entries(frame.page);
    } else {
      decode_records(frame.page, records.keys, records.values);
    }
  }
}

void restore_and_verify(const std::string& bytes) {
  const auto folder =
      std::filesystem::temp_directory_path() / ("sheaf-fuzz-" + std::to_string(getpid()));
  std::filesystem::create_directory(folder);
  std::istringstream in(bytes);
  if (accepted([&] { restore(in, folder / "store"); }, ErrorCode::bad_input)) {
    verify(folder / "store");
    std::filesystem::remove_all(folder / "store");
  }
  std::filesystem::remove(folder);  // Throws unless it is empty.
}

}  // namespace
}  // namespace sheaf::storage

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace sheaf::storage;
  const std::string raw(reinterpret_cast<const char*>(data), size);
  const std::string sealed = resealed(raw);
  accepted([&] { decode(raw); }, sheaf::ErrorCode::damaged);
  // Making a store is a hundred times slower than decoding, so only some inputs go that far.
  const bool decodes = accepted([&] { decode(sealed); }, sheaf::ErrorCode::damaged);
  if (decodes && checksum_of(sealed) % 16 == 0) restore_and_verify(sealed);
  return 0;
}
