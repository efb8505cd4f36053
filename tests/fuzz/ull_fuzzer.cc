#include "tests/fuzz/parses.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return sheaf::test::fuzz_parses(sheaf::text::Syntax::ull, data, size);
}
