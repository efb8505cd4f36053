#include <functional>

#include "engine/text/decoder.h"
#include "engine/text/unpacker.h"
#include "sheaf/text.h"

namespace sheaf {

class TextReader::Impl {
 public:
  Impl(const Paths& paths, const std::string& encoding)
      : decoder(encoding), list(text::list_files(paths)), unpacker(list.files) {}

  text::Decoder decoder;
  text::FileList list;
  text::Unpacker unpacker;
  bool in_file = false;
};

TextReader::TextReader(const Paths& paths, const std::string& encoding)
    : impl_(std::make_unique<Impl>(paths, encoding)) {}

TextReader::~TextReader() = default;

bool TextReader::next_file() {
  impl_->in_file = false;
  if (!impl_->unpacker.next()) return false;
  impl_->decoder.start(name(), std::bind_front(&text::Unpacker::read, &impl_->unpacker));
  impl_->in_file = true;
  return true;
}

const std::string& TextReader::name() const { return impl_->unpacker.name(); }

std::string_view TextReader::read() { return impl_->in_file ? impl_->decoder.read() : ""; }

Progress TextReader::progress() const { return impl_->unpacker.progress(); }

}  // namespace sheaf
