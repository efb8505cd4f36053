// Dot products of the rows of a dense matrix, a piece at a time.
//
// A piece is packed into panels of kPanel rows, each laid out column by column and padded with
// zeros. Its rows are divided by a power of two near their length, which rounds nothing and keeps
// every product within a float's range.

// `lanes` work-items share a row.
kernel void square_lanes(Rows rows, uint lanes, uint columns, global const float* values,
                         global double* lane_squares) {
  FOR_EACH(i, rows) {
    global const float* row = values + i / lanes * columns;
    double square = 0;
    for (uint k = i % lanes; k < columns; k += lanes) square += (double)row[k] * row[k];
    lane_squares[i] = square;
  }
}

kernel void find_units(Rows rows, uint lanes, global const double* lane_squares, uint first,
                       global double* squares, global double* units) {
  FOR_EACH(row, rows) {
    double square = 0;
    for (uint lane = 0; lane < lanes; ++lane) square += lane_squares[row * lanes + lane];
    squares[first + row] += square;
    units[row] = square > 0 && isfinite(square) ? ldexp(1.0, ilogb(square) / 2) : 1;
  }
}

// A work-item takes kPanelStep columns of one row, and its neighbours the next rows.
kernel void pack(Rows rows, uint size, uint columns, uint depth, global const float* values,
                 global const double* units, global float* panels) {
  FOR_EACH(i, rows) {
    const uint step = i / kPanel, steps = depth / kPanelStep;
    const uint row = step / steps * kPanel + i % kPanel, first = step % steps * kPanelStep;
    const double scale = row < size ? 1 / units[row] : 0;
#pragma unroll
    for (uint k = 0; k < kPanelStep; ++k) {
      const bool inside = row < size && first + k < columns;
      panels[(step * kPanelStep + k) * kPanel + i % kPanel] =
          inside ? (float)(values[row * columns + first + k] * scale) : 0;
    }
  }
}

// Where a tile's sums go.
typedef struct {
  global double* dots;
  uint stride;
  global const double* a_units;
  global const double* b_units;
  bool adds;     // To what earlier columns gave.
  bool mirrors;  // To (b, a) as well.
} Output;

// The sums of row `a` with the four rows from `b` on.
void store(const Output* out, uint a, uint b, float4 sums) {
  global double4* at = (global double4*)(out->dots + a * out->stride + b);
  double4 dots = convert_double4(sums) * out->a_units[a] * vload4(0, out->b_units + b);
  if (out->adds) dots += *at;
  *at = dots;
  if (!out->mirrors) return;
  out->dots[b * out->stride + a] = dots.x;
  out->dots[(b + 1) * out->stride + a] = dots.y;
  out->dots[(b + 2) * out->stride + a] = dots.z;
  out->dots[(b + 3) * out->stride + a] = dots.w;
}

#if WIDE

#define LOADS (kPanelStep * kPanel / 4 / kPanelGroup)

// A work-group takes a listed pair of panels. Each work-item keeps 8 by 8 sums in registers, as
// two runs of four in each direction, so that neighbours read neighbouring local memory.
kernel __attribute__((reqd_work_group_size(kPanelGroup, 1, 1))) void multiply(
    global const Key* tiles, uint depth, global const float* a_values, global const float* b_values,
    global const double* a_units, global const double* b_units, uint adds, uint mirrors,
    uint stride, global double* dots) {
  local float4 a_step[kPanelStep * kPanel / 4], b_step[kPanelStep * kPanel / 4];
  const uint item = get_local_id(0), x = item % 8, y = item / 8;
  const uint a = high_of(tiles[get_group_id(0)]), b = low_of(tiles[get_group_id(0)]);
  global const float4* a_panels = (global const float4*)a_values + a * depth * (kPanel / 4) + item;
  global const float4* b_panels = (global const float4*)b_values + b * depth * (kPanel / 4) + item;

  float4 sums[8][2], a_next[LOADS], b_next[LOADS];
#pragma unroll
  for (uint i = 0; i < 8; ++i) sums[i][0] = sums[i][1] = 0;
#pragma unroll
  for (uint i = 0; i < LOADS; ++i)
    a_next[i] = a_panels[i * kPanelGroup], b_next[i] = b_panels[i * kPanelGroup];

  for (uint first = 0; first < depth; first += kPanelStep) {
    // The next step is on its way while this one is multiplied.
    const uint next = min(first + kPanelStep, depth - kPanelStep) * (kPanel / 4);
#pragma unroll
    for (uint i = 0; i < LOADS; ++i) {
      a_step[i * kPanelGroup + item] = a_next[i];
      b_step[i * kPanelGroup + item] = b_next[i];
      a_next[i] = a_panels[next + i * kPanelGroup];
      b_next[i] = b_panels[next + i * kPanelGroup];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint k = 0; k < kPanelStep; ++k) {
      const float4 low = a_step[k * 16 + y], high = a_step[k * 16 + 8 + y];
      const float4 left = b_step[k * 16 + x], right = b_step[k * 16 + 8 + x];
      const float mine[8] = {low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w};
#pragma unroll
      for (uint i = 0; i < 8; ++i) {
        sums[i][0] = fma((float4)mine[i], left, sums[i][0]);
        sums[i][1] = fma((float4)mine[i], right, sums[i][1]);
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  const Output out = {dots, stride, a_units, b_units, adds, mirrors && a != b};
#pragma unroll
  for (uint i = 0; i < 8; ++i) {
    const uint row = a * kPanel + i / 4 * 32 + y * 4 + i % 4;
    store(&out, row, b * kPanel + x * 4, sums[i][0]);
    store(&out, row, b * kPanel + 32 + x * 4, sums[i][1]);
  }
}

#else

#define CACHED_COLUMNS 64

// Adds `columns` columns to the sums of four rows with a whole panel.
void multiply_rows(global const float* a, global const float16* b, uint columns, float16* sums) {
  float16 held[16];
#pragma unroll
  for (uint i = 0; i < 16; ++i) held[i] = sums[i];
  for (uint k = 0; k < columns; ++k, a += kPanel, b += 4) {
#pragma unroll
    for (uint i = 0; i < 16; ++i) held[i] = fma((float16)a[i / 4], b[i % 4], held[i]);
  }
#pragma unroll
  for (uint i = 0; i < 16; ++i) sums[i] = held[i];
}

// A work-item takes a listed pair of panels.
kernel void multiply(global const Key* tiles, uint depth, global const float* a_values,
                     global const float* b_values, global const double* a_units,
                     global const double* b_units, uint adds, uint mirrors, uint stride,
                     global double* dots) {
  const uint a = high_of(tiles[get_global_id(0)]), b = low_of(tiles[get_global_id(0)]);
  float16 sums[kPanel * 4];
  for (uint i = 0; i < kPanel * 4; ++i) sums[i] = 0;
  for (uint first = 0; first < depth; first += CACHED_COLUMNS) {
    for (uint row = 0; row < kPanel; row += 4) {
      multiply_rows(a_values + (a * depth + first) * kPanel + row,
                    (global const float16*)b_values + (b * depth + first) * 4,
                    min(depth - first, (uint)CACHED_COLUMNS), sums + row * 4);
    }
  }

  const Output out = {dots, stride, a_units, b_units, adds, mirrors && a != b};
  for (uint i = 0; i < kPanel * kPanel; i += 4) {
    store(&out, a * kPanel + i / kPanel, b * kPanel + i % kPanel, vload4(0, (float*)sums + i));
  }
}

#endif
