// A whole store as one stream. The storage layer defines the bytes.

#include <istream>

#include "base/environment.h"
#include "base/scratch_folder.h"
#include "formats/registry.h"
#include "sheaf/maintenance.h"

namespace sheaf::formats {
namespace {

class WindowBuffer final : public std::streambuf {
 public:
  explicit WindowBuffer(TextWindow& input) : input_(input) {}

 private:
  int_type underflow() override {
    piece_ = input_.peek(1);
    input_.consume(piece_.size());
    setg(piece_.data(), piece_.data(), piece_.data() + piece_.size());
    return piece_.empty() ? traits_type::eof() : traits_type::to_int_type(piece_[0]);
  }

  TextWindow& input_;
  std::string piece_;
};

}  // namespace

void write_dump(Selection& selection, Output& out) {
  dump(selection.store(), out.stream(), selection.observer());
  const Info& info = selection.info();
  selection.report() = {info.words, info.pairs, info.sections,
                        selection.view().memberships().size()};
}

// Restores the dump as a temporary store, and merges that.
void read_dump(TextWindow& input, const ImportTarget& target) {
  WindowBuffer buffer(input);
  std::istream in(&buffer);
  in.exceptions(std::ios::badbit);  // Lets the unpacker's errors through.
  const ScratchFolder scratch(temporary_folder());
  const std::filesystem::path store = scratch.path() / "store";
  try {
    restore(in, store, target.options.observer);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::bad_input) throw;
    throw Rejection(error.what());
  }
  target.sink.merge(Reader::open(store), target.options.again);
}

}  // namespace sheaf::formats
