// Cosines between the rows of a dense matrix. The rows are cut into bands, scaled, and packed into
// panels that the kernel multiplies tile by tile. Each product of two bands goes to the ranking.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/fail.h"
#include "base/pieces.h"
#include "engine/stages/similar/similar.h"
#include "kernels/dense.cl.h"

namespace sheaf {
namespace {

constexpr const char* kMatrix = "the matrix";
constexpr const char* kDenseDots = "dot products";

constexpr std::size_t kPanel = kernels::kPanel;

// Sums of more floats than this would lose too much. Those of pieces are added as doubles.
constexpr std::size_t kMostPieceColumns = 4096;

// Some columns of a band, packed for multiplying.
struct BandPiece {
  gpu::Column<float> panels;
  gpu::Column<double> units;  // What each row was divided by.
  std::uint32_t depth;
};

// Consecutive rows. Its pieces leave the device when there is no room for them.
struct Band {
  std::uint32_t first;
  std::uint32_t rows;
  std::vector<BandPiece> pieces{};

  std::uint32_t panels() const { return gpu::u32(divide_up(rows, kPanel)); }
};

gpu::Buffer<float> upload_columns(gpu::Device& device, DenseMatrix matrix, const Band& band,
                                  std::size_t first, std::size_t columns) {
  const auto rows = matrix.values.subspan(band.first * matrix.columns, band.rows * matrix.columns);
  if (columns == matrix.columns) return device.upload(rows, kMatrix);
  std::vector<float> values(band.rows * columns);
  for (std::size_t row = 0; row < band.rows; ++row) {
    std::copy_n(&rows[row * matrix.columns + first], columns, &values[row * columns]);
  }
  return device.upload(values, kMatrix);
}

// Also adds to the rows' `squares`.
BandPiece pack(gpu::Device& device, const gpu::Buffer<float>& values, const Band& band,
               const gpu::Buffer<double>& squares) {
  const std::uint32_t columns = gpu::u32(values.size() / band.rows);
  const std::uint32_t depth = gpu::u32(round_up(columns, kernels::kPanelStep));
  const std::uint32_t lanes = device.wide() ? std::clamp(columns / 64, 1U, 64U) : 1;
  const auto lane_squares = device.allocate<double>(band.rows * lanes, kMatrix);
  const auto units = device.zeros<double>(band.panels() * kPanel, kMatrix);
  const auto panels = device.allocate<float>(units.size() * depth, kMatrix);
  kernels::dense::square_lanes(device, lane_squares.size(), lanes, columns, values, lane_squares);
  kernels::dense::find_units(device, band.rows, lanes, lane_squares, band.first, squares, units);
  kernels::dense::pack(device, panels.size() / kernels::kPanelStep, band.rows, columns, depth,
                       values, units, panels);
  return {gpu::Column(panels), gpu::Column(units), depth};
}

// Cuts the matrix so that two pieces and their product fit the device.
std::vector<Band> pack(gpu::Device& device, DenseMatrix matrix,
                       const gpu::Buffer<double>& squares) {
  const std::size_t rows = squares.size();
  const auto side = static_cast<std::size_t>(std::sqrt(block_dots(device)));
  const std::size_t band_rows = std::min(std::max(side / kPanel * kPanel, kPanel), rows);
  const std::size_t piece_columns = round_up(
      device.rows_that_fit(4 * sizeof(float) * round_up(band_rows, kPanel), kMostPieceColumns),
      kernels::kPanelStep);

  std::vector<Band> bands;
  for (std::size_t row = 0; row < rows; row += band_rows) {
    Band band{gpu::u32(row), gpu::u32(std::min(band_rows, rows - row))};
    in_batches(matrix.columns, piece_columns, [&](std::size_t first, std::size_t columns) {
      const auto values = upload_columns(device, matrix, band, first, columns);
      band.pieces.push_back(pack(device, values, band, squares));
    });
    bands.push_back(std::move(band));
  }
  return bands;
}

// The squares of finite floats cannot overflow a double, so a bad value shows in its row's.
void check_finite(DenseMatrix matrix, std::span<const double> squares) {
  const auto is_finite = [](auto value) { return std::isfinite(value); };
  const std::size_t row = std::ranges::find_if_not(squares, is_finite) - squares.begin();
  if (row == squares.size()) return;
  const auto values = matrix.values.subspan(row * matrix.columns, matrix.columns);
  const auto bad = std::ranges::find_if_not(values, is_finite);
  fail(ErrorCode::invalid_argument,
       "the matrix has {} in row {}, column {}, counted from 0; replace it by a finite number",
       std::isnan(*bad) ? "a NaN" : "an infinity", row, bad - values.begin());
}

// Of a band with itself, only the tiles on and above the diagonal are multiplied.
DotBlock multiply(gpu::Device& device, const Band& a, const Band& b, bool upper) {
  const bool diagonal = a.first == b.first;
  std::vector<Key> tiles;
  for (std::uint32_t i = 0; i < a.panels(); ++i) {
    for (std::uint32_t j = diagonal ? i : 0; j < b.panels(); ++j) tiles.push_back(make_key(i, j));
  }
  std::vector<std::uint32_t> rows(a.rows);
  std::iota(rows.begin(), rows.end(), a.first);

  const auto listed = device.upload(tiles, kDenseDots);
  const std::uint32_t stride = b.panels() * kPanel;
  DotBlock block{device.upload(rows, kDenseDots),
                 device.allocate<double>(a.panels() * kPanel * stride, kDenseDots), b.first, b.rows,
                 stride};
  for (std::size_t i = 0; i < a.pieces.size(); ++i) {
    kernels::dense::multiply(device, {tiles.size(), device.wide() ? kernels::kPanelGroup : 1},
                             listed, a.pieces[i].depth, a.pieces[i].panels, b.pieces[i].panels,
                             a.pieces[i].units, b.pieces[i].units, i > 0, diagonal && !upper,
                             stride, block.dots);
  }
  return block;
}

std::vector<Scored> compare_rows(gpu::Device& device, DenseMatrix matrix, const Limits& limits,
                                 const Observer& observer) {
  if (matrix.values.empty()) return {};
  if (matrix.columns == 0 || matrix.values.size() % matrix.columns != 0) {
    fail(ErrorCode::invalid_argument,
         "{} values do not make whole rows of {} columns; give the matrix's true width",
         matrix.values.size(), matrix.columns);
  }
  const auto squares = device.zeros<double>(matrix.values.size() / matrix.columns, kMatrix);
  const std::vector<Band> bands = pack(device, matrix, squares);
  check_finite(matrix, device.download(squares));

  Ranking ranking(device, {.norms = gpu::Column(squares), .single = true}, limits);
  for (std::size_t a = 0; a < bands.size(); ++a) {
    report_progress(observer, {"comparing", "rows", bands[a].first, squares.size()});
    for (std::size_t b = limits.upper ? a : 0; b < bands.size(); ++b) {
      ranking.add(multiply(device, bands[a], bands[b], limits.upper));
    }
    ranking.end_rows();
  }
  return ranking.take();
}

}  // namespace

std::vector<RowSimilarity> find_similar_rows(gpu::Device& device, DenseMatrix matrix,
                                             const DenseOptions& options,
                                             const Observer& observer) {
  const auto results =
      compare_rows(device, matrix, checked_limits(options.top, options.threshold), observer);
  std::vector<RowSimilarity> similar;
  similar.reserve(results.size());
  for (const auto& [a, b, score] : results) similar.push_back({a, b, static_cast<float>(score)});
  return similar;
}

}  // namespace sheaf
