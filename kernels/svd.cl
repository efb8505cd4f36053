// The tall steps of a randomised SVD: see engine/stages/dense_vectors/svd.cc.
//
// A block has a row of `width` floats for each row of the sparse matrix, and `width` is a multiple
// of kNarrowProductColumns. Every sum adds its terms in one order, with one rounding each, so both
// shapes give the same bits.

#if WIDE
typedef float4 Floats;
typedef double4 Doubles;
#define to_floats convert_float4
#define to_doubles convert_double4
#define TILE_COLUMNS kWideTileColumns
#define PRODUCT_COLUMNS kWideProductColumns
#else
typedef float16 Floats;
typedef double16 Doubles;
#define to_floats convert_float16
#define to_doubles convert_double16
#define TILE_COLUMNS kNarrowTileColumns
#define PRODUCT_COLUMNS kNarrowProductColumns
#endif

#define RUNS (PRODUCT_COLUMNS / TILE_COLUMNS)

kernel void round_to_floats(Rows rows, global const double* from, global float* to) {
  FOR_EACH(i, rows) to[i] = (float)from[i];
}

// Uniform between -1 and 1.
kernel void fill_at_random(Rows rows, ulong seed, global float* block) {
  const ulong stream = hash_key(hash_key(seed) + 1);
  FOR_EACH(i, rows) block[i] = ((int)(hash_key(hash_key(stream + i)) >> 40) - 0x800000) * 0x1p-23f;
}

// product = matrix * block. A work-item takes PRODUCT_COLUMNS of one row. When wide, its neighbours
// take the rest, so that together they read whole rows of the block.
kernel void multiply(Rows rows, uint width, global const uint* starts, global const uint* indices,
                     global const float* values, global const float* block, global float* product) {
  const uint parts = width / PRODUCT_COLUMNS;
  FOR_EACH(i, rows) {
    const uint row = i / parts, column = i % parts * PRODUCT_COLUMNS;
    Floats sums[RUNS];
#pragma unroll
    for (uint run = 0; run < RUNS; ++run) sums[run] = 0;
#pragma unroll 4
    for (uint entry = starts[row], end = starts[row + 1]; entry < end; ++entry) {
      const Floats value = values[entry];
      global const Floats* from =
          (global const Floats*)(block + (ulong)indices[entry] * width + column);
#pragma unroll
      for (uint run = 0; run < RUNS; ++run) sums[run] = fma(value, from[run], sums[run]);
    }
    global Floats* to = (global Floats*)(product + (ulong)row * width + column);
#pragma unroll
    for (uint run = 0; run < RUNS; ++run) to[run] = sums[run];
  }
}

// The lower triangle of block^T * block, for each band of `band_rows` rows. A work-item takes a
// tile of kTileRows by TILE_COLUMNS of one band's.
kernel void square_bands(Rows rows, uint size, uint width, uint band_rows,
                         global const float* block, global double* squares) {
  const uint across = width / TILE_COLUMNS, down = width / kTileRows;
  FOR_EACH(i, rows) {
    const uint a = i / across % down * kTileRows, b = i % across * TILE_COLUMNS;
    if (b >= a + kTileRows) continue;
    const ulong band = i / across / down, end = min((band + 1) * band_rows, (ulong)size);
    Doubles sums[kTileRows];
#pragma unroll
    for (uint k = 0; k < kTileRows; ++k) sums[k] = 0;
    for (ulong row = band * band_rows; row < end; ++row) {
      global const float* line = block + row * width;
      const Doubles others = to_doubles(*(global const Floats*)(line + b));
#pragma unroll
      for (uint k = 0; k < kTileRows; ++k) sums[k] = fma((Doubles)line[a + k], others, sums[k]);
    }
#pragma unroll
    for (uint k = 0; k < kTileRows; ++k) {
      *(global Doubles*)(squares + (band * width + a + k) * width + b) = sums[k];
    }
  }
}

// Their sum, with zeros above the diagonal.
kernel void add_bands(Rows rows, uint width, uint bands, global const double* squares,
                      global double* sum) {
  FOR_EACH(i, rows) {
    const bool is_lower = i % width <= i / width;
    double total = 0;
    for (ulong band = 0; is_lower && band < bands; ++band) {
      total += squares[band * row_count(rows) + i];
    }
    sum[i] = total;
  }
}

// rotated = block * rotation, which is square. A work-item takes a tile of kTileRows by
// TILE_COLUMNS.
kernel void rotate_block(Rows rows, uint size, uint width, global const float* block,
                         global const double* rotation, global float* rotated) {
  const uint across = width / TILE_COLUMNS;
  FOR_EACH(i, rows) {
    const ulong first = (ulong)(i / across) * kTileRows;
    const uint column = i % across * TILE_COLUMNS;
    global const float* lines[kTileRows];
    Doubles sums[kTileRows];
#pragma unroll
    for (uint k = 0; k < kTileRows; ++k) {
      lines[k] = block + min(first + k, (ulong)size - 1) * width;
      sums[k] = 0;
    }
    for (ulong step = 0; step < width; ++step) {
      const Doubles factors = *(global const Doubles*)(rotation + step * width + column);
#pragma unroll
      for (uint k = 0; k < kTileRows; ++k) sums[k] = fma((Doubles)lines[k][step], factors, sums[k]);
    }
#pragma unroll
    for (uint k = 0; k < kTileRows; ++k) {
      if (first + k < size) {
        *(global Floats*)(rotated + (first + k) * width + column) = to_floats(sums[k]);
      }
    }
  }
}

// The first `columns` of each listed row, scaled to length 1. Zeros stay zeros.
kernel void take_unit_rows(Rows rows, global const uint* listed, uint width, uint columns,
                           global const float* block, global float* units) {
  FOR_EACH(i, rows) {
    global const float* line = block + (ulong)listed[i] * width;
    double square = 0;
    for (uint k = 0; k < columns; ++k) square += (double)line[k] * line[k];
    const double scale = square > 0 ? 1 / sqrt(square) : 0;
    for (uint k = 0; k < columns; ++k) units[(ulong)i * columns + k] = (float)(line[k] * scale);
  }
}
