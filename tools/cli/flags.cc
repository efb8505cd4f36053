#include "cli/flags.h"

#include <fmt/format.h>

#include <map>

namespace sheaf::cli {
namespace {

using Renames = std::map<std::string_view, std::string_view>;

std::string_view renamed(std::string_view name, const Renames& renames) {
  const auto found = renames.find(name);
  return found == renames.end() ? name : found->second;
}

// The flag of an option that is on by default turns it off.
std::string flag_of(std::string_view keyword) {
  std::string flag = "--" + std::string(renamed(keyword, {{"checkpoint_tokens", "checkpoint-every"},
                                                          {"full_copy", "copy"},
                                                          {"map_words", "no-map-words"}}));
  std::ranges::replace(flag, '_', '-');
  return flag;
}

std::string_view command_of(std::string_view call) {
  return renamed(call, {{"compute_mi", "mi"},
                        {"count_files", "count"},
                        {"count_sections_in_files", "sections"},
                        {"export_store", "export"},
                        {"import_files", "import"},
                        {"list_devices", "devices"},
                        {"remove_files", "count --remove"},
                        {"restore", "import"},
                        {"trim_pairs", "trim"},
                        {"trim_sections", "trim --what sections"},
                        {"words", "export --what words"}});
}

}  // namespace

std::string in_command_terms(const Mention& mention) {
  using enum Mention::Kind;
  if (mention.kind == call) return fmt::format("`sheaf {}`", command_of(mention.name));
  const std::string flag = flag_of(keyword_of(mention.name));
  if (!mention.value.empty()) return fmt::format("{} {}", flag, mention.value);
  const bool is_absent = mention.kind == (flag.starts_with("--no-") ? on : off);
  return (is_absent ? "no " : "") + flag;
}

void add_flag(Syntax& syntax, const Field& field, Value value) {
  if (!value.take) return;
  const std::string flag = flag_of(field.keyword);
  if (std::ranges::count(syntax.options, flag, &Option::name) > 0) {
    return syntax.flag(flag).also(std::move(value.take));
  }
  std::string help(field.help);
  if (flag.starts_with("--no-")) {
    help[0] = static_cast<char>(std::tolower(help[0]));
    help = "Do not " + help.substr(0, help.rfind(" Default:"));
  }
  syntax.option(flag, std::move(value), help);
}

std::vector<Option> global_options(Settings& settings) {
  Syntax syntax;
  add_flags(syntax, settings.open, {"create", "start_in_background", "read_only"});
  syntax.flag("--device").value.name = "PLATFORM:DEVICE";
  Option& memory = syntax.flag("--device-memory");
  memory.value = {"SIZE",
                  [&](const std::string& text) { settings.open.device_memory = parse_size(text); }};
  memory.help += " Takes a unit, as in 512M or 2GiB.";
  syntax.option("--json", on(settings.json), "Print the result as JSON.");
  syntax.option("--quiet", on(settings.quiet), "Print only results and errors.").letter = 'q';
  syntax.option("--help", on(settings.help), "Print this help.").letter = 'h';
  syntax.option("--version", on(settings.version), "Print the version.");
  return syntax.options;
}

void relate_cluster_flags(Syntax& syntax, ClusterOptions& options) {
  syntax.flag("--classes").excludes = "--threshold";
  // It asks for vectors even where it gives the default, which the library cannot tell.
  syntax.flag("--min-count").also([&options](const std::string&) {
    if (options.method == ClusterMethod::automatic) options.method = ClusterMethod::kmeans;
  });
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

}  // namespace sheaf::cli
