// Word vectors from sections or pairs. An entry's key is its word and its feature.

#include "vectors_search.cl"

// For the sections whose disjuncts are in one chunk: how many connectors each has. `tallies` gets
// the number of connectors, and of sections that are opaque.
kernel void count_connectors(Rows rows, global const Key* sections, uint first_id, uint disjuncts,
                             global const uint* starts, global const uint* cells,
                             global uint* sizes, global ulong* tallies) {
  ulong connectors = 0, opaque = 0;
  FOR_EACH(i, rows) {
    const uint at = low_of(sections[i]) - first_id;
    if (at >= disjuncts) continue;
    const uint length = starts[at + 1] - starts[at];
    const bool is_opaque = length == 3 && cells[starts[at]] == OPAQUE_MARK;
    sizes[i] = is_opaque ? 0 : length;
    connectors += sizes[i];
    opaque += is_opaque;
  }
  if (connectors) atom_add(&tallies[0], connectors);
  if (opaque) atom_add(&tallies[1], opaque);
}

// One entry for each of those connectors whose place is from `first` up to `last`.
kernel void list_connectors(Rows rows, global const Key* sections, global const double* counts,
                            uint first_id, uint disjuncts, global const uint* starts,
                            global const uint* cells, global const uint* places, uint first,
                            uint last, global Key* keys, global double* amounts) {
  FOR_EACH(i, rows) {
    const uint at = low_of(sections[i]) - first_id;
    if (at >= disjuncts) continue;
    for (uint place = max(places[i], first); place < min(places[i + 1], last); ++place) {
      keys[place - first] = make_key(high_of(sections[i]), cells[starts[at] + place - places[i]]);
      amounts[place - first] = counts[i];
    }
  }
}

// Not by shifts, which become an instruction that Oclgrind lacks.
kernel void swap_words(Rows rows, global Key* pairs) {
  FOR_EACH(i, rows) pairs[i] = as_ulong(as_uint2(pairs[i]).yx);
}

// For entries whose feature is a word too.
kernel void zero_unless_both_kept(Rows rows, global const Key* keys, global const uchar* kept,
                                  global double* values) {
  FOR_EACH(i, rows) {
    if (!kept[high_of(keys[i])] || !kept[low_of(keys[i])]) values[i] = 0;
  }
}

kernel void flag_positive(Rows rows, global const double* values, global uchar* flags) {
  FOR_EACH(i, rows) flags[i] = values[i] > 0;
}

kernel void weigh_by_root(Rows rows, global double* values) {
  FOR_EACH(i, rows) values[i] = sqrt(values[i]);
}

// A value of 0 stays 0, even if its sums are 0 too.
kernel void weigh_by_ppmi(Rows rows, global const Key* keys, global const double* word_sums,
                          global const double* feature_sums, double total, global double* values) {
  FOR_EACH(i, rows) {
    const double ratio =
        values[i] * total / (word_sums[high_of(keys[i])] * feature_sums[low_of(keys[i])]);
    values[i] = ratio > 1 ? portable_log2(ratio) : 0;
  }
}

// Where the keys of each high half begin. With `highs`, only for those, and then the end.
kernel void find_starts(Rows rows, global const uint* highs, global const Key* keys, uint size,
                        global uint* starts) {
  FOR_EACH(i, rows) {
    const bool is_end = i + 1 == row_count(rows);
    starts[i] = is_end ? size : lower_bound(keys, 0, size, make_key(highs ? highs[i] : i, 0));
  }
}

// Adds in the order of the features, as a dot product does, so that equal vectors have a cosine of
// exactly 1. `feature_sums` and `dot_sums` may be null.
kernel void describe_words(Rows rows, global const uint* starts, global const Key* keys,
                           global const double* values, global const double* feature_sums,
                           global double* squares, global double* dot_sums,
                           global ulong* fingerprints) {
  FOR_EACH(word, rows) {
    double square = 0, dot_sum = 0;
    ulong fingerprint = 0;
#pragma unroll 8
    for (uint i = starts[word], end = starts[word + 1]; i < end; ++i) {
      const double value = values[i];
      const uint feature = low_of(keys[i]);
      const ulong hash = hash_key(hash_key(feature + 1) ^ hash_key(as_ulong(value)) >> 1);
      square += value * value;
      dot_sum += feature_sums ? value * feature_sums[feature] : 0;
      fingerprint += value > 0 ? hash ^ hash >> 29 : 0;
    }
    squares[word] = square;
    if (dot_sums) dot_sums[word] = dot_sum;
    fingerprints[word] = fingerprint;
  }
}

kernel void count_holders(Rows rows, global const Key* keys, global const double* values,
                          global const uchar* compared, global uint* holders) {
  FOR_EACH(i, rows) {
    if (compared[high_of(keys[i])] && values[i] > 0) atomic_inc(&holders[low_of(keys[i])]);
  }
}

kernel void flag_shared_features(Rows rows, global const uint* holders, global uchar* flags) {
  FOR_EACH(i, rows) flags[i] = holders[i] > 1;
}

kernel void flag_shared_entries(Rows rows, global const Key* keys, global const double* values,
                                global const uchar* compared, global const uint* holders,
                                global uchar* flags) {
  FOR_EACH(i, rows) {
    flags[i] = compared[high_of(keys[i])] && values[i] > 0 && holders[low_of(keys[i])] > 1;
  }
}

kernel void number_listed(Rows rows, global const uint* listed, global uint* numbers) {
  FOR_EACH(i, rows) numbers[listed[i]] = i;
}

kernel void renumber_features(Rows rows, global const Key* keys, global const uint* numbers,
                              global uint* features) {
  FOR_EACH(i, rows) features[i] = numbers[low_of(keys[i])];
}

// For sorting by feature: each entry's feature, and its row and place.
kernel void tag_entries(Rows rows, uint size, global const uint* starts,
                        global const uint* features, global Key* keys, global Key* tags) {
  if (!has_rows(rows)) return;
  uint row = lower_bound_of_id(starts, 0, size, first_row(rows) + 1) - 1;
  FOR_EACH(i, rows) {
    while (starts[row + 1] <= i) ++row;
    keys[i] = make_key(features[i], 0);
    tags[i] = make_key(row, i);
  }
}

kernel void untag_entries(Rows rows, global const Key* tags, global const double* values,
                          global uint* holders, global double* held) {
  FOR_EACH(i, rows) {
    holders[i] = high_of(tags[i]);
    held[i] = values[low_of(tags[i])];
  }
}
