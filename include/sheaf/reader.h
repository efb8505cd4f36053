#pragma once

#include <filesystem>

#include "sheaf/view.h"

namespace sheaf {

// The last checkpoint of a store, read without an OpenCL device. A Reader keeps seeing that one
// checkpoint, whole, while a writer goes on. It writes nothing, so the folder may be read-only.
class SHEAF_API Reader : public View {
 public:
  static Reader open(const std::filesystem::path& store);

 private:
  friend class Engine;
  explicit Reader(std::unique_ptr<detail::Source> source);
};

}  // namespace sheaf
