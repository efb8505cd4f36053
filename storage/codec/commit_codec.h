// Commit records, index pages and the frames of a dump. The decoders throw ErrorCode::damaged.
#pragma once

#include <optional>

#include "storage/runs/run.h"

namespace sheaf::storage {

std::uint64_t checksum_of(std::string_view bytes);

// Throws ErrorCode::newer_format, naming `what` and both formats.
void require_readable_format(std::string_view what, std::uint64_t format);

std::string encode_index(std::span<const PageRef> pages);
std::vector<PageRef> decode_index(const std::string& page);

// Nothing refers to a commit record, so it ends in its own checksum.
std::string encode_commit(const CommitRecord& record);
CommitRecord decode_commit(const std::string& bytes);

// A page of one collection, or the summary that ends a dump.
struct DumpFrame {
  Collection collection = 0;
  std::string page{};
  std::optional<Summary> end{};
};

std::string encode_frame(const DumpFrame& frame);
DumpFrame decode_frame(const std::string& bytes);

}  // namespace sheaf::storage
