#include "base/say.h"

#include <atomic>

namespace sheaf {
namespace {

std::string in_cpp(const Mention& mention) {
  using enum Mention::Kind;
  const auto& [kind, name, value] = mention;
  if (kind == call) return fmt::format("{}()", name);
  if (kind == option) return fmt::format("`{}`", name);
  if (kind == on || kind == off) return fmt::format("`{} = {}`", name, kind == on);
  return fmt::format("`{0} = {2}{1}{2}`", name, value, kind == text ? "\"" : "");
}

std::atomic<Wording> current_wording = in_cpp;

}  // namespace

void set_wording(Wording wording) { current_wording = wording != nullptr ? wording : in_cpp; }
std::string worded(const Mention& mention) { return current_wording.load()(mention); }

}  // namespace sheaf
