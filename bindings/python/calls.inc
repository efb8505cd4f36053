// Written by scripts/generate from the headers in include/sheaf/. Change those instead.
template <> inline constexpr const char* kDtype<ScoredPair> = "SCORED_PAIR";

ViewClass bind_derived_calls(ViewClass calls) {
  calls.def("info", wrap(&View::info));
  calls.def("rules", wrap(&View::rules));
  calls.def("find_words", wrap(&View::find_words));
  calls.def("find_classes", wrap(&View::find_classes));
  calls.def("find_tokens", wrap(&View::find_tokens));
  calls.def("lookup", wrap(&View::lookup));
  calls.def("get_pairs", wrap(&View::get_pairs));
  calls.def("scan_pairs", wrap(&View::scan_pairs));
  calls.def("scan_adjacent_pairs", wrap(&View::scan_adjacent_pairs));
  calls.def("strongest_pairs", wrap(&View::strongest_pairs));
  calls.def("collocations", wrap(&View::collocations));
  calls.def("disjuncts", wrap(&View::disjuncts));
  calls.def("find_disjuncts", wrap(&View::find_disjuncts));
  calls.def("get_sections", wrap(&View::get_sections));
  calls.def("scan_sections", wrap(&View::scan_sections));
  calls.def("memberships", wrap(&View::memberships));
  calls.def("substitution_map", wrap(&View::substitution_map));
  calls.def("inputs", wrap(&View::inputs));
  return calls;
}

EngineClass bind_derived_calls(EngineClass calls) {
  calls.def("checkpoint", wrap(&Engine::checkpoint));
  calls.def("start_checkpoint", wrap(&Engine::start_checkpoint));
  calls.def("wait_for_checkpoint", wrap(&Engine::wait_for_checkpoint));
  calls.def("refresh", wrap(&Engine::refresh));
  calls.def("close", wrap(&Engine::close));
  calls.def("atomically", wrap(&Engine::atomically));
  calls.def("set_learner_state", wrap(&Engine::set_learner_state));
  calls.def("set_rules", wrap(&Engine::set_rules));
  calls.def("intern_words", wrap(&Engine::intern_words));
  calls.def("intern_classes", wrap(&Engine::intern_classes));
  calls.def("add_word_counts", wrap(&Engine::add_word_counts));
  calls.def("intern_tokens", wrap(&Engine::intern_tokens));
  calls.def("count", wrap(&Engine::count));
  calls.def("count_text", wrap(&Engine::count_text));
  calls.def("count_files", wrap_job(&Engine::count_files));
  calls.def("remove_files", wrap(&Engine::remove_files));
  calls.def("add_pairs", wrap(&Engine::add_pairs));
  calls.def("set_pairs", wrap(&Engine::set_pairs));
  calls.def("erase_pairs", wrap(&Engine::erase_pairs));
  calls.def("add_pairs_with_mi", wrap(&Engine::add_pairs_with_mi));
  calls.def("compute_mi", wrap(&Engine::compute_mi));
  calls.def("mi_histogram", wrap(&Engine::mi_histogram));
  calls.def("count_pairs", wrap(&Engine::count_pairs));
  calls.def("filter_pairs", wrap(&Engine::filter_pairs));
  calls.def("trim_pairs", wrap(&Engine::trim_pairs));
  calls.def("mi_of", wrap(&Engine::mi_of));
  calls.def("parse", wrap(&Engine::parse));
  calls.def("parse_scores", wrap(&Engine::parse_scores));
  calls.def("count_sections", wrap(&Engine::count_sections));
  calls.def("count_linked_sections", wrap(&Engine::count_linked_sections));
  calls.def("count_sections_in_files", wrap_job(&Engine::count_sections_in_files));
  calls.def("intern_disjuncts", wrap(&Engine::intern_disjuncts));
  calls.def("add_sections", wrap(&Engine::add_sections));
  calls.def("set_sections", wrap(&Engine::set_sections));
  calls.def("erase_sections", wrap(&Engine::erase_sections));
  calls.def("trim_sections", wrap(&Engine::trim_sections));
  calls.def("clear_sections", wrap(&Engine::clear_sections));
  calls.def("similar", wrap(&Engine::similar));
  calls.def("dense_cosine", wrap(&Engine::dense_cosine));
  calls.def("word_vectors", wrap(&Engine::word_vectors));
  calls.def("cluster", wrap(&Engine::cluster));
  calls.def("set_memberships", wrap(&Engine::set_memberships));
  calls.def("vote", wrap(&Engine::vote));
  calls.def("substitute", wrap(&Engine::substitute));
  calls.def("learn", wrap_job(&Engine::learn));
  calls.def("device", wrap(&Engine::device));
  calls.def("profile", wrap(&Engine::profile));
  return calls;
}
