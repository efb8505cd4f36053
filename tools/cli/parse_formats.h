// One parsed sentence in each of the forms that the command prints.
#pragma once

#include "cli/json.h"
#include "sheaf/grammar.h"

namespace sheaf::cli {

using Tokens = std::span<const std::string_view>;
using Heads = std::span<const std::uint32_t>;  // As in Parses, so empty unless it is projective.

// For each link, the row from 1 up in which its arc clears those under it.
std::vector<std::uint32_t> arc_levels(std::size_t tokens, std::span<const Link> links);

// Arcs above the sentence, folded to fit `columns` unless that is 0. An arrow points from a head
// to its dependent.
std::string as_arcs(Tokens tokens, std::span<const Link> links, std::size_t columns,
                    Heads heads = {});

std::string as_ull(Tokens tokens, std::span<const Link> links);

// Without `found` heads links have no direction, so heads point towards the wall or, without one,
// towards the word with the most links. Links beyond a tree appear in the column DEPS.
std::string as_conllu(Tokens tokens, std::span<const Link> links, std::uint64_t number,
                      Heads found = {});

// The links are pairs of indices into the tokens. So are the heads, with null for a root.
Json json_of(Tokens tokens, std::span<const Link> links, Heads heads = {});

}  // namespace sheaf::cli
