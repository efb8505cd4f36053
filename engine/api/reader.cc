#include "sheaf/reader.h"

#include "engine/api/page_source.h"

namespace sheaf {

Reader Reader::open(const std::filesystem::path& store) {
  return Reader(std::make_unique<detail::PageSource>(storage::Generation::open(store)));
}

Reader::Reader(std::unique_ptr<detail::Source> source) : View(std::move(source)) {}

}  // namespace sheaf
