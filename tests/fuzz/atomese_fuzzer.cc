// Any bytes are read or refused, and how they are cut into pieces changes nothing.
#include <cmath>
#include <cstdlib>
#include <map>

#include "formats/opencog/opencog.h"

namespace sheaf::formats {
namespace {

using Lines = std::map<std::string, std::string>;

// Writes down all that it is given, each kind in its own order.
class Transcript final : public Sink {
 public:
  WordId intern(std::string_view word, bool is_class) override {
    text["texts"].append(word) += is_class ? 'C' : 'W';
    return WordId{0};
  }
  void word(WordId, double count) override { add_count("words", count); }
  void pair(PairKey, double count, std::optional<double> mi) override {
    add_count("pairs", count);
    if (mi && std::isinf(*mi)) std::abort();
  }
  void section(WordId, Disjunct disjunct, double count) override {
    add_count("sections", count);
    if (disjunct.connectors.empty()) std::abort();
  }
  void membership(const Membership& membership) override {
    add_count("memberships", membership.weight);
  }
  void skip(std::string_view reason, std::uint64_t count) override {
    text[std::string(reason)].append(count, '.');
  }

  Lines text;

 private:
  void add_count(const char* kind, double count) {
    if (count < 0 || count > kMaxCount) std::abort();
    text[kind] += std::to_string(count);
  }
};

Lines transcribe(std::string_view bytes, std::size_t piece) {
  Transcript transcript;
  TextWindow input("input", [&] {
    const std::string_view next = bytes.substr(0, piece);
    bytes.remove_prefix(next.size());
    return next;
  });
  try {
    format_named("atomese").read_file(input, {{}, transcript});
  } catch (const Error& error) {
    if (error.code() != ErrorCode::bad_input) std::abort();
    // The rest of the message may quote as much as happened to be read.
    const std::string_view message = error.what();
    return {{"refused", std::string(message.substr(0, message.find(' ')))}};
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
