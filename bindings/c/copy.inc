// Written by scripts/generate from the headers in include/sheaf/. Change those instead.

inline void take(CollocationOptions& to, const sheaf_collocation_options* from, const char*) {
  if (tagged(from, "sheaf_collocation_options") == nullptr) return;
  take(to.word, from->word, "word");
  take(to.by, from->by, "by");
  take(to.top, from->top, "top");
  take(to.min_count, from->min_count, "min_count");
  take(to.punctuation, from->punctuation, "punctuation");
  take(to.adjacent, from->adjacent, "adjacent");
  take(to.stop, from->stop, "stop");
}
inline CollocationOptions from_c(const sheaf_collocation_options* from) {
  CollocationOptions to;
  take(to, from, "");
  return to;
}

inline void take(CountOptions& to, const sheaf_count_options* from, const char*) {
  if (tagged(from, "sheaf_count_options") == nullptr) return;
  take(to.window, from->window, "window");
  take(to.map_words, from->map_words, "map_words");
}
inline CountOptions from_c(const sheaf_count_options* from) {
  CountOptions to;
  take(to, from, "");
  return to;
}

inline void take(Rules& to, const sheaf_rules* from, const char*) {
  if (tagged(from, "sheaf_rules") == nullptr) return;
  take(to.letter_case, from->letter_case, "letter_case");
  take(to.wall, from->wall, "wall");
  take(to.window, from->window, "window");
  take(to.weight, from->weight, "weight");
  take(to.unordered, from->unordered, "unordered");
  take(to.adjacent, from->adjacent, "adjacent");
}
inline Rules from_c(const sheaf_rules* from) {
  Rules to;
  take(to, from, "");
  return to;
}

inline void take(FileOptions& to, const sheaf_text_options* from, const char*) {
  if (tagged(from, "sheaf_text_options") == nullptr) return;
  take(to.text.tokenized, from->tokenized, "tokenized");
  take(to.text.encoding, from->encoding, "encoding");
  take(to.text.rules, from->rules, "rules");
  take(to.text.threads, from->threads, "threads");
  take(to.text.lines, from->lines, "lines");
  take(to.text.field, from->field, "field");
  take(to.text.include, from->include, "include");
  take(to.text.exclude, from->exclude, "exclude");
  take(to.again, from->again, "again");
  take(to.map_words, from->map_words, "map_words");
  take(to.checkpoint_tokens, from->checkpoint_tokens, "checkpoint_tokens");
  take(to.checkpoint_interval, from->checkpoint_seconds, "checkpoint_seconds");
}
inline FileOptions from_c(const sheaf_text_options* from) {
  FileOptions to;
  take(to, from, "");
  return to;
}

inline void take(OpenOptions& to, const sheaf_open_options* from, const char*) {
  if (tagged(from, "sheaf_open_options") == nullptr) return;
  take(to.create, from->create, "create");
  take(to.device, from->device, "device");
  take(to.device_memory, from->device_memory, "device_memory");
  take(to.start_in_background, from->start_in_background, "start_in_background");
  take(to.profile, from->profile, "profile");
  take(to.observer, from->observer, "observer");
  take(to.read_only, from->read_only, "read_only");
}
inline OpenOptions from_c(const sheaf_open_options* from) {
  OpenOptions to;
  take(to, from, "");
  return to;
}

inline void take(ParseOptions& to, const sheaf_parse_options* from, const char*) {
  if (tagged(from, "sheaf_parse_options") == nullptr) return;
  take(to.method, from->method, "method");
  take(to.penalty, from->penalty, "penalty");
  take(to.unseen, from->unseen, "unseen");
  take(to.max_length, from->max_length, "max_length");
  take(to.map_words, from->map_words, "map_words");
}
inline ParseOptions from_c(const sheaf_parse_options* from) {
  ParseOptions to;
  take(to, from, "");
  return to;
}

inline void take(VectorOptions& to, const sheaf_vector_options* from, const char*) {
  if (tagged(from, "sheaf_vector_options") == nullptr) return;
  take(to.over, from->over, "over");
  take(to.weighting, from->weighting, "weighting");
  take(to.min_count, from->min_count, "min_count");
  take(to.min_squared_norm, from->min_squared_norm, "min_squared_norm");
}
inline VectorOptions from_c(const sheaf_vector_options* from) {
  VectorOptions to;
  take(to, from, "");
  return to;
}

