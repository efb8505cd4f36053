#include "cli/report/figures.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/report/map_layout.h"
#include "cli/text.h"

namespace sheaf::cli {
namespace {

// The plot's area within a chart of 440 by 290.
constexpr double kPlotLeft = 46, kPlotRight = 424, kPlotTop = 24, kPlotBottom = 244;

struct Axis {
  double low, high;  // In the data's units,
  double from, to;   // and in the chart's.

  double operator()(double value) const {
    return from + (value - low) / (high - low) * (to - from);
  }
};

// 20k, 1.5M.
std::string brief(double number) {
  int thousands = 0;
  for (; number >= 1000 && thousands < 4; ++thousands) number /= 1000;
  return fmt::format("{:.3g}{}", number, std::array{"", "k", "M", "G", "T"}[thousands]);
}

// 1, 2 or 5 times a power of ten, and at least 1, that divides `range` into at most `most` steps.
double tick_step(double range, int most) {
  for (double power = 1;; power *= 10) {
    for (const double step : {power, 2 * power, 5 * power}) {
      if (range <= step * most) return step;
    }
  }
}

class Chart {
 public:
  using Label = std::string (*)(double);

  Chart(std::string_view x_title, std::string_view y_title)
      : svg_(fmt::format(R"(<svg class="chart" viewBox="0 0 440 290" role="img" )"
                         R"(aria-label="{} by {}">)",
                         y_title, x_title)) {
    text((kPlotLeft + kPlotRight) / 2, kPlotBottom + 40, "middle", x_title);
    text(0, kPlotTop - 13, "start", y_title);
  }

  void x_ticks(const Axis& x, Label label) {
    const double step = tick_step(x.high - x.low, 8);
    for (double i = std::ceil(x.low / step); i * step <= x.high; ++i) {
      line("axis", x(i * step), kPlotBottom, x(i * step), kPlotBottom + 4);
      text(x(i * step), kPlotBottom + 19, "middle", label(i * step + 0.0));
    }
  }

  void y_ticks(const Axis& y, int most, Label label) {
    const double step = tick_step(y.high - y.low, most);
    for (double i = std::ceil(y.low / step); i * step <= y.high; ++i) {
      line("grid", kPlotLeft, y(i * step), kPlotRight, y(i * step));
      text(kPlotLeft - 7, y(i * step) + 4, "end", label(i * step));
    }
    line("axis", kPlotLeft, kPlotBottom, kPlotRight, kPlotBottom);
  }

  void text(double x, double y, std::string_view anchor, std::string_view words,
            std::string_view style = "tick") {
    add(fmt::format(R"(<text class="{}" x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", style,
                    x, y, anchor, html(words)));
  }

  void line(std::string_view style, double x1, double y1, double x2, double y2) {
    add(fmt::format(R"(<path class="{}" d="M{:.1f} {:.1f}L{:.1f} {:.1f}"/>)", style, x1, y1, x2,
                    y2));
  }

  void add(std::string_view element) { svg_ += element; }
  std::string finish() const { return svg_ + "</svg>"; }

 private:
  std::string svg_;
};

std::string power_of_ten(double exponent) { return brief(std::pow(10, exponent)); }

}  // namespace

std::string html(std::string_view text) {
  std::string escaped;
  for (const char byte : printable(text)) {
    const bool is_markup = std::string_view("&<>\"'").find(byte) != std::string_view::npos;
    escaped += is_markup ? fmt::format("&#{};", int{byte}) : std::string(1, byte);
  }
  return escaped;
}

std::string rank_frequency_svg(std::span<const Word> words) {
  const auto height = [&](std::size_t rank) { return std::log10(words[rank - 1].count); };
  const Axis x{0, std::max(1.0, std::log10(words.size())), kPlotLeft, kPlotRight};
  const double floor = std::floor(height(words.size()));
  const Axis y{floor, std::max(floor + 1, height(1) + 0.5), kPlotBottom, kPlotTop};
  Chart chart("rank", "occurrences");
  chart.x_ticks(x, power_of_ten);
  chart.y_ticks(y, 8, power_of_ten);

  const double zipf_end = std::min(x.high, height(1) - y.low);
  chart.line("guide", x(0), y(height(1)), x(zipf_end), y(height(1) - zipf_end));
  std::string points;
  for (std::size_t rank = 1;; rank = std::min(words.size(), rank + 1 + rank / 50)) {
    points += fmt::format("{:.1f},{:.1f} ", x(std::log10(rank)), y(height(rank)));
    if (rank == words.size()) break;
  }
  chart.add(fmt::format(R"(<polyline class="curve" points="{}"/>)", points));

  for (std::size_t rank = 1; rank <= words.size(); rank *= 10) {
    const double at_x = x(std::log10(rank));
    const double at_y = y(height(rank));
    chart.add(fmt::format(R"(<circle class="dot" cx="{:.1f}" cy="{:.1f}" r="3.5"/>)", at_x, at_y));
    const std::string label = label_of(words[rank - 1]);
    const bool fits = at_x + 8.0 * double(columns_of(label)) < kPlotRight;
    if (fits) {
      chart.text(at_x + 7, at_y - 7, "start", label, "label");
    } else {
      chart.text(at_x - 8, std::min(at_y + 13, kPlotBottom - 4), "end", label, "label");
    }
  }
  return chart.finish();
}

std::string histogram_svg(std::span<const std::uint64_t> bins, double low, double width) {
  const Axis x{std::floor(low - width), std::ceil(low + width * double(bins.size() + 1)), kPlotLeft,
               kPlotRight};
  const Axis y{0, 1.05 * double(std::ranges::max(bins)), kPlotBottom, kPlotTop};
  Chart chart("MI in bits", "pairs");
  chart.x_ticks(x, [](double mi) { return fmt::format("{:g}", mi); });
  chart.y_ticks(y, 6, brief);
  for (std::size_t i = 0; i < bins.size(); ++i) {
    if (bins[i] == 0) continue;
    const double from = low + width * double(i);
    const double top = std::min(y(double(bins[i])), kPlotBottom - 1);
    chart.add(fmt::format(
        R"(<rect class="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}">)"
        "<title>{:g} to {:g}: {}</title></rect>",
        from < 0 ? "bin negative" : "bin", x(from) + 0.4, top, x(from + width) - x(from) - 0.8,
        kPlotBottom - top, from, from + width, plural(bins[i], "pair")));
  }
  return chart.finish();
}

