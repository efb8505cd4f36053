// Written by scripts/generate from the headers in include/sheaf/. Change those instead.
// clang-format off
#include "convert.h"

using namespace sheaf;
using namespace sheaf::c;

sheaf_status sheaf_checkpoint(sheaf_store* store, uint64_t* result) {
  return guarded([&] { set_if_wanted(result, engine_of(store)->checkpoint()); });
}

sheaf_status sheaf_start_checkpoint(sheaf_store* store) {
  return guarded([&] { engine_of(store)->start_checkpoint(); });
}

sheaf_status sheaf_wait_for_checkpoint(sheaf_store* store, uint64_t* result) {
  return guarded([&] { set_if_wanted(result, engine_of(store)->wait_for_checkpoint()); });
}

sheaf_status sheaf_intern_tokens(sheaf_store* store, const char* const* tokens, size_t tokens_count, sheaf_ids** ids) {
  return give_id_list(ids, [&] { return engine_of(store)->intern_tokens(texts_of(tokens, tokens_count, "tokens")); });
}

sheaf_status sheaf_clear_sections(sheaf_store* store) {
  return guarded([&] { engine_of(store)->clear_sections(); });
}

sheaf_status sheaf_substitute(sheaf_store* store, sheaf_substitution_report* report) {
  return give_report(report, [&] { return to_c(engine_of(store)->substitute()); });
}

sheaf_status sheaf_find_tokens(const sheaf_store* store, const char* const* tokens, size_t tokens_count, sheaf_ids** ids) {
  return give_id_list(ids, [&] { return view_of(store)->find_tokens(texts_of(tokens, tokens_count, "tokens")); });
}
