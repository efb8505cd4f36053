#pragma once

#include "engine/stages/count/counter.h"
#include "engine/stages/sections/section_counter.h"
#include "engine/state/change_list.h"

namespace sheaf {

// What calls have handed over and the pools do not hold yet. Gathering makes small calls cheap.
//
// The parts are flushed in any order, so a call whose effect depends on order flushes the parts
// that it must come after. A flush that throws loses nothing: what it has not applied stays
// pending.
struct Pending {
  Counter counter{};
  SectionCounter section_counter{};
  ChangeList pair_changes{&Pools::pairs};
  ChangeList section_changes{&Pools::sections};
  ChangeList word_changes{&Pools::word_counts};

  bool empty() const {
    return counter.empty() && section_counter.empty() && pair_changes.empty() &&
           section_changes.empty() && word_changes.empty();
  }

  void flush(detail::Core& core) {
    pair_changes.flush(core);
    section_counter.flush(core);  // Before the counter, which would void the index of MI.
    counter.flush(core);
    section_changes.flush(core);
    word_changes.flush(core);
  }
};

}  // namespace sheaf
