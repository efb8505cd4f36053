// Dot products of sparse rows. Each adds its terms in the order of the features, so that it is the
// same on every device and from either side.

#define LANES (WIDE ? kWideGroup : 1)
#include "lanes.cl"
#include "vectors_search.cl"

#if WIDE

#define AHEAD 4

// A work-group takes one listed row against a tile of all `size` rows, and keeps the sums in local
// memory. The rows that hold one feature all differ, so only a change of feature needs a barrier.
// With `upper`, tiles that end before the row are left alone.
kernel __attribute__((reqd_work_group_size(kSparseGroup, 1, 1))) void multiply(
    global const uint* listed, uint size, uint upper, global const uint* starts,
    global const uint* features, global const double* values, global const uint* feature_starts,
    global const uint* holders, global const double* held, global double* dots) {
  local double sums[kSparseTile], factors[kSparseGroup];
  local uint firsts[kSparseGroup], lasts[kSparseGroup];
  const uint item = get_local_id(0), tiles = (size + kSparseTile - 1) / kSparseTile;
  const uint line = get_group_id(0) / tiles, row = listed[line];
  const uint first = get_group_id(0) % tiles * kSparseTile, last = min(first + kSparseTile, size);
  const uint end = upper && last <= row ? 0 : starts[row + 1];
  for (uint b = item; b < kSparseTile; b += kSparseGroup) sums[b] = 0;

  for (uint base = starts[row]; base < end; base += kSparseGroup) {
    uint from = 0, to = 0;
    if (base + item < end) {
      const uint feature = features[base + item];
      to = feature_starts[feature + 1];
      from = lower_bound_of_id(holders, feature_starts[feature], to, first);
      to = lower_bound_of_id(holders, from, min(from + kSparseTile, to), last);
      factors[item] = values[base + item];
    }
    firsts[item] = from;
    lasts[item] = to;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint step = 0; step < min(end - base, (uint)kSparseGroup); step += AHEAD) {
      // Most features have few holders, so the wait for several is taken at once.
      uint holder[AHEAD];
      double value[AHEAD];
#pragma unroll
      for (uint k = 0; k < AHEAD; ++k) {
        const uint i = firsts[step + k] + item;
        holder[k] = i < lasts[step + k] ? holders[i] : NO_WORD;
        value[k] = i < lasts[step + k] ? held[i] : 0;
      }
#pragma unroll
      for (uint k = 0; k < AHEAD; ++k) {
        if (holder[k] != NO_WORD) {
          const double factor = factors[step + k];
          sums[holder[k] - first] += factor * value[k];
          for (uint i = firsts[step + k] + item + kSparseGroup; i < lasts[step + k];
               i += kSparseGroup) {
            sums[holders[i] - first] += factor * held[i];
          }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
      }
    }
  }
  for (uint b = first + item; b < last; b += kSparseGroup) dots[line * size + b] = sums[b - first];
}

#else

// A work-item takes one listed row against all `size` rows, or with `upper` the later ones.
kernel void multiply(global const uint* listed, uint size, uint upper, global const uint* starts,
                     global const uint* features, global const double* values,
                     global const uint* feature_starts, global const uint* holders,
                     global const double* held, global double* dots) {
  const uint row = listed[get_global_id(0)];
  global double* sums = dots + get_global_id(0) * size;
  for (uint b = 0; b < size; ++b) sums[b] = 0;
  for (uint entry = starts[row]; entry < starts[row + 1]; ++entry) {
    const double factor = values[entry];
    const uint last = feature_starts[features[entry] + 1];
    uint first = feature_starts[features[entry]];
    if (upper) first = lower_bound_of_id(holders, first, last, row);
#pragma unroll 4
    for (ulong i = first; i < last; ++i) sums[holders[i]] += factor * held[i];
  }
}

#endif

// Writes one row's values at their features. The other places are 0 already.
kernel void spread_row(Rows rows, uint first, global const uint* features,
                       global const double* values, global double* by_feature) {
  FOR_EACH(i, rows) by_feature[features[first + i]] = values[first + i];
}

// That row against all rows, with no need of each feature's holders. A term of 0 changes no sum.
// A group takes one row: its lanes fetch the terms, and the first adds them in their order.
kernel void multiply_spread(global const double* by_feature, global const uint* starts,
                            global const uint* features, global const double* values,
                            global double* dots) {
  // Volatile, or Intel's CPU compiler adds them in vectors, and so in another order.
  volatile local double terms[kWideGroup];
  const uint row = get_group_id(0), end = starts[row + 1];
  uint first = starts[row];
  double sum = 0;
  do {
    const uint count = min(end - first, (uint)kWideGroup);
    FOR_LANES(i, count) terms[i] = by_feature[features[first + i]] * values[first + i];
    SYNC();
    for (uint i = 0; LANE == 0 && i < count; ++i) sum += terms[i];
    SYNC();
    first += count;
  } while (first < end);
  if (LANE == 0) dots[row] = sum;
}

kernel void multiply_pairs(Rows rows, global const Key* pairs, global const uint* starts,
                           global const uint* features, global const double* values,
                           global const double* squares, global double* dots) {
  FOR_EACH(pair, rows) {
    const uint a = high_of(pairs[pair]), b = low_of(pairs[pair]);
    double sum = 0;
    for (uint i = starts[a], j = starts[b]; i < starts[a + 1] && j < starts[b + 1];) {
      const uint mine = features[i], theirs = features[j];
      if (mine == theirs) sum += values[i] * values[j];
      i += mine <= theirs;
      j += theirs <= mine;
    }
    dots[pair] = a == b ? squares[a] : sum;
  }
}
