// Moving words between classes, for a class bigram model. engine/stages/cluster/exchange.cc has the
// search that these kernels serve.
//
// With f(n) = n ln n, the likelihood is the sum of f over the counts of class pairs, less the same
// over their row sums and their column sums. A sentence's edge is a word too, so those two are
// equal.
//
// Counts are integers, and each gain is added up in one order from IEEE operations. So the result
// depends neither on the device nor on the order in which its work-items run.

#define LANES (WIDE ? kLargeGroup : 1)
#include "lanes.cl"

// The side of a word on which a neighbour stands.
enum { AFTER, BEFORE };

// A move must gain more than rounding could.
#define LEAST_GAIN 1e-5

// A lane of a GPU waits long for each neighbour, so it fetches several at once.
#define AT_ONCE (WIDE ? 4 : 1)

// Listing each word's neighbours. A pair of a word with itself is listed once, as AFTER.

kernel void measure_words(Rows rows, global const Key* keys, global const double* counts,
                          global ulong* row_sums, global ulong* column_sums,
                          global uint* neighbours) {
  FOR_EACH(i, rows) {
    const uint left = high_of(keys[i]), right = low_of(keys[i]);
    atom_add(&row_sums[left], (ulong)counts[i]);
    atom_add(&column_sums[right], (ulong)counts[i]);
    atomic_inc(&neighbours[left]);
    if (right != left) atomic_inc(&neighbours[right]);
  }
}

// `ends` is by rank, and starts at where each word's list does.
kernel void list_neighbours(Rows rows, global const Key* keys, global const double* counts,
                            global const uint* ranks, global uint* ends,
                            global Neighbour* neighbours, global ulong* times) {
  FOR_EACH(i, rows) {
    const uint left = ranks[high_of(keys[i])], right = ranks[low_of(keys[i])];
    const ulong count = (ulong)counts[i];
    const uint after = atomic_inc(&ends[left]);
    neighbours[after] = (Neighbour){right, AFTER};
    times[after] = count;
    if (right == left) continue;
    const uint before = atomic_inc(&ends[right]);
    neighbours[before] = (Neighbour){left, BEFORE};
    times[before] = count;
  }
}

// f of a whole number, by the series of portable_log2. It has no branch, so that a CPU takes
// several at once.
INLINE Cells n_ln_n(Cells n) {
  const IN_CELLS(long) bits = IN_CELLS(as_long)(n > 1.0 ? n : (Cells)1.0);
  const IN_CELLS(long) exponent = (bits - as_long(M_SQRT1_2)) >> 52;
  const Cells m = IN_CELLS(as_double)(bits - (exponent << 52));
  const Cells s = (m - 1.0) / (m + 1.0);
  Cells series = 2.0 / 17;
#pragma unroll
  for (int odd = 15; odd > 0; odd -= 2) series = series * (s * s) + 2.0 / odd;
  return n * (IN_CELLS(convert_double)(IN_CELLS(convert_int)(exponent)) * M_LN2 + s * series);
}

// The class pairs as gains are computed from them. A line has a cell for each class k: first its
// total, then its pairs with itself, and then for each class c its pairs with c after it and with c
// before it.
typedef struct {
  global const double* counts;
  global const double* terms;  // f of each count.
  uint stride;
} Lines;

enum { TOTALS, WITH_ITSELF, FIRST_CLASS_LINE };

uint line_of(uint other, uint side) { return FIRST_CLASS_LINE + 2 * other + side; }

INLINE Cells counts_at(Lines lines, uint line, uint k) {
  return LOAD(lines.counts + (ulong)line * lines.stride + k);
}

INLINE Cells terms_at(Lines lines, uint line, uint k) {
  return LOAD(lines.terms + (ulong)line * lines.stride + k);
}

// What f gains when a line's counts change.
INLINE Cells rise(Lines lines, uint line, uint k, Cells change) {
  return n_ln_n(counts_at(lines, line, k) + change) - terms_at(lines, line, k);
}

// The numbers of the classes in the cells from k on.
INLINE Cells classes_from(uint k) {
#if WIDE
  return k;
#else
  return (double)k + (Cells)(0, 1, 2, 3, 4, 5, 6, 7);
#endif
}

