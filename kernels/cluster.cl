// The steps of spherical k-means.
//
// `sums` has a line of `stride` classes for each feature, and holds the weighted sums of their
// members' unit vectors in fixed point. Integers add up the same in any order, and a word that
// moves takes away exactly what it brought, so an iteration updates only what has changed. Long
// rows are cut into pieces, to even out the work.

#define NO_CLASS SHEAF_NONE

// The classes that a work-item takes at once: kWideClasses or kNarrowClasses of them.
#if WIDE
typedef uint4 Sums;
typedef float4 Dots;
#define convert_dots convert_float4
#else
typedef uint16 Sums;
typedef float16 Dots;
#define convert_dots convert_float16
#endif

// A weighted entry, which is at most 1, as a whole number above 0.
#define GRAINS 0x1p32
ulong grains_of(double entry, double weight) { return (ulong)(entry * weight * GRAINS) + 1; }

kernel void total_features(Rows rows, global const uint* piece_rows,
                           global const uint* piece_starts, global const uint* features,
                           global const double* values, global const double* squares,
                           global const float* weights, global ulong* totals) {
  FOR_EACH(piece, rows) {
    const uint row = piece_rows[piece];
    const double scale = 1 / sqrt(squares[row]);
    for (uint i = piece_starts[piece], end = piece_starts[piece + 1]; i < end; ++i) {
      atom_add(&totals[features[i]], grains_of(values[i] * scale, weights[row]));
    }
  }
}

// Each feature's total is split into this many shares, which leaves room for rounding in 32 bits.
#define SHARES 4e9

// An entry's factor turns a sum of shares into its term of a dot product.
kernel void share_out(Rows rows, global const uint* piece_rows, global const uint* piece_starts,
                      global const uint* features, global const double* values,
                      global const double* squares, global const float* weights,
                      global const ulong* totals, global uint* shares, global float* factors,
                      global double* piece_squares) {
  FOR_EACH(piece, rows) {
    const uint row = piece_rows[piece];
    const double scale = 1 / sqrt(squares[row]);
    double square = 0;
    for (uint i = piece_starts[piece], end = piece_starts[piece + 1]; i < end; ++i) {
      const double entry = values[i] * scale;
      const double share = totals[features[i]] * (1 / SHARES);
      shares[i] = (uint)(grains_of(entry, weights[row]) / share + 0.5);
      factors[i] = (float)(entry * share / GRAINS);
      square += entry * entry;
    }
    piece_squares[piece] = square;
  }
}

// What the features that a word shares with no other add to its dot product with its own class.
kernel void find_unshared(Rows rows, global const uint* first_pieces,
                          global const double* piece_squares, global const float* weights,
                          global float* unshared) {
  FOR_EACH(row, rows) {
    double rest = 1;
    for (uint i = first_pieces[row]; i < first_pieces[row + 1]; ++i) rest -= piece_squares[i];
    unshared[row] = (float)max(rest, 0.0) * weights[row];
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
                            global const float* factors, uint vectors, global const uint* sums,
                            global float* piece_dots) {
  FOR_EACH(task, rows) {
    const uint piece = task / vectors;
    global const Sums* column = (global const Sums*)sums + task % vectors;
    Dots dots = 0;
#pragma unroll 8
    for (uint i = piece_starts[piece], end = piece_starts[piece + 1]; i < end; ++i) {
      READ_AHEAD(column + (ulong)features[min(i + 24, end - 1)] * vectors);
      dots += factors[i] * convert_dots(column[(ulong)features[i] * vectors]);
    }
    ((global Dots*)piece_dots)[task] = dots;
  }
}

// A sum's squared length is the weighted sum of its dot products with its members. Those go into
// `squares` as whole numbers of `unit`.
kernel void add_pieces(Rows rows, uint stride, global const uint* first_pieces,
                       global const float* piece_dots, global const uint* classes,
                       global const float* unshared, global const float* weights, double unit,
                       global float* dots, global ulong* squares) {
  FOR_EACH(task, rows) {
    const uint row = task / stride, k = task % stride;
    float dot = classes[row] == k ? unshared[row] : 0;
    for (uint i = first_pieces[row]; i < first_pieces[row + 1]; ++i) {
      dot += piece_dots[i * stride + k];
    }
    dots[task] = dot;
    if (classes[row] == k) atom_add(&squares[k], (ulong)(dot * weights[row] / unit));
  }
}

kernel void find_scales(Rows rows, global const ulong* squares, double unit, global float* scales) {
  FOR_EACH(k, rows) scales[k] = squares[k] ? (float)(1 / sqrt(squares[k] * unit)) : 0;
}

// Without the classes that only fill a line.
kernel void find_cosines(Rows rows, uint count, uint stride, global const float* dots,
                         global const float* scales, global float* cosines) {
  FOR_EACH(i, rows) cosines[i] = dots[i / count * stride + i % count] * scales[i % count];
}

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
