// How messages name options and calls, for C and for Guile. Guile's wording is here because the
// library's own threads word messages too, and those cannot call Scheme.

#include "sheaf/wording.h"

#include <fmt/format.h>

#include <map>

#include "copy.h"

namespace sheaf::c {
namespace {

using Renames = std::map<std::string_view, std::string_view>;

std::string renamed(std::string_view name, const Renames& renames, std::string otherwise) {
  const auto found = renames.find(name);
  return found == renames.end() ? std::move(otherwise) : std::string(found->second);
}

std::string in_c(const Mention& mention) {
  using enum Mention::Kind;
  const auto& [kind, name, value] = mention;
  if (kind == call) {
    const Renames calls{{"words", "sheaf_get_vocabulary"}, {"inputs", "sheaf_get_inputs"}};
    return renamed(name, calls, fmt::format("sheaf_{}", name)) + "()";
  }
  if (kind == option) return fmt::format("`{}`", name);
  if (kind == on || kind == off) return fmt::format("`{} = {:d}`", name, kind == on);
  if (kind == choice) return fmt::format("the constant for {} as `{}`", value, name);
  return fmt::format("`{0} = {2}{1}{2}`", name, value, kind == text ? "\"" : "");
}

std::string in_guile(const Mention& mention) {
  using enum Mention::Kind;
  const auto& [kind, name, value] = mention;
  std::string dashed(keyword_of(name));
  std::ranges::replace(dashed, '_', '-');
  if (kind == call) {
    // The rest change the store, and so end in an exclamation mark.
    const Renames calls{{"export_store", "export-store"},
                        {"inputs", "store-inputs"},
                        {"list_devices", "list-devices"},
                        {"merge", "merge-store!"},
                        {"parse", "parse"},
                        {"restore", "restore-store"},
                        {"salvage", "salvage-store"},
                        {"similar", "similar"},
                        {"snapshot", "snapshot-store"},
                        {"verify", "verify-store"},
                        {"words", "get-words"}};
    return fmt::format("`{}`", renamed(name, calls, dashed + '!'));
  }
  if (kind == option) return "#:" + dashed;
  if (kind == on || kind == off) return fmt::format("#:{}? #{}", dashed, kind == on ? 't' : 'f');
  if (kind == text) return fmt::format("#:{} \"{}\"", dashed, value);
  return fmt::format("#:{} {}{}", dashed, kind == choice ? "'" : "", value);
}

}  // namespace

void use_c_wording_once() noexcept {
  [[maybe_unused]] static const bool used = (set_wording(in_c), true);
}

}  // namespace sheaf::c

sheaf_status sheaf_use_guile_wording() {
  return sheaf::c::guarded([] { sheaf::set_wording(sheaf::c::in_guile); });
}
