// Dot products of the rows of a dense matrix, a piece at a time.
//
// A piece is packed into panels of PANEL rows, each laid out column by column and padded with
// zeros. Its rows are divided by a power of two near their length, which rounds nothing and keeps
// every product within a float's range.

// As in engine/stages/similar/dense_cosine.cc.
#define PANEL 64
#define STEP 16  // A panel's depth is a multiple of this.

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

// A work-item takes STEP columns of one row, and its neighbours the next rows.
kernel void pack(Rows rows, uint size, uint columns, uint depth, global const float* values,
                 global const double* units, global float* panels) {
  FOR_EACH(i, rows) {
    const uint step = i / PANEL, steps = depth / STEP;
    const uint row = step / steps * PANEL + i % PANEL, first = step % steps * STEP;
    const double scale = row < size ? 1 / units[row] : 0;
#pragma unroll
    for (uint k = 0; k < STEP; ++k) {
      const bool inside = row < size && first + k < columns;
      panels[(step * STEP + k) * PANEL + i % PANEL] =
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

#define GROUP 64
#define LOADS (STEP * PANEL / 4 / GROUP)

// A work-group takes a listed pair of panels. Each work-item keeps 8 by 8 sums in registers, as
// two runs of four in each direction, so that neighbours read neighbouring local memory.
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void multiply(
    global const Key* tiles, uint depth, global const float4* a_panels,
    global const float4* b_panels, global const double* a_units, global const double* b_units,
    uint adds, uint mirrors, uint stride, global double* dots) {
  local float4 a_step[STEP * PANEL / 4], b_step[STEP * PANEL / 4];
  const uint item = get_local_id(0), x = item % 8, y = item / 8;
  const uint a = high_of(tiles[get_group_id(0)]), b = low_of(tiles[get_group_id(0)]);
  a_panels += a * depth * (PANEL / 4) + item;
  b_panels += b * depth * (PANEL / 4) + item;

  float4 sums[8][2], a_next[LOADS], b_next[LOADS];
#pragma unroll
  for (uint i = 0; i < 8; ++i) sums[i][0] = sums[i][1] = 0;
#pragma unroll
  for (uint i = 0; i < LOADS; ++i) a_next[i] = a_panels[i * GROUP], b_next[i] = b_panels[i * GROUP];

  for (uint first = 0; first < depth; first += STEP) {
    // The next step is on its way while this one is multiplied.
    const uint next = min(first + STEP, depth - STEP) * (PANEL / 4);
#pragma unroll
    for (uint i = 0; i < LOADS; ++i) {
      a_step[i * GROUP + item] = a_next[i];
      b_step[i * GROUP + item] = b_next[i];
      a_next[i] = a_panels[next + i * GROUP];
      b_next[i] = b_panels[next + i * GROUP];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint k = 0; k < STEP; ++k) {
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
    const uint row = a * PANEL + i / 4 * 32 + y * 4 + i % 4;
    store(&out, row, b * PANEL + x * 4, sums[i][0]);
    store(&out, row, b * PANEL + 32 + x * 4, sums[i][1]);
  }
}

#else

#define CACHED_COLUMNS 64

// Adds `columns` columns to the sums of four rows with a whole panel.
void multiply_rows(global const float* a, global const float16* b, uint columns, float16* sums) {
  float16 held[16];
#pragma unroll
  for (uint i = 0; i < 16; ++i) held[i] = sums[i];
  for (uint k = 0; k < columns; ++k, a += PANEL, b += 4) {
#pragma unroll
    for (uint i = 0; i < 16; ++i) held[i] = fma((float16)a[i / 4], b[i % 4], held[i]);
  }
#pragma unroll
  for (uint i = 0; i < 16; ++i) sums[i] = held[i];
}

// A work-item takes a listed pair of panels.
kernel void multiply(global const Key* tiles, uint depth, global const float* a_panels,
                     global const float16* b_panels, global const double* a_units,
                     global const double* b_units, uint adds, uint mirrors, uint stride,
                     global double* dots) {
  const uint a = high_of(tiles[get_global_id(0)]), b = low_of(tiles[get_global_id(0)]);
  float16 sums[PANEL * 4];
  for (uint i = 0; i < PANEL * 4; ++i) sums[i] = 0;
  for (uint first = 0; first < depth; first += CACHED_COLUMNS) {
    for (uint row = 0; row < PANEL; row += 4) {
      multiply_rows(a_panels + (a * depth + first) * PANEL + row,
                    b_panels + (b * depth + first) * 4, min(depth - first, (uint)CACHED_COLUMNS),
                    sums + row * 4);
    }
  }

  const Output out = {dots, stride, a_units, b_units, adds, mirrors && a != b};
  for (uint i = 0; i < PANEL * PANEL; i += 4) {
    store(&out, a * PANEL + i / PANEL, b * PANEL + i % PANEL, vload4(0, (float*)sums + i));
  }
}

#endif
