// The arguments and groups of flags that several commands share.
#pragma once

#include "cli/syntax.h"
#include "sheaf/grammar.h"

namespace sheaf::cli {

struct Settings {
  std::string device{};
  std::uint64_t device_memory = 0;
  bool json = false;
  bool profile = false;
  bool quiet = false;
  bool help = false;
  bool version = false;
};

std::vector<Option> global_options(Settings& settings);

void add_store(Syntax& syntax, std::filesystem::path& store);
void add_new_or_old_store(Syntax& syntax, std::filesystem::path& store);
Argument& add_inputs(Syntax& syntax, Paths& paths);

void add_encoding_flag(Syntax& syntax, std::string& encoding);
void add_text_flags(Syntax& syntax, TextOptions& text);
void add_window_flags(Syntax& syntax, Rules& rules);
void add_resume_flags(Syntax& syntax, FileOptions& files);
void add_parse_flags(Syntax& syntax, ParseOptions& parse);
void add_replace_flag(Syntax& syntax, bool& replace);
void add_vector_flags(Syntax& syntax, VectorOptions& vectors);
void add_measure_flag(Syntax& syntax, Measure& measure);

class ClusterFlags {
 public:
  void add_to(Syntax& syntax);

  // Refuses --classes together with --threshold.
  ClusterOptions options() const;

 private:
  ClusterOptions options_;
  std::optional<std::uint32_t> classes_;
};

}  // namespace sheaf::cli
