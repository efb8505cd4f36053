// Any bytes are read or refused, and how they are cut into pieces changes nothing.
#include <cmath>
#include <cstdlib>

#include "formats/opencog/opencog.h"

namespace sheaf::formats {
namespace {

// Writes down all that it is given.
class Transcript final : public Sink {
 public:
  void let_repeats_replace() override {}
  WordId intern(std::string_view word, bool is_class) override {
    text.append(word) += is_class ? 'C' : 'W';
    return WordId{0};
  }
  void word(WordId, double count) override { add_count(count); }
  void pair(PairKey, double count, std::optional<double> mi) override {
    add_count(count);
    if (mi && std::isinf(*mi)) std::abort();
  }
  void section(WordId, Disjunct disjunct, double count) override {
    add_count(count);
    if (disjunct.connectors.empty()) std::abort();
  }
  void membership(const Membership& membership) override { add_count(membership.weight); }
  void skip(std::string_view reason, std::uint64_t) override { text += reason; }

  std::string text;

 private:
  void add_count(double count) {
    if (count < 0 || count > kMaxCount) std::abort();
    text += std::to_string(count);
  }
};

std::string transcribe(std::string_view bytes, std::size_t piece) {
  Transcript transcript;
  Input input("input", [&] {
    const std::string_view next = bytes.substr(0, piece);
    bytes.remove_prefix(next.size());
    return next;
  });
  try {
    read_atomese(input, transcript);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::bad_input) std::abort();
    // The rest of the message may quote as much as happened to be read.
    const std::string_view message = error.what();
    transcript.text += message.substr(0, message.find(' '));
  }
  return transcript.text;
}

}  // namespace
}  // namespace sheaf::formats

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace sheaf::formats;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  is_atomese(bytes);
  if (transcribe(bytes, size) != transcribe(bytes, 1 + size % 7)) std::abort();
  return 0;
}