std::string map_svg(std::span<const MapWord> words, const DenseVectors& vectors) {
  // The words are set in a fixed-width font, so their widths are known here.
  constexpr double kWidth = 1000, kMargin = 30, kColumn = 7.9, kLine = 15;
  const Point area{kWidth, std::clamp(2.2 * double(words.size()), 200.0, 560.0)};
  std::vector<Point> wishes = lay_out(vectors), sizes;
  for (std::size_t i = 0; i < words.size(); ++i) {
    wishes[i] = {kMargin + wishes[i].x * (area.x - 2 * kMargin),
                 kMargin + wishes[i].y * (area.y - 2 * kMargin)};
    sizes.push_back({kColumn * double(columns_of(printable(words[i].label)) + 1), kLine});
  }
  const std::vector<std::optional<Point>> places = place_apart(wishes, sizes, area);

  std::string shapes;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto& [label, word_class, hue] = words[i];
    const Point at = places[i].value_or(wishes[i]);
    const std::string colour =
        word_class.empty() ? "" : fmt::format(R"( class="hued" style="--hue:{:.0f}")", hue);
    shapes += fmt::format(R"(<text{} x="{:.0f}" y="{:.0f}">{}{}</text> )", colour, at.x, at.y + 4,
                          html(label),
                          word_class.empty() ? "" : "<title>" + html(word_class) + "</title>");
  }
  return fmt::format(R"(<svg class="map" viewBox="0 0 {:.0f} {:.0f}">{}</svg>)", area.x, area.y,
                     shapes);
}

std::string arcs_svg(const SampleParse& parse, std::optional<std::size_t> head) {
  // The words are set in a fixed-width font, so their widths are known here.
  constexpr double kColumn = 8.6, kGap = 12, kLevel = 12, kLine = 24;
  const std::vector<std::uint32_t> levels = arc_levels(parse.tokens.size(), parse.links);
  const double base = kLevel * (levels.empty() ? 0 : std::ranges::max(levels)) + 6;
  std::vector<double> centres;
  std::string shapes;
  double width = 0;
  for (const std::string& token : parse.tokens) {
    const double size = kColumn * double(columns_of(printable(token))) + kGap;
    shapes += fmt::format(R"(<text{} x="{:.1f}" y="{:.0f}">{}</text> )",
                          head == centres.size() ? R"( class="head")" : "", width + size / 2,
                          base + 17, html(token));
    centres.push_back(width + size / 2);
    width += size;
  }
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const double left = centres[parse.links[i].left] + 3;
    const double right = centres[parse.links[i].right] - 3;
    shapes += fmt::format(R"(<path d="M{0:.1f} {2}A{3:.1f} {4} 0 0 1 {1:.1f} {2}"/>)", left, right,
                          base, (right - left) / 2, kLevel * levels[i] + 3);
    if (parse.heads.empty()) continue;
    const bool leftwards = parse.heads[parse.links[i].left] == parse.links[i].right;
    shapes += fmt::format(R"(<path class="arrow" d="M{:.1f} {}l{}z"/>)", leftwards ? left : right,
                          base + 2, leftwards ? "-2-8 7 2" : "2-8-7 2");
  }
  // It shrinks a little on a narrow screen, and then scrolls.
  return fmt::format(R"(<div class="arcs"><svg viewBox="0 0 {0:.0f} {1}" )"
                     R"(style="max-width:{0:.0f}px;min-width:{2:.0f}px">{3}</svg></div>)",
                     width, base + kLine, 0.7 * width, shapes);
}

}  // namespace sheaf::cli
