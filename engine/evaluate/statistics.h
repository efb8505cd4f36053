#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <utility>

namespace sheaf::evaluate {

// How many tokens have each class and tag. The scores are from 0 to 1, and need a token.
using Contingency = std::map<std::pair<std::uint32_t, std::uint32_t>, double>;

// The share of tokens that have the commonest tag of their class.
double many_to_one(const Contingency& tokens);

// The harmonic mean of homogeneity and completeness.
double v_measure(const Contingency& tokens);

// Equal values share their mean rank. Empty unless both sides vary.
std::optional<double> spearman(std::span<const double> xs, std::span<const double> ys);

}  // namespace sheaf::evaluate
