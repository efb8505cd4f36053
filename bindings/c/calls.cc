// Written by scripts/generate from the headers in include/sheaf/. Change those instead.
// clang-format off
#include "convert.h"

using namespace sheaf;
using namespace sheaf::c;

sheaf_status sheaf_checkpoint(sheaf_store* store, uint64_t* result) {
  const auto work = [&] { return engine_of(store)->checkpoint(); };
  return guarded([&] { set_if_wanted(result, work()); });
}

sheaf_status sheaf_start_checkpoint(sheaf_store* store) {
  const auto work = [&] { return engine_of(store)->start_checkpoint(); };
  return guarded([&] { work(); });
}

sheaf_status sheaf_wait_for_checkpoint(sheaf_store* store, uint64_t* result) {
  const auto work = [&] { return engine_of(store)->wait_for_checkpoint(); };
  return guarded([&] { set_if_wanted(result, work()); });
}

sheaf_status sheaf_refresh(sheaf_store* store, uint64_t* result) {
  const auto work = [&] { return engine_of(store)->refresh(); };
  return guarded([&] { set_if_wanted(result, work()); });
}

sheaf_status sheaf_set_rules(sheaf_store* store, const sheaf_rules* rules) {
  const auto work = [&] { return engine_of(store)->set_rules(from_c(&required(rules, "rules"))); };
  return guarded([&] { work(); });
}

sheaf_status sheaf_intern_words(sheaf_store* store, const char* const* texts, size_t count, uint32_t* ids) {
  const auto work = [&] { return engine_of(store)->intern_words(texts_of(texts, count, "texts")); };
  return guarded([&] { fill_array(ids, count, "ids", work); });
}

sheaf_status sheaf_intern_classes(sheaf_store* store, const char* const* names, size_t count, uint32_t* ids) {
  const auto work = [&] { return engine_of(store)->intern_classes(texts_of(names, count, "names")); };
  return guarded([&] { fill_array(ids, count, "ids", work); });
}

sheaf_status sheaf_intern_tokens(sheaf_store* store, const char* const* tokens, size_t count, uint32_t* ids) {
  const auto work = [&] { return engine_of(store)->intern_tokens(texts_of(tokens, count, "tokens")); };
  return guarded([&] { fill_array(ids, count, "ids", work); });
}

sheaf_status sheaf_count(sheaf_store* store, const sheaf_sentences* sentences, const sheaf_count_options* options) {
  const auto work = [&] { return engine_of(store)->count(sentences_of(sentences), from_c(options)); };
  return guarded([&] { work(); });
}

sheaf_status sheaf_count_files(sheaf_store* store, const char* const* paths, size_t count, const sheaf_text_options* options, int32_t mi, sheaf_file_report* report) {
  const auto work = [&] { return engine_of(store)->count_files(paths_of(paths, count), from_c(options), choice_of<MiPass>(mi, "mi")); };
  return guarded([&] { fill_report(report, work); });
}

sheaf_status sheaf_remove_files(sheaf_store* store, const char* const* paths, size_t count, const sheaf_text_options* options, int32_t mi, sheaf_file_report* report) {
  const auto work = [&] { return engine_of(store)->remove_files(paths_of(paths, count), from_c(options).text, choice_of<MiPass>(mi, "mi")); };
  return guarded([&] { fill_report(report, work); });
}

sheaf_status sheaf_set_pairs(sheaf_store* store, const uint32_t* left, const uint32_t* right, const double* counts, size_t count) {
  const auto work = [&] { return engine_of(store)->set_pairs(pairs_of<Pair>(count, left, right, counts)); };
  return guarded([&] { work(); });
}

sheaf_status sheaf_erase_pairs(sheaf_store* store, const uint32_t* left, const uint32_t* right, size_t count) {
  const auto work = [&] { return engine_of(store)->erase_pairs(pairs_of<PairKey>(count, left, right)); };
  return guarded([&] { work(); });
}

sheaf_status sheaf_compute_mi(sheaf_store* store, int32_t pass, uint64_t* result) {
  const auto work = [&] { return engine_of(store)->compute_mi(choice_of<MiPass>(pass, "pass")); };
  return guarded([&] { set_if_wanted(result, work()); });
}

sheaf_status sheaf_count_pairs(sheaf_store* store, const double* mi_above, double min_count, uint64_t* result) {
  const auto work = [&] { return engine_of(store)->count_pairs(pair_filter(mi_above, min_count)); };
  return guarded([&] { set_if_wanted(&required(result, "result"), work()); });
}

sheaf_status sheaf_filter_pairs(sheaf_store* store, const double* mi_above, double min_count, sheaf_pairs** rows) {
  const auto work = [&] { return engine_of(store)->filter_pairs(pair_filter(mi_above, min_count)); };
  return guarded([&] { fill_result(rows, work); });
}

sheaf_status sheaf_trim_pairs(sheaf_store* store, double min_count, double min_word_count, uint64_t* removed) {
  const auto work = [&] { return engine_of(store)->trim_pairs(trim_options(min_count, min_word_count)); };
  return guarded([&] { set_if_wanted(removed, work().removed); });
}