// `pairs` is a square of `stride` classes, left by right. A row is CELLS cells of a line.
kernel void fill_lines(Rows rows, global const ulong* pairs, uint stride, global double* counts,
                       global double* terms) {
  FOR_EACH(i, rows) {
    const ulong first = (ulong)i * CELLS;
    const uint line = first / stride;
    const ulong other = (line - FIRST_CLASS_LINE) / 2;
    for (uint cell = 0; cell < CELLS; ++cell) {
      const ulong k = first % stride + cell;
      ulong count = 0;
      if (line == TOTALS) {
#pragma unroll 8
        for (uint c = 0; c < stride; ++c) count += pairs[k * stride + c];
      } else if (line == WITH_ITSELF) {
        count = pairs[k * stride + k];
      } else {
        count = pairs[line == line_of(other, AFTER) ? k * stride + other : other * stride + k];
      }
      counts[first + cell] = count;
    }
    STORE(n_ln_n(LOAD(counts + first)), terms + first);
  }
}

// How often a word has each class beside it.
typedef struct {
  global const ulong* by_side;  // A line for AFTER and one for BEFORE, without the word itself.
  double with_itself;
  double total;
  uint own_class;
} Profile;

INLINE Cells profile_at(Profile word, uint stride, uint side, uint k) {
  return IN_CELLS(convert_double)(LOAD(word.by_side + side * stride + k));
}

// What the likelihood gains if the word, taken out of its class, is put into the classes from k on.
// For its own class that is what taking it out loses, which the lines give with the sign turned.
//
// A gain has a term for each side of each class. A common word has them all, so they are dealt into
// kExchangeSlices slices, which a GPU adds up side by side.
INLINE Cells slice_of_gains(Profile word, Lines lines, uint classes, uint slice, uint k) {
  const Cells candidates = classes_from(k);
  const Cells sign = candidates == (double)word.own_class ? (Cells)-1.0 : (Cells)1.0;
  const uint side = slice % 2;
  Cells gain = 0;
  if (slice == 0) {
    const Cells within = profile_at(word, lines.stride, AFTER, k) +
                         profile_at(word, lines.stride, BEFORE, k) + word.with_itself;
    gain = rise(lines, WITH_ITSELF, k, sign * within);
  } else if (slice == 1) {
    gain = -2.0 * rise(lines, TOTALS, k, sign * word.total);
  }
  for (uint other = slice / 2; other < classes; other += kExchangeSlices / 2) {
    if (word.by_side[side * lines.stride + other] == 0) continue;
    const double count = word.by_side[side * lines.stride + other];
    const uint line = line_of(other, side);
    Cells term;
    if (other == word.own_class) {
      // These cells hold the word's pairs with each candidate too, which leave with it.
      const Cells rest = counts_at(lines, line, k) - profile_at(word, lines.stride, !side, k);
      term = n_ln_n(rest + count) - n_ln_n(rest);
    } else {
      term = rise(lines, line, k, sign * count);
    }
    gain += candidates == (double)other ? (Cells)0.0 : term;
  }
  return sign * gain;
}