inline void take(formats::ExportOptions& to, const sheaf_export_options* from, const char*) {
  if (tagged(from, "sheaf_export_options") == nullptr) return;
  take(to.what, from->what, "what");
  take(to.format, from->format, "format");
  take(to.min_count, from->min_count, "min_count");
  take(to.output, from->output, "output");
  take(to.opencog, from->opencog, "opencog");
  take(to.observer, from->observer, "observer");
}
inline formats::ExportOptions from_c(const sheaf_export_options* from) {
  formats::ExportOptions to;
  take(to, from, "");
  return to;
}

inline void take(DenseVectorOptions& to, const sheaf_dense_vector_options* from, const char*) {
  if (tagged(from, "sheaf_dense_vector_options") == nullptr) return;
  take(to.dimensions, from->dimensions, "dimensions");
  take(to.min_count, from->min_count, "min_count");
  take(to.seed, from->seed, "seed");
}
inline DenseVectorOptions from_c(const sheaf_dense_vector_options* from) {
  DenseVectorOptions to;
  take(to, from, "");
  return to;
}

inline void take(formats::VectorExportOptions& to, const sheaf_vector_export_options* from, const char*) {
  if (tagged(from, "sheaf_vector_export_options") == nullptr) return;
  take(to.vectors, from->vectors, "vectors");
  take(to.output, from->output, "output");
}
inline formats::VectorExportOptions from_c(const sheaf_vector_export_options* from) {
  formats::VectorExportOptions to;
  take(to, from, "");
  return to;
}

inline void take(formats::ImportOptions& to, const sheaf_import_options* from, const char*) {
  if (tagged(from, "sheaf_import_options") == nullptr) return;
  take(to.format, from->format, "format");
  take(to.what, from->what, "what");
  take(to.columns, from->columns, "columns");
  take(to.encoding, from->encoding, "encoding");
  take(to.again, from->again, "again");
  take(to.observer, from->observer, "observer");
}
inline formats::ImportOptions from_c(const sheaf_import_options* from) {
  formats::ImportOptions to;
  take(to, from, "");
  return to;
}

inline void take(ClusterOptions& to, const sheaf_cluster_options* from, const char*) {
  if (tagged(from, "sheaf_cluster_options") == nullptr) return;
  take(to.vectors, from->vectors, "vectors");
  take(to.classes, from->classes, "classes");
  take(to.threshold, from->threshold, "threshold");
  take(to.seed, from->seed, "seed");
  take(to.method, from->method, "method");
}
inline ClusterOptions from_c(const sheaf_cluster_options* from) {
  ClusterOptions to;
  take(to, from, "");
  return to;
}

inline void take(LearnOptions& to, const sheaf_learn_options* from, const char*) {
  if (tagged(from, "sheaf_learn_options") == nullptr) return;
  take(to.files, from->text, "text");
  take(to.parse, from->parse, "parse");
  take(to.cluster, from->cluster, "cluster");
  take(to.cluster.vectors, from->vectors, "vectors");
  take(to.rounds, from->rounds, "rounds");
  take(to.replace, from->replace, "replace");
}
inline LearnOptions from_c(const sheaf_learn_options* from) {
  LearnOptions to;
  take(to, from, "");
  return to;
}

inline HistogramOptions histogram_options(double low, double high, uint32_t bins) {
  HistogramOptions to;
  take(to.low, low, "low");
  take(to.high, high, "high");
  take(to.bins, bins, "bins");
  return to;
}

inline PairFilter pair_filter(const double* mi_above, double min_count) {
  PairFilter to;
  take(to.mi_above, mi_above, "mi_above");
  take(to.min_count, min_count, "min_count");
  return to;
}

inline TrimOptions trim_options(double min_count, double min_word_count) {
  TrimOptions to;
  take(to.min_count, min_count, "min_count");
  take(to.min_word_count, min_word_count, "min_word_count");
  return to;
}

