#include "cli/parse_formats.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "cli/syntax.h"

namespace sheaf::cli {
namespace {

constexpr std::uint32_t kUnreached = UINT32_MAX;

using Neighbours = std::vector<std::vector<std::uint32_t>>;

// The index of the first word. Both formats number the wall 0 and that word 1.
std::uint32_t first_word(Tokens tokens) { return tokens.size() > 1 && tokens[0] == kWall ? 1 : 0; }

// Each token's head in a breadth-first forest. A root is its own head.
std::vector<std::uint32_t> heads_of(const Neighbours& neighbours, std::uint32_t first) {
  std::vector<std::uint32_t> roots(neighbours.size());
  std::iota(roots.begin(), roots.end(), 0);
  std::stable_sort(roots.begin() + first, roots.end(), [&](std::uint32_t a, std::uint32_t b) {
    return neighbours[a].size() > neighbours[b].size();
  });
  std::vector<std::uint32_t> heads(neighbours.size(), kUnreached);
  for (const std::uint32_t root : roots) {
    if (heads[root] != kUnreached) continue;
    heads[root] = root;
    std::vector<std::uint32_t> queue{root};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const std::uint32_t neighbour : neighbours[queue[next]]) {
        if (heads[neighbour] != kUnreached) continue;
        heads[neighbour] = queue[next];
        queue.push_back(neighbour);
      }
    }
  }
  return heads;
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

std::string as_conllu(Tokens tokens, std::span<const Link> links, std::uint64_t number) {
  const std::uint32_t first = first_word(tokens);
  Neighbours neighbours(tokens.size());
  for (const auto [left, right] : links) {
    neighbours[left].push_back(right);
    neighbours[right].push_back(left);
  }
  const std::vector<std::uint32_t> heads = heads_of(neighbours, first);
  const auto id_of = [&](std::uint32_t token) { return token + 1 - first; };
  const auto beyond_tree = [&](Link link) {
    return heads[link.left] != link.right && heads[link.right] != link.left;
  };
  const bool is_graph = std::ranges::any_of(links, beyond_tree);

  std::string text =
      fmt::format("# sent_id = {}\n# text = {}\n", number, joined(tokens.subspan(first), " "));
  for (std::uint32_t token = first; token < tokens.size(); ++token) {
    const std::uint32_t head = heads[token] == token ? 0 : id_of(heads[token]);
    std::vector<std::uint32_t> all_heads{head};
    for (const std::uint32_t other : neighbours[token]) {
      if (other < token && beyond_tree({other, token})) all_heads.push_back(id_of(other));
    }
    std::ranges::sort(all_heads);
    std::string deps;
    for (const std::uint32_t id : all_heads) deps += fmt::format("|{}:{}", id, relation_to(id));
    fmt::format_to(std::back_inserter(text), "{}\t{}\t_\t_\t_\t_\t{}\t{}\t{}\t_\n", id_of(token),
                   tokens[token], head, relation_to(head), is_graph ? deps.substr(1) : "_");
  }
  return text + '\n';
}

Json json_of(Tokens tokens, std::span<const Link> links) {
  return {{"tokens", Json::array(tokens)}, {"links", Json::array(links, [](Link link) {
                                              return Json::array(std::array{link.left, link.right});
                                            })}};
}

}  // namespace sheaf::cli
