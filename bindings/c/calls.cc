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

sheaf_status sheaf_refresh(sheaf_store* store, uint64_t* result) {
  return guarded([&] { set_if_wanted(result, engine_of(store)->refresh()); });
}

sheaf_status sheaf_intern_tokens(sheaf_store* store, const char* const* tokens, size_t tokens_count, sheaf_ids** ids) {
  return give_id_list(ids, [&] { return engine_of(store)->intern_tokens(texts_of(tokens, tokens_count, "tokens")); });
}

sheaf_status sheaf_remove_files(sheaf_store* store, const char* const* paths, size_t paths_count, const sheaf_text_options* options, int32_t mi, sheaf_file_report* report) {
  return give_report(report, [&] { return to_c(engine_of(store)->remove_files(paths_of(paths, paths_count), from_c(options).text, choice_of<MiPass>(mi, "mi"))); });
}

sheaf_status sheaf_clear_sections(sheaf_store* store) {
  return guarded([&] { engine_of(store)->clear_sections(); });
}

sheaf_status sheaf_vote(sheaf_store* store, const uint32_t* members, size_t members_count, sheaf_vote_report* report) {
  return give_report(report, [&] { return to_c(engine_of(store)->vote(ids_of(members, members_count, "members"))); });
}

sheaf_status sheaf_substitute(sheaf_store* store, sheaf_substitution_report* report) {
  return give_report(report, [&] { return to_c(engine_of(store)->substitute()); });
}

sheaf_status sheaf_find_tokens(const sheaf_store* store, const char* const* tokens, size_t tokens_count, sheaf_ids** ids) {
  return give_id_list(ids, [&] { return view_of(store)->find_tokens(texts_of(tokens, tokens_count, "tokens")); });
}

sheaf_status sheaf_collocations(const sheaf_store* store, const sheaf_collocation_options* options, sheaf_scored_pairs** rows) {
  return give_result(rows, [&](Object<sheaf_scored_pairs>& out) {
    const auto& all = out.keep(view_of(store)->collocations(from_c(options)));
    return sheaf_scored_pairs{all.size(),
      out.column<uint32_t>(all, &ScoredPair::left),
      out.column<uint32_t>(all, &ScoredPair::right),
      out.column<double>(all, &ScoredPair::count),
      out.column<double>(all, &ScoredPair::mi),
      out.column<double>(all, &ScoredPair::score),
    };
  });
}

sheaf_status sheaf_get_inputs(const sheaf_store* store, sheaf_inputs** rows) {
  return give_result(rows, [&](Object<sheaf_inputs>& out) {
    const auto& all = out.keep(view_of(store)->inputs());
    return sheaf_inputs{all.size(),
      out.column<const char*>(all, &Input::name),
      out.column<int32_t>(all, &Input::use),
      out.column<const char*>(all, &Input::reading),
      out.column<const char*>(all, &Input::encoding),
      out.column<const char*>(all, &Input::field),
      out.column<uint64_t>(all, &Input::bytes),
      out.column<int32_t>(all, &Input::finished),
    };
  });
}