// A group takes every `spacing`th word from `first` on, as do the next two kernels. `scratch` has
// kExchangeScratchLines lines for each group.
kernel void choose_classes(uint first, uint spacing, global const uint* starts,
                           global const Neighbour* neighbours, global const ulong* times,
                           global const double* totals, global const uint* class_of, uint classes,
                           global const double* counts, global const double* terms, uint stride,
                           global ulong* scratch, global uint* chosen) {
  const uint word = first + get_group_id(0) * spacing;
  global ulong* profile = scratch + (ulong)get_group_id(0) * kExchangeScratchLines * stride;
  global double* gains = (global double*)(profile + 3 * stride);
  FOR_LANES(i, 2 * stride + 1) profile[i] = 0;
  SYNC();
  for (uint i = starts[word] + LANE, end = starts[word + 1]; i < end; i += AT_ONCE * LANES) {
    uint cells[AT_ONCE];
    ulong amounts[AT_ONCE];
#pragma unroll
    for (uint j = 0; j < AT_ONCE; ++j) {
      const uint at = min(i + j * LANES, end - 1);
      const Neighbour next = neighbours[at];
      const uint its_class = class_of[next.word];
      cells[j] = next.word == word ? 2 * stride : next.side * stride + its_class;
      amounts[j] = times[at];
    }
#if WIDE
#pragma unroll
    for (uint j = 0; j < AT_ONCE; ++j) {
      if (i + j * LANES < end) atom_add(&profile[cells[j]], amounts[j]);
    }
#else
    profile[cells[0]] += amounts[0];
#endif
  }
  SYNC();
  const Profile own = {profile, profile[2 * stride], totals[word], class_of[word]};
  const Lines lines = {counts, terms, stride};
#if WIDE
  FOR_LANES(i, kExchangeSlices * classes) {
    const uint slice = i / classes, k = i % classes;
    gains[slice * stride + k] = slice_of_gains(own, lines, classes, slice, k);
  }
  SYNC();
#endif
  FOR_CELLS(k, classes) {
    Cells gain = 0;
    for (uint slice = 0; slice < kExchangeSlices; ++slice) {
      gain +=
          WIDE ? LOAD(gains + slice * stride + k) : slice_of_gains(own, lines, classes, slice, k);
    }
    STORE(gain, gains + k);
  }
  SYNC();
  if (LANE == 0) {
    uint best = max(own.own_class, (uint)kFirstOpenClass);
    double to_beat = gains[best] + LEAST_GAIN;
#pragma unroll 8
    for (uint k = kFirstOpenClass; k < classes; ++k) {
      best = gains[k] > to_beat ? k : best;
      to_beat = gains[k] > to_beat ? gains[k] + LEAST_GAIN : to_beat;
    }
    chosen[word] = best;
  }
}

// Counts the class pairs as they are once every word is in the class that is chosen for it. Where
// both words of a pair move, the left one sees to it.
kernel void move_pairs(uint first, uint spacing, global const uint* starts,
                       global const Neighbour* neighbours, global const ulong* times,
                       global const uint* class_of, global const uint* chosen, uint stride,
                       global ulong* pairs) {
  const uint word = first + get_group_id(0) * spacing;
  const ulong from = class_of[word], to = chosen[word];
  if (from == to) return;
  for (uint i = starts[word] + LANE, end = starts[word + 1]; i < end; i += LANES) {
    const Neighbour next = neighbours[i];
    const ulong its_from = class_of[next.word], its_to = chosen[next.word];
    if (next.side == BEFORE && its_from != its_to) continue;
    const bool after = next.side == AFTER;
    atom_add(&pairs[after ? from * stride + its_from : its_from * stride + from], -times[i]);
    atom_add(&pairs[after ? to * stride + its_to : its_to * stride + to], times[i]);
  }
}

kernel void move_words(Rows rows, uint first, uint spacing, global const uint* chosen,
                       global uint* class_of) {
  FOR_EACH(i, rows) class_of[first + i * spacing] = chosen[first + i * spacing];
}

// What f gains when the cell of class a on a line is added to those from b on.
INLINE Cells joined(Lines lines, uint line, uint a, uint b, Cells more) {
  const ulong at = (ulong)line * lines.stride + a;
  return rise(lines, line, b, lines.counts[at] + more) - lines.terms[at];
}

// What the likelihood gains, which is at most 0, if class a is merged with each later class b. A
// group takes one a, and fills its line of `gains`.
kernel void weigh_merges(uint classes, global const double* counts, global const double* terms,
                         uint stride, global double* gains) {
  const uint a = get_group_id(0);
  const Lines lines = {counts, terms, stride};
  FOR_CELLS(b, classes) {
    if (b + CELLS <= a) continue;
    const uint after = line_of(a, AFTER), before = line_of(a, BEFORE);
    const Cells between = counts_at(lines, after, b) + counts_at(lines, before, b);
    Cells gain = joined(lines, WITH_ITSELF, a, b, between) - terms_at(lines, after, b) -
                 terms_at(lines, before, b) - 2.0 * joined(lines, TOTALS, a, b, 0.0);
    for (uint other = 0; other < classes; ++other) {
      if (other == a) continue;
      const Cells term = joined(lines, line_of(other, AFTER), a, b, 0.0) +
                         joined(lines, line_of(other, BEFORE), a, b, 0.0);
      gain += classes_from(b) == (double)other ? (Cells)0.0 : term;
    }
    STORE(gain, gains + (ulong)a * stride + b);
  }
}
