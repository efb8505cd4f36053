// Any bytes are read as sound parses or refused, and how they are cut into blocks changes nothing.
#pragma once

#include <fmt/ranges.h>

#include <cstdlib>

#include "engine/text/block_cutter.h"
#include "engine/text/treebank.h"

namespace sheaf::test {

inline std::string transcribe(text::ParsedSentence& sentence) {
  if (!sentence.heads.empty() && sentence.heads.size() != sentence.tokens.size()) std::abort();
  sentence.add_wall();
  for (const std::string_view token : sentence.tokens) {
    if (token.empty() || token.size() > kMaxWordBytes) std::abort();
  }
  std::string line = fmt::format("{}\n", fmt::join(sentence.tokens, "\t"));
  for (const Link link : sentence.links) {
    if (link.left >= link.right || link.right >= sentence.tokens.size()) std::abort();
    line += fmt::format("{}-{} ", link.left, link.right);
  }
  return line;
}

inline std::string transcribe(std::string_view bytes, text::Syntax syntax,
                              std::size_t block_bytes) {
  std::string transcript;
  try {
    text::BlockCutter cutter(text::open_text(bytes), syntax, nullptr, block_bytes);
    while (const auto block = cutter.next()) {
      text::read_parses(block->text(), syntax, block->place(), [&](text::ParsedSentence& sentence) {
        transcript += transcribe(sentence);
      });
    }
  } catch (const Error& error) {
    if (error.code() != ErrorCode::bad_input) std::abort();
    // Bad bytes are met ahead of the blocks, so small ones may show an earlier fault first.
    return "refused";
  }
  return transcript;
}

inline int fuzz_parses(text::Syntax syntax, const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  if (transcribe(bytes, syntax, size) != transcribe(bytes, syntax, 1 + size % 31)) std::abort();
  return 0;
}

}  // namespace sheaf::test
