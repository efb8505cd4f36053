#include "cli/flags.h"

namespace sheaf::cli {

std::vector<Option> global_options(Settings& settings) {
  const Value size{"SIZE",
                   [&](const std::string& text) { settings.device_memory = parse_size(text); }};
  return {
      {"--device", any_text("PLATFORM:DEVICE", settings.device),
       "The OpenCL device, by parts of its names; either may be empty. Default: $SHEAF_DEVICE, or "
       "the best GPU, or the CPU."},
      {"--device-memory", size, "Use at most this much of the device, such as 512M or 2GiB."},
      {"--json", on(settings.json), "Print the result as JSON."},
      {"--profile", on(settings.profile), "Print the time of each step."},
      {"--quiet", on(settings.quiet), "Print only results and errors.", 'q'},
      {"--help", on(settings.help), "Print this help.", 'h'},
      {"--version", on(settings.version), "Print the version."},
  };
}

void add_store(Syntax& syntax, std::filesystem::path& store) {
  syntax.argument(folder("STORE", store), "The store's folder.");
}

void add_new_or_old_store(Syntax& syntax, std::filesystem::path& store) {
  syntax.argument(folder("STORE", store), "The store's folder, created if need be.");
}

Argument& add_inputs(Syntax& syntax, Paths& paths) {
  Argument& inputs = syntax.argument(
      files("FILE", paths), "Files, folders, compressed files, archives, or - for standard input.");
  inputs.repeats = true;
  return inputs;
}

void add_encoding_flag(Syntax& syntax, std::string& encoding) {
  syntax.option("--encoding", any_text("NAME", encoding),
                "Such as latin1. Default: UTF-8, or what a byte order mark says.");
}

void add_text_flags(Syntax& syntax, TextOptions& text) {
  syntax.option("--tokenized", on(text.tokenized),
                "Each line is a sentence, split on white space.");
  add_encoding_flag(syntax, text.encoding);
  syntax.option("--case", choice("lower|keep", text.rules.letter_case),
                "Default: the store's, or lower for raw text and keep for --tokenized.");
  syntax.option("--wall", on(text.rules.wall), "Start each sentence with ###LEFT-WALL###.");
}

void add_window_flags(Syntax& syntax, Rules& rules) {
  syntax.option("--window", whole("N", rules.window, 1, kMaxWindow),
                "Pair words up to N positions apart. Default: the store's, or 6.");
  syntax.option("--weight", choice("flat|distance", rules.weight),
                "Add 1 for each pair, or the window over the distance, rounded down. Default: the "
                "store's, or flat.");
  syntax.option("--unordered", on(rules.unordered), "Count (a, b) and (b, a) as one pair.");
}

void add_resume_flags(Syntax& syntax, FileOptions& files) {
  syntax.option("--checkpoint-every", whole("TOKENS", files.checkpoint_tokens),
                "Checkpoint after each so many tokens, as well as every minute.");
  syntax.option("--again", on(files.again), "Add inputs that are finished once more.");
}

void add_parse_flags(Syntax& syntax, ParseOptions& parse) {
  syntax.option("--method", choice("mst|planar|mpg|pmfg", parse.method),
                "The best tree; the best tree without crossings (the default); that tree with "
                "further links; or the best planar graph.");
  syntax.option("--penalty", real("K", parse.penalty),
                "Take K times log2 of a link's length from its MI. Default: 1.");
  syntax.option("--unseen", real("MI", parse.unseen),
                "The MI of a pair that has none. Default: 0.");
  syntax.option("--max-length", whole("N", parse.max_length),
                "Parse longer sentences in pieces. Default: 256, or 64 for pmfg.");
}

void add_replace_flag(Syntax& syntax, bool& replace) {
  syntax.option("--replace", on(replace), "Drop the sections that are there first.");
}

void add_vector_flags(Syntax& syntax, VectorOptions& vectors) {
  syntax.option("--over", choice("connectors|disjuncts", vectors.over),
                "What a word's vector counts. Default: connectors.");
  syntax.option("--weighting", choice("raw|sqrt|ppmi", vectors.weighting),
                "sqrt (the default) groups words by grammar, ppmi by meaning.");
  syntax.option("--min-count", real("C", vectors.min_count, 0),
                "Leave out words with fewer sections. Default: 20.");
}

void add_measure_flag(Syntax& syntax, Measure& measure) {
  syntax.option("--measure", choice("cosine|mi|ranked-mi", measure),
                "How two vectors are compared. Default: cosine.");
}

void ClusterFlags::add_to(Syntax& syntax) {
  add_vector_flags(syntax, options_.vectors);
  syntax.option("--classes", whole("K", classes_), "Make K classes by k-means. Default: 45.");
  syntax.option("--threshold", real("T", options_.threshold),
                "Instead, merge words whose cosine is above T.");
  syntax.option("--seed", whole("S", options_.seed, 0), "The seed of k-means. Default: 1.");
}

ClusterOptions ClusterFlags::options() const {
  if (classes_ && options_.threshold) fail_usage("give --classes or --threshold, not both");
  ClusterOptions options = options_;
  options.classes = classes_.value_or(options.classes);
  return options;
}

}  // namespace sheaf::cli
