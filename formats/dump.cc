#include "formats/dump.h"

#include "base/environment.h"
#include "sheaf/maintenance.h"

namespace sheaf::formats {

void write_dump(Selection& selection, Output& out) {
  dump(selection.store(), out.stream(), selection.observer());
  const Info& info = selection.info();
  selection.report() = {info.words, info.pairs, info.sections,
                        selection.view().memberships().size()};
}

void read_dump(std::istream& in, const ImportTarget& target) {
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
