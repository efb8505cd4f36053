// Draws a parse with box characters.

#include <algorithm>
#include <numeric>

#include "cli/parse_formats.h"
#include "cli/text.h"

namespace sheaf::cli {
namespace {

// The lines that leave a cell.
constexpr std::uint8_t kLeft = 1, kRight = 2, kUp = 4, kDown = 8;

// A line that only passes by. Where an upright meets it, the upright is drawn in front.
constexpr std::uint8_t kPassing = 16;

// On a passing line, beside the dependent that it points to.
constexpr std::uint8_t kPointsLeft = 32, kPointsRight = 64;

using Row = std::vector<std::uint8_t>;

std::string_view glyph_of(std::uint8_t cell) {
  constexpr std::array<std::string_view, 8> kGoingDown = {"╷", "╮", "╭", "┬", "│", "┤", "├", "┼"};
  if ((cell & kDown) != 0) return kGoingDown[cell & (kLeft | kRight | kUp)];
  if ((cell & kPointsLeft) != 0) return "<";
  if ((cell & kPointsRight) != 0) return ">";
  return cell == kPassing ? "─" : " ";
}

// The top row first. `anchors` holds each token's column.
std::vector<Row> draw(std::span<const Link> links, Heads heads,
                      std::span<const std::size_t> anchors, std::size_t width) {
  const std::vector<std::uint32_t> levels = arc_levels(anchors.size(), links);
  std::vector<Row> rows(links.empty() ? 0 : std::ranges::max(levels), Row(width));
  for (std::size_t i = 0; i < links.size(); ++i) {
    const std::size_t left = anchors[links[i].left];
    const std::size_t right = anchors[links[i].right];
    const auto top = rows.end() - levels[i];
    for (std::size_t x = left + 1; x < right; ++x) (*top)[x] |= kPassing;
    (*top)[left] |= kRight | kDown;
    (*top)[right] |= kLeft | kDown;
    if (!heads.empty()) {
      const bool leftwards = heads[links[i].left] == links[i].right;
      (*top)[leftwards ? left + 1 : right - 1] |= leftwards ? kPointsLeft : kPointsRight;
    }
    for (auto row = top + 1; row != rows.end(); ++row) {
      (*row)[left] |= kUp | kDown;
      (*row)[right] |= kUp | kDown;
    }
  }
  return rows;
}

std::string drawing_of(const std::vector<Row>& rows, std::size_t begin, std::size_t end) {
  std::string text;
  for (const Row& row : rows) {
    std::size_t last = end;
    while (last > begin && row[last - 1] == 0) --last;
    for (std::size_t x = begin; x < last; ++x) text += glyph_of(row[x]);
    if (last > begin) text += '\n';
  }
  return text;
}

}  // namespace

std::vector<std::uint32_t> arc_levels(std::size_t tokens, std::span<const Link> links) {
  std::vector<std::uint32_t> order(links.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](auto i) { return links[i].right - links[i].left; });
  std::vector<std::uint32_t> levels(links.size());
  std::vector<std::uint32_t> heights(tokens);  // Over the gap after each token.
  for (const std::uint32_t i : order) {
    const auto gaps = std::span(heights).subspan(links[i].left, links[i].right - links[i].left);
    levels[i] = 1 + std::ranges::max(gaps);
    std::ranges::fill(gaps, levels[i]);
  }
  return levels;
}

std::string as_arcs(Tokens tokens, std::span<const Link> links, std::size_t columns, Heads heads) {
  std::vector<std::string> words;
  std::vector<std::size_t> starts{0};
  std::vector<std::size_t> anchors;
  for (const std::string_view token : tokens) {
    std::string& word = words.emplace_back(printable(token));
    if (columns_of(word) == 0) word.insert(0, " ");  // A lone combining mark needs a seat.
    const std::size_t width = columns_of(word);
    anchors.push_back(starts.back() + (width - 1) / 2);
    starts.push_back(starts.back() + width + 1);
  }
  const std::vector<Row> rows = draw(links, heads, anchors, starts.back());

  std::string text;
  for (std::size_t begin = 0, end = 0; begin < words.size(); begin = end) {
    std::string line = words[end++];
    while (end < words.size() && (columns == 0 || starts[end + 1] - starts[begin] <= columns)) {
      line += ' ' + words[end++];
    }
    text += drawing_of(rows, starts[begin], starts[end]) + line + '\n';
  }
  return text;
}

}  // namespace sheaf::cli