inline TreebankOptions treebank_options(const sheaf_parse_options* parse, const char* encoding) {
  TreebankOptions to;
  take(to.parse, parse, "parse");
  take(to.encoding, encoding, "encoding");
  return to;
}

inline RatingOptions rating_options(const sheaf_vector_options* vectors, int32_t measure, const char* encoding, uint32_t dimensions, uint64_t seed) {
  RatingOptions to;
  take(to.vectors, vectors, "vectors");
  take(to.measure, measure, "measure");
  take(to.encoding, encoding, "encoding");
  take(to.dimensions, dimensions, "dimensions");
  take(to.seed, seed, "seed");
  return to;
}

inline SectionFileOptions section_file_options(const sheaf_text_options* files, const sheaf_parse_options* parse, int32_t parsed, int32_t replace) {
  SectionFileOptions to;
  take(to.files, files, "files");
  take(to.parse, parse, "parse");
  take(to.parsed, parsed, "parsed");
  take(to.replace, replace, "replace");
  return to;
}

inline SimilarOptions similar_options(const sheaf_vector_options* vectors, int32_t measure, uint32_t word, uint32_t top, const double* threshold) {
  SimilarOptions to;
  take(to.vectors, vectors, "vectors");
  take(to.measure, measure, "measure");
  take(to.word, word, "word");
  take(to.top, top, "top");
  take(to.threshold, threshold, "threshold");
  return to;
}

inline DenseOptions dense_options(uint32_t top, const float* threshold) {
  DenseOptions to;
  take(to.top, top, "top");
  take(to.threshold, threshold, "threshold");
  return to;
}

inline SnapshotOptions snapshot_options(int32_t full_copy, const sheaf_observer* observer, int32_t link) {
  SnapshotOptions to;
  take(to.full_copy, full_copy, "full_copy");
  take(to.observer, observer, "observer");
  take(to.link, link, "link");
  return to;
}

inline StrongestOptions strongest_options(uint32_t word, size_t top, double min_count) {
  StrongestOptions to;
  take(to.word, word, "word");
  take(to.top, top, "top");
  take(to.min_count, min_count, "min_count");
  return to;
}

inline sheaf_pairs describe(Object<sheaf_pairs>& out, std::vector<Pair> rows) {
  const auto& all = rows;
  return {all.size(),
    out.column<uint32_t>(all, &Pair::left),
    out.column<uint32_t>(all, &Pair::right),
    out.column<double>(all, &Pair::count),
    out.column<double>(all, &Pair::mi),
  };
}

inline sheaf_sections describe(Object<sheaf_sections>& out, std::vector<Section> rows) {
  const auto& all = rows;
  return {all.size(),
    out.column<uint32_t>(all, &Section::word),
    out.column<uint32_t>(all, &Section::disjunct),
    out.column<double>(all, &Section::count),
  };
}

inline sheaf_words describe(Object<sheaf_words>& out, std::vector<Word> rows) {
  const auto& all = out.keep(std::move(rows));
  return {all.size(),
    out.column<const char*>(all, &Word::text),
    out.column<uint8_t>(all, &Word::is_class),
    out.column<double>(all, &Word::count),
    out.column<double>(all, &Word::left_sum),
    out.column<double>(all, &Word::right_sum),
  };
}

inline sheaf_memberships describe(Object<sheaf_memberships>& out, std::vector<Membership> rows) {
  const auto& all = rows;
  return {all.size(),
    out.column<uint32_t>(all, &Membership::word),
    out.column<uint32_t>(all, &Membership::word_class),
    out.column<double>(all, &Membership::weight),
    out.column<uint8_t>(all, &Membership::sense),
  };
}

inline sheaf_scored_pairs describe(Object<sheaf_scored_pairs>& out, std::vector<ScoredPair> rows) {
  const auto& all = rows;
  return {all.size(),
    out.column<uint32_t>(all, &ScoredPair::left),
    out.column<uint32_t>(all, &ScoredPair::right),
    out.column<double>(all, &ScoredPair::count),
    out.column<double>(all, &ScoredPair::mi),
    out.column<double>(all, &ScoredPair::score),
  };
}

