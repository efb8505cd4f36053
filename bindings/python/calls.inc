// Written by scripts/generate from the headers in include/sheaf/. Change those instead.
template <> inline constexpr const char* kDtype<ScoredPair> = "SCORED_PAIR";

void bind_derived_calls(nb::module_& calls) {
  calls.def("checkpoint", wrap(&Engine::checkpoint));
  calls.def("start_checkpoint", wrap(&Engine::start_checkpoint));
  calls.def("wait_for_checkpoint", wrap(&Engine::wait_for_checkpoint));
  calls.def("refresh", wrap(&Engine::refresh));
  calls.def("intern_tokens", wrap(&Engine::intern_tokens));
  calls.def("remove_files", wrap(&Engine::remove_files));
  calls.def("clear_sections", wrap(&Engine::clear_sections));
  calls.def("vote", wrap(&Engine::vote));
  calls.def("substitute", wrap(&Engine::substitute));
  calls.def("find_tokens", wrap(&View::find_tokens));
  calls.def("collocations", wrap(&View::collocations));
  calls.def("inputs", wrap(&View::inputs));
}
