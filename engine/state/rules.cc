#include "engine/state/rules.h"

#include "base/fail.h"
#include "base/say.h"
#include "engine/text/fold.h"

namespace sheaf {

void check_rules(const Rules& rules) {
  if (rules.window && (*rules.window < 1 || *rules.window > kMaxWindow)) {
    fail(ErrorCode::invalid_argument, "the window is {}, but must be 1 to {}", *rules.window,
         kMaxWindow);
  }
  if (rules.letter_case > Case::keep || rules.weight > Weight::distance) {
    fail(ErrorCode::invalid_argument,
         "the case must be lower or keep, and the weight flat or distance");
  }
}

Rules combine_rules(const Rules& fixed, const Rules& request, std::string_view source) {
  check_rules(request);
  Rules rules = fixed;
  const auto combine = [&](auto rule, auto spell) {
    if (!(fixed.*rule)) {
      rules.*rule = request.*rule;
    } else if (request.*rule && request.*rule != fixed.*rule) {
      fail(ErrorCode::conflict,
           "the store was counted with {}, but {} asks for {}; keep to the store's rules, or use a "
           "new store",
           spell(*(fixed.*rule)), source, spell(*(request.*rule)));
    }
  };
  combine(&Rules::letter_case, [](Case value) {
    return say::choice("letter_case", value == Case::lower ? "lower" : "keep");
  });
  combine(&Rules::wall, [](bool value) { return say::option("wall", value); });
  combine(&Rules::window, [](std::uint32_t value) { return say::option("window", value); });
  combine(&Rules::weight, [](Weight value) {
    return say::choice("weight", value == Weight::flat ? "flat" : "distance");
  });
  combine(&Rules::unordered,
          [](bool value) { return value ? say::option("unordered", true) : "ordered pairs"; });
  combine(&Rules::adjacent, [](bool value) { return say::option("adjacent", value); });
  return rules;
}

std::vector<std::string> under_case_rule(std::span<const std::string> tokens, const Rules& rules) {
  std::vector<std::string> words;
  words.reserve(tokens.size());
  for (const std::string& token : tokens) {
    words.push_back(fold_case(token, rules.letter_case.value_or(Case::keep)));
  }
  return words;
}

void require_adjacent_pairs(const Rules& rules, std::string_view user) {
  if (keeps_adjacent_pairs(rules)) return;
  fail(ErrorCode::not_ready,
       "{} needs adjacent pairs, but the store keeps none; count the text into a new store with {}",
       user, say::option("adjacent", true));
}

}  // namespace sheaf