inline sheaf_inputs describe(Object<sheaf_inputs>& out, std::vector<Input> rows) {
  const auto& all = out.keep(std::move(rows));
  return {all.size(),
    out.column<const char*>(all, &Input::name),
    out.column<int32_t>(all, &Input::use),
    out.column<const char*>(all, &Input::reading),
    out.column<const char*>(all, &Input::encoding),
    out.column<const char*>(all, &Input::field),
    out.column<uint64_t>(all, &Input::bytes),
    out.column<uint8_t>(all, &Input::finished),
  };
}

inline sheaf_file_report to_c(const FileReport& from) {
  sheaf_file_report to = SHEAF_FILE_REPORT_INIT;
  to.inputs = from.inputs;
  to.skipped = from.skipped;
  to.sentences = from.sentences;
  to.tokens = from.tokens;
  to.split_sentences = from.split_sentences;
  to.empty_records = from.empty_records;
  return to;
}

inline sheaf_treebank_report to_c(const TreebankReport& from) {
  sheaf_treebank_report to = SHEAF_TREEBANK_REPORT_INIT;
  to.sentences = from.sentences;
  to.links = from.attachment ? from.attachment->links : 0;
  to.attachment = from.attachment ? from.attachment->parsed : NAN;
  to.precision = from.attachment ? from.attachment->precision : NAN;
  to.chain = from.attachment ? from.attachment->chain : NAN;
  to.random = from.attachment ? from.attachment->random : NAN;
  to.tokens = from.classes ? from.classes->tokens : 0;
  to.covered = from.classes ? from.classes->covered : 0;
  to.classes = from.classes ? from.classes->classes : 0;
  to.many_to_one = from.classes ? from.classes->many_to_one : NAN;
  to.v_measure = from.classes ? from.classes->v_measure : NAN;
  return to;
}

inline sheaf_rating_report to_c(const RatingReport& from) {
  sheaf_rating_report to = SHEAF_RATING_REPORT_INIT;
  to.pairs = from.pairs;
  to.covered = from.covered;
  to.spearman = from.spearman ? *from.spearman : NAN;
  return to;
}

inline sheaf_cluster_report to_c(const ClusterReport& from) {
  sheaf_cluster_report to = SHEAF_CLUSTER_REPORT_INIT;
  to.words = from.words;
  to.classes = from.classes;
  to.iterations = from.iterations;
  to.first_likelihood = from.first_likelihood ? *from.first_likelihood : NAN;
  to.likelihood = from.likelihood ? *from.likelihood : NAN;
  return to;
}

inline sheaf_vote_report to_c(const VoteReport& from) {
  sheaf_vote_report to = SHEAF_VOTE_REPORT_INIT;
  to.word_class = index_of(from.word_class);
  to.members = from.members;
  to.sections = from.sections;
  to.count = from.count;
  return to;
}

inline sheaf_substitution_report to_c(const SubstitutionReport& from) {
  sheaf_substitution_report to = SHEAF_SUBSTITUTION_REPORT_INIT;
  to.words = from.words;
  to.pairs_changed = from.pairs.changed;
  to.pairs_merged = from.pairs.merged;
  to.pairs_eliminated = from.pairs.eliminated;
  to.sections_changed = from.sections.changed;
  to.sections_merged = from.sections.merged;
  to.sections_eliminated = from.sections.eliminated;
  to.eliminated_count = from.eliminated_count;
  return to;
}

inline sheaf_info to_c(const Info& from) {
  sheaf_info to = SHEAF_INFO_INIT;
  to.words = from.words;
  to.vocabulary = from.vocabulary;
  to.pairs = from.pairs;
  to.observations = from.observations;
  to.adjacent_pairs = from.adjacent_pairs;
  to.sections = from.sections;
  to.disjuncts = from.disjuncts;
  to.section_total = from.section_total;
  to.classes = from.classes;
  to.substitutions = from.substitutions;
  to.generation = from.generation;
  to.mi_stale = from.mi_stale;
  to.sections_stale = from.sections_stale;
  to.classes_stale = from.classes_stale;
  to.format_version = from.format_version;
  return to;
}
