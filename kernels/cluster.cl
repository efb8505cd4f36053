// The steps of spherical k-means.
//
// `sums` has a line of `stride` classes for each feature, and holds the sums of their members' unit
// vectors in fixed point. Integers add up the same in any order, and a word that moves takes away
// exactly what it brought, so an iteration updates only what has changed. Long rows are cut into
// pieces, to even out the work.

#define NO_CLASS 0xFFFFFFFFu

// How many classes a work-item takes at once, as in engine/stages/cluster_centroids.cc.
#if WIDE
typedef uint4 Sums;
typedef float4 Dots;
#define convert_dots convert_float4
#else
typedef uint16 Sums;
typedef float16 Dots;
#define convert_dots convert_float16
#endif

// Each feature has its own unit, so that the shares of all its holders just fit 32 bits. An entry's
// factor turns a sum of shares into its term of a dot product.
kernel void normalise(Rows rows, global const uint* piece_rows, global const uint* piece_starts,
                      global const uint* features, global const double* values,
                      global const uint* holders, global const double* squares, global uint* shares,
                      global float* factors, global double* piece_squares) {
  FOR_EACH(piece, rows) {
    const double length = sqrt(squares[piece_rows[piece]]);
    double square = 0;
    for (uint i = piece_starts[piece]; i < piece_starts[piece + 1]; ++i) {
      const double value = min(values[i] / length, 1.0);
      const double whole = UINT_MAX / holders[features[i]];
      shares[i] = (uint)(value * whole + 0.5);
      factors[i] = (float)(value / whole);
      square += value * value;
    }
    piece_squares[piece] = square;
  }
}

// What the features that a word shares with no other add to its dot product with its own class.
kernel void find_unshared(Rows rows, global const uint* first_pieces,
                          global const double* piece_squares, global float* unshared) {
  FOR_EACH(row, rows) {
    double rest = 1;
    for (uint i = first_pieces[row]; i < first_pieces[row + 1]; ++i) rest -= piece_squares[i];
    unshared[row] = (float)max(rest, 0.0);
  }
}

kernel void move(Rows rows, global const uint* piece_rows, global const uint* piece_starts,
                 global const uint* features, global const uint* shares, global const uint* before,
                 global const uint* classes, uint stride, global uint* sums) {
  FOR_EACH(piece, rows) {
    const uint from = before[piece_rows[piece]], to = classes[piece_rows[piece]];
    if (from == to) continue;
    for (uint i = piece_starts[piece], end = piece_starts[piece + 1]; i < end; ++i) {
      global uint* line = sums + (ulong)features[i] * stride;
      if (from != NO_CLASS) atomic_sub(&line[from], shares[i]);
      if (to != NO_CLASS) atomic_add(&line[to], shares[i]);
    }
  }
}

// A line has `vectors` of Sums.
kernel void multiply_pieces(Rows rows, global const uint* piece_starts, global const uint* features,
                            global const float* factors, uint vectors, global const Sums* sums,
                            global Dots* piece_dots) {
  FOR_EACH(task, rows) {
    const uint piece = task / vectors;
    global const Sums* column = sums + task % vectors;
    Dots dots = 0;
#pragma unroll 8
    for (uint i = piece_starts[piece], end = piece_starts[piece + 1]; i < end; ++i) {
      dots += factors[i] * convert_dots(column[(ulong)features[i] * vectors]);
    }
    piece_dots[task] = dots;
  }
}

// A sum's squared length is its dot product with each member, added up. Those go into `squares` as
// whole numbers of `unit`.
kernel void add_pieces(Rows rows, uint stride, global const uint* first_pieces,
                       global const float* piece_dots, global const uint* classes,
                       global const float* unshared, double unit, global float* dots,
                       global ulong* squares) {
  FOR_EACH(task, rows) {
    const uint row = task / stride, k = task % stride;
    float dot = classes[row] == k ? unshared[row] : 0;
    for (uint i = first_pieces[row]; i < first_pieces[row + 1]; ++i) {
      dot += piece_dots[i * stride + k];
    }
    dots[task] = dot;
    if (classes[row] == k) atom_add(&squares[k], (ulong)(dot / unit));
  }
}

kernel void find_scales(Rows rows, global const ulong* squares, double unit, global float* scales) {
  FOR_EACH(k, rows) scales[k] = squares[k] ? (float)(1 / sqrt(squares[k] * unit)) : 0;
}

// As in engine/stages/cluster_centroids.h.
typedef struct {
  uint centroid;
  float cosine;
} Nearest;

// A word leaves its class only for one that is better by more than rounding, so none goes to and
// fro.
kernel void find_nearest(Rows rows, uint count, uint stride, global const float* dots,
                         global const float* scales, global const uint* classes,
                         global Nearest* nearest) {
  FOR_EACH(row, rows) {
    Nearest best = {0, -1};
    for (uint k = 0; k < count; ++k) {
      const float cosine = dots[row * stride + k] * scales[k];
      if (cosine > best.cosine) best = (Nearest){k, cosine};
    }
    const uint own = classes[row];
    const float own_cosine = own == NO_CLASS ? -1 : dots[row * stride + own] * scales[own];
    nearest[row] = own_cosine >= best.cosine - 1e-5f ? (Nearest){own, own_cosine} : best;
  }
}
