#include "engine/stages/read/chunk_coder.h"

#include <algorithm>
#include <cassert>
#include <cstring>

#include "base/parallel.h"
#include "base/pieces.h"
#include "gpu/device.h"

namespace sheaf {
namespace {

// Starting a thread takes about as long as working out this many.
constexpr std::size_t kChunksForThread = 256;

ChunkRecords code_chunks(text::Tokenizer& tokenizer, const BatchText& text,
                         std::span<const std::uint32_t> positions) {
  ChunkRecords records;
  for (const std::uint32_t position : positions) {
    const std::size_t block = text.block_at(position);
    const std::string_view rest = text.rest_of(block, position);
    const std::string_view chunk(rest.begin(), std::ranges::find_if(rest, is_ascii_space));
    // Any copy of a short chunk may stand for the rest, which may lie before a failure.
    const bool is_needed = !records.failure || chunk.size() <= kernels::kLongestKnownChunk;
    // Each branch adds for itself: GCC 12 loses the old value of a span whose assignment throws.
    try {
      records.add(chunk, is_needed ? tokenizer.codes_of(chunk, text.blocks()[block])
                                   : std::span<const text::Code>{});
    } catch (const Error&) {
      records.add(chunk, {});
      if (records.failure) continue;
      records.failure = std::current_exception();
      records.failed_block = block;
    }
  }
  return records;
}

}  // namespace

BatchText::BatchText(std::span<const text::TextBlock> blocks) : blocks_(blocks) {
  assert(!blocks.empty());
  for (const text::TextBlock& block : blocks) {
    nuls_.push_back(gpu::u32((nuls_.empty() ? 0 : size()) + block.text().size()));
  }
}

std::size_t BatchText::block_at(std::size_t position) const {
  return std::ranges::lower_bound(nuls_, position) - nuls_.begin();
}

std::string_view BatchText::rest_of(std::size_t block, std::size_t position) const {
  const std::string_view text = blocks_[block].text();
  return text.substr(text.size() - (nuls_[block] - position));
}

void BatchText::copy(std::size_t position, std::span<std::byte> out) const {
  for (std::size_t block = block_at(position), done = 0; done < out.size(); ++block) {
    const auto part =
        std::as_bytes(std::span(rest_of(block, position + done).substr(0, out.size() - done)));
    std::ranges::copy(part, out.subspan(done).begin());
    done += part.size();
    if (done < out.size()) out[done++] = std::byte{0};
  }
}

void ChunkRecords::add(std::string_view chunk, std::span<const text::Code> codes) {
  bytes += chunk.size();
  if (chunk.size() > kernels::kLongestKnownChunk) chunk = {};  // No slot leads to it.
  const std::size_t start = starts.emplace_back(cells.size());
  const std::size_t text_start = start + kernels::kChunkHeadCells + codes.size();
  cells.resize(text_start + divide_up(chunk.size(), sizeof cells[0]));
  cells[start + kernels::kChunkBytesCell] = chunk.size();
  cells[start + kernels::kChunkCodesCell] = codes.size();
  std::ranges::copy(codes, cells.data() + start + kernels::kChunkHeadCells);
  if (!chunk.empty()) std::memcpy(&cells[text_start], chunk.data(), chunk.size());
  for (const text::Code code : codes) {
    token_limit = std::max(token_limit, (code & text::kTokenMask) + 1);
  }
}

void ChunkRecords::append(const ChunkRecords& later) {
  for (const std::uint32_t start : later.starts) starts.push_back(cells.size() + start);
  cells.insert(cells.end(), later.cells.begin(), later.cells.end());
  bytes += later.bytes;
  token_limit = std::max(token_limit, later.token_limit);
  if (failure) return;
  failure = later.failure;
  failed_block = later.failed_block;
}

ChunkRecords ChunkCoder::records_of(const BatchText& text,
                                    std::span<const std::uint32_t> positions) {
  // Text without spaces has few chunks, but long ones, at least one for each block.
  const std::size_t worthwhile =
      std::max(positions.size() / kChunksForThread,
               std::min(positions.size(), text.size() / text::kBlockBytes));
  std::vector<ChunkRecords> parts(std::clamp<std::size_t>(worthwhile, 1, threads_));
  while (tokenizers_.size() < parts.size()) tokenizers_.emplace_back(rules_, lexicon_);
  parallel_for(parts.size(), [&](std::size_t part) {
    const std::size_t first = positions.size() * part / parts.size();
    const std::size_t last = positions.size() * (part + 1) / parts.size();
    parts[part] = code_chunks(tokenizers_[part], text, positions.subspan(first, last - first));
  });
  ChunkRecords all;
  for (const ChunkRecords& part : parts) all.append(part);
  return all;
}

}  // namespace sheaf
