#include "convert.h"

namespace sheaf::c {

sheaf_store::Open open_parts(const sheaf_store* store) {
  const std::lock_guard lock(required(store, "the store").mutex);
  if (!store->open.engine && !store->open.reader) {
    throw Error(ErrorCode::closed, "the store is closed; open it again");
  }
  return store->open;
}

std::shared_ptr<Engine> engine_of(const sheaf_store* store) {
  auto engine = open_parts(store).engine;
  if (!engine) refuse("the store", "is open as a reader, but this call needs an engine");
  return engine;
}

std::shared_ptr<const View> view_of(const sheaf_store* store) {
  const auto [engine, reader] = open_parts(store);
  if (engine) return engine;
  return reader;
}

Observer from_c(const sheaf_observer* observer) {
  Observer converted;
  if (tagged(observer, "the observer") == nullptr) return converted;
  if (observer->progress != nullptr) {
    converted.progress = [copy = *observer](const Progress& now) {
      return copy.progress(copy.context, std::string(now.stage).c_str(),
                           std::string(now.unit).c_str(), now.done, now.total) == 0;
    };
  }
  if (observer->notice != nullptr) {
    converted.notice = [copy = *observer](std::string_view line) {
      copy.notice(copy.context, std::string(line).c_str());
    };
  }
  return converted;
}

Rules from_c(const sheaf_rules* rules) {
  Rules converted;
  if (tagged(rules, "the rules") == nullptr) return converted;
  if (rules->letter_case != SHEAF_UNSET) {
    converted.letter_case = enum_of(rules->letter_case, Case::keep, "letter_case");
  }
  if (rules->wall != SHEAF_UNSET) converted.wall = rules->wall != 0;
  if (rules->window != SHEAF_UNSET) converted.window = rules->window;
  if (rules->weight != SHEAF_UNSET) {
    converted.weight = enum_of(rules->weight, Weight::distance, "weight");
  }
  if (rules->unordered != SHEAF_UNSET) converted.unordered = rules->unordered != 0;
  return converted;
}

CountOptions from_c(const sheaf_count_options* options) {
  if (tagged(options, "sheaf_count_options") == nullptr) return {};
  return {.window = options->window, .map_words = options->map_words != 0};
}

FileOptions from_c(const sheaf_text_options* options) {
  if (tagged(options, "sheaf_text_options") == nullptr) return {};
  return {.text = {.tokenized = options->tokenized != 0,
                   .encoding = optional_text(options->encoding),
                   .threads = options->threads},
          .again = options->again != 0,
          .map_words = options->map_words != 0,
          .checkpoint_tokens = options->checkpoint_tokens,
          .checkpoint_interval = std::chrono::seconds(options->checkpoint_seconds)};
}

ParseOptions from_c(const sheaf_parse_options* options) {
  if (tagged(options, "sheaf_parse_options") == nullptr) return {};
  return {.method = enum_of(options->method, ParseMethod::pmfg, "method"),
          .penalty = options->penalty,
          .unseen = options->unseen,
          .max_length = options->max_length,
          .map_words = options->map_words != 0};
}

VectorOptions from_c(const sheaf_vector_options* options) {
  if (tagged(options, "sheaf_vector_options") == nullptr) return {};
  return {.over = enum_of(options->over, Features::disjuncts, "over"),
          .weighting = enum_of(options->weighting, Weighting::ppmi, "weighting"),
          .min_count = options->min_count,
          .min_squared_norm = options->min_squared_norm};
}

ClusterOptions from_c(const sheaf_cluster_options* options, const sheaf_vector_options* vectors) {
  if (tagged(options, "sheaf_cluster_options") == nullptr) return {.vectors = from_c(vectors)};
  return {.vectors = from_c(vectors),
          .classes = options->classes,
          .threshold = optional_of(options->threshold),
          .seed = options->seed};
}

Sentences sentences_of(const sheaf_sentences* sentences) {
  const sheaf_sentences& given = required(sentences, "sentences");
  return {ids_of(given.tokens, given.token_count, "tokens"),
          array_of(given.lengths, given.count, "lengths")};
}

Paths paths_of(const char* const* paths, std::size_t count) {
  const auto texts = texts_of(paths, count, "paths");
  return {texts.begin(), texts.end()};
}

sheaf_info to_c(const Info& info) {
  return {sizeof(sheaf_info),  info.words,          info.vocabulary,   info.pairs,
          info.observations,   info.sections,       info.disjuncts,    info.section_total,
          info.classes,        info.substitutions,  info.generation,   info.mi_stale,
          info.format_version, info.sections_stale, info.classes_stale};
}

sheaf_file_report to_c(const FileReport& report) {
  return {sizeof(sheaf_file_report), report.inputs, report.skipped,
          report.sentences,          report.tokens, report.split_sentences};
}

sheaf_cluster_report to_c(const ClusterReport& report) {
  return {sizeof(sheaf_cluster_report), report.words, report.classes, report.iterations};
}

}  // namespace sheaf::c
