#include "cli/parse_formats.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "cli/syntax.h"

namespace sheaf::cli {
namespace {

constexpr std::uint32_t kUnreached = UINT32_MAX;

using Neighbours = std::vector<std::vector<std::uint32_t>>;

// The index of the first word. Both formats number the wall 0 and that word 1.
std::uint32_t first_word(Tokens tokens) { return tokens.size() > 1 && tokens[0] == kWall ? 1 : 0; }

struct Forest {
  std::vector<std::uint32_t> heads;  // The top of each tree is its own head.
  std::uint32_t root = 0;            // The first top.
};

bool is_on_wall(const Neighbours& neighbours, std::uint32_t first, std::uint32_t token) {
  return first == 1 && std::ranges::count(neighbours[token], 0) > 0;
}

// A breadth-first forest over the words, without the wall. A top is the word of its tree with the
// most links, among those on the wall if there are any.
Forest forest_of(const Neighbours& neighbours, std::uint32_t first) {
  std::vector<std::uint32_t> tops(neighbours.size() - first);
  std::iota(tops.begin(), tops.end(), first);
  std::ranges::stable_sort(tops, std::greater(), [&](std::uint32_t token) {
    return std::pair(is_on_wall(neighbours, first, token), neighbours[token].size());
  });
  std::vector<std::uint32_t> heads(neighbours.size(), kUnreached);
  std::fill_n(heads.begin(), first, 0);
  for (const std::uint32_t top : tops) {
    if (heads[top] != kUnreached) continue;
    heads[top] = top;
    std::vector<std::uint32_t> queue{top};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const std::uint32_t neighbour : neighbours[queue[next]]) {
        if (heads[neighbour] != kUnreached) continue;
        heads[neighbour] = queue[next];
        queue.push_back(neighbour);
      }
    }
  }
  return {std::move(heads), tops.at(0)};
}

// The parser's own. A sentence that was split has a top for each piece.
Forest forest_of(Heads heads, std::uint32_t first) {
  Forest forest{{heads.begin(), heads.end()}};
  for (std::uint32_t token = heads.size(); token-- > first;) {
    if (heads[token] == kNoHead || heads[token] < first) forest.root = forest.heads[token] = token;
  }
  return forest;
}

const char* relation_to(std::uint32_t head_number) { return head_number == 0 ? "root" : "dep"; }

}  // namespace

std::string as_ull(Tokens tokens, std::span<const Link> links) {
  const std::uint32_t first = first_word(tokens);
  std::string text = joined(tokens.subspan(first), " ") + '\n';
  for (const auto [left, right] : links) {
    fmt::format_to(std::back_inserter(text), "{} {} {} {}\n", left + 1 - first, tokens[left],
                   right + 1 - first, tokens[right]);
  }
  return text + '\n';
}

std::string as_conllu(Tokens tokens, std::span<const Link> links, std::uint64_t number,
                      Heads found) {
  const std::uint32_t first = first_word(tokens);
  Neighbours neighbours(tokens.size());
  for (const auto [left, right] : links) {
    neighbours[left].push_back(right);
    neighbours[right].push_back(left);
  }
  const Forest forest = found.empty() ? forest_of(neighbours, first) : forest_of(found, first);
  const std::vector<std::uint32_t>& heads = forest.heads;
  const auto id_of = [&](std::uint32_t token) { return token + 1 - first; };
  const auto beyond_tree = [&](Link link) {
    if (link.left < first) return heads[link.right] != link.right;
    return heads[link.left] != link.right && heads[link.right] != link.left;
  };
  const bool is_graph = std::ranges::any_of(links, beyond_tree);

  std::string text =
      fmt::format("# sent_id = {}\n# text = {}\n", number, joined(tokens.subspan(first), " "));
  for (std::uint32_t token = first; token < tokens.size(); ++token) {
    // UD allows one root. Other tops hang from it, with a note of what they are really linked to.
    const bool hangs = heads[token] == token && token != forest.root;
    const std::uint32_t head = token == forest.root ? 0 : id_of(hangs ? forest.root : heads[token]);
    const char* note = is_on_wall(neighbours, first, token) ? "Link=Wall" : "Link=None";
    std::vector<std::uint32_t> all_heads{head};
    for (const std::uint32_t other : neighbours[token]) {
      if (other < token && beyond_tree({other, token})) all_heads.push_back(id_of(other));
    }
    std::ranges::sort(all_heads);
    std::string deps;
    for (const std::uint32_t id : all_heads) deps += fmt::format("|{}:{}", id, relation_to(id));
    fmt::format_to(std::back_inserter(text), "{}\t{}\t_\t_\t_\t_\t{}\t{}\t{}\t{}\n", id_of(token),
                   tokens[token], head, relation_to(head), is_graph ? deps.substr(1) : "_",
                   hangs ? note : "_");
  }
  return text + '\n';
}

Json json_of(Tokens tokens, std::span<const Link> links, Heads heads) {
  const auto pair = [](Link link) { return std::array{link.left, link.right}; };
  const auto head = [](std::uint32_t at) { return at == kNoHead ? Json() : Json(at); };
  Json json{{"tokens", array_of(tokens)}, {"links", array_of(links, pair)}};
  if (!heads.empty()) json["heads"] = array_of(heads, head);
  return json;
}

}  // namespace sheaf::cli
