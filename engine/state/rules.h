#pragma once

#include "sheaf/types.h"

namespace sheaf {

inline constexpr std::uint32_t kDefaultWindow = 6;

// Throws ErrorCode::invalid_argument for a value that no store can have.
void check_rules(const Rules& rules);

// `fixed` with its open rules taken from `request`. Throws ErrorCode::conflict where both are set
// and differ. `source` completes "but ... asks for".
Rules combine_rules(const Rules& fixed, const Rules& request, std::string_view source = "this");

// Tokens that come from a program, spelled as the store keeps them.
std::vector<std::string> under_case_rule(std::span<const std::string> tokens, const Rules& rules);

inline bool keeps_adjacent_pairs(const Rules& rules) { return rules.adjacent.value_or(false); }

// Throws ErrorCode::not_ready unless the store keeps them. `user` completes "... needs".
void require_adjacent_pairs(const Rules& rules, std::string_view user);

}  // namespace sheaf