sheaf_status sheaf_count_sections(sheaf_store* store, const sheaf_sentences* sentences, const sheaf_parse_options* options, uint64_t* result) {
  const auto work = [&] { return engine_of(store)->count_sections(sentences_of(sentences), from_c(options)); };
  return guarded([&] { set_if_wanted(result, work()); });
}

sheaf_status sheaf_add_sections(sheaf_store* store, const uint32_t* words, const uint32_t* disjuncts, const double* counts, size_t count) {
  const auto work = [&] { return engine_of(store)->add_sections(sections_of<Section>(count, words, disjuncts, counts)); };
  return guarded([&] { work(); });
}

sheaf_status sheaf_set_sections(sheaf_store* store, const uint32_t* words, const uint32_t* disjuncts, const double* counts, size_t count) {
  const auto work = [&] { return engine_of(store)->set_sections(sections_of<Section>(count, words, disjuncts, counts)); };
  return guarded([&] { work(); });
}

sheaf_status sheaf_erase_sections(sheaf_store* store, const uint32_t* words, const uint32_t* disjuncts, size_t count) {
  const auto work = [&] { return engine_of(store)->erase_sections(sections_of<SectionKey>(count, words, disjuncts)); };
  return guarded([&] { work(); });
}

sheaf_status sheaf_trim_sections(sheaf_store* store, double min_count, double min_word_count, uint64_t* removed) {
  const auto work = [&] { return engine_of(store)->trim_sections(trim_options(min_count, min_word_count)); };
  return guarded([&] { set_if_wanted(removed, work().removed); });
}

sheaf_status sheaf_clear_sections(sheaf_store* store) {
  const auto work = [&] { return engine_of(store)->clear_sections(); };
  return guarded([&] { work(); });
}

sheaf_status sheaf_vote(sheaf_store* store, const uint32_t* members, size_t count, sheaf_vote_report* report) {
  const auto work = [&] { return engine_of(store)->vote(ids_of(members, count, "members")); };
  return guarded([&] { fill_report(report, work); });
}

sheaf_status sheaf_substitute(sheaf_store* store, sheaf_substitution_report* report) {
  const auto work = [&] { return engine_of(store)->substitute(); };
  return guarded([&] { fill_report(report, work); });
}

sheaf_status sheaf_get_info(const sheaf_store* store, sheaf_info* report) {
  const auto work = [&] { return view_of(store)->info(); };
  return guarded([&] { fill_report(&required(report, "report"), work); });
}

sheaf_status sheaf_find_words(const sheaf_store* store, const char* const* texts, size_t count, uint32_t* ids) {
  const auto work = [&] { return view_of(store)->find_words(texts_of(texts, count, "texts")); };
  return guarded([&] { fill_array(ids, count, "ids", work); });
}

sheaf_status sheaf_find_classes(const sheaf_store* store, const char* const* names, size_t count, uint32_t* ids) {
  const auto work = [&] { return view_of(store)->find_classes(texts_of(names, count, "names")); };
  return guarded([&] { fill_array(ids, count, "ids", work); });
}

sheaf_status sheaf_find_tokens(const sheaf_store* store, const char* const* tokens, size_t count, uint32_t* ids) {
  const auto work = [&] { return view_of(store)->find_tokens(texts_of(tokens, count, "tokens")); };
  return guarded([&] { fill_array(ids, count, "ids", work); });
}

sheaf_status sheaf_strongest_pairs(const sheaf_store* store, uint32_t word, size_t top, double min_count, sheaf_pairs** rows) {
  const auto work = [&] { return view_of(store)->strongest_pairs(strongest_options(word, top, min_count)); };
  return guarded([&] { fill_result(rows, work); });
}

sheaf_status sheaf_collocations(const sheaf_store* store, const sheaf_collocation_options* options, sheaf_scored_pairs** rows) {
  const auto work = [&] { return view_of(store)->collocations(from_c(options)); };
  return guarded([&] { fill_result(rows, work); });
}

sheaf_status sheaf_get_sections(const sheaf_store* store, const uint32_t* words, const uint32_t* disjuncts, size_t count, double* counts) {
  const auto work = [&] { return view_of(store)->get_sections(sections_of<SectionKey>(count, words, disjuncts)); };
  return guarded([&] { fill_array(counts, count, "counts", work); });
}

sheaf_status sheaf_get_memberships(const sheaf_store* store, sheaf_memberships** rows) {
  const auto work = [&] { return view_of(store)->memberships(); };
  return guarded([&] { fill_result(rows, work); });
}

sheaf_status sheaf_get_substitution_map(const sheaf_store* store, sheaf_ids** ids) {
  const auto work = [&] { return view_of(store)->substitution_map(); };
  return guarded([&] { fill_result(ids, work); });
}

sheaf_status sheaf_get_inputs(const sheaf_store* store, sheaf_inputs** rows) {
  const auto work = [&] { return view_of(store)->inputs(); };
  return guarded([&] { fill_result(rows, work); });
}
