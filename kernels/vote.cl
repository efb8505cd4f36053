// The vote. `places` has each word's place in the group, or SHEAF_NONE.

#include "exact_sum.cl"

// For the sections whose disjuncts are the `size` from `first_id` on: whether one holds a member.
kernel void flag_mentions(Rows rows, global const Key* sections, uint first_id, uint size,
                          global const uint* starts, global const uint* cells,
                          global const uint* places, global uchar* flags) {
  FOR_EACH(i, rows) {
    const uint at = low_of(sections[i]) - first_id;
    if (at >= size) continue;
    bool mentions = places[high_of(sections[i])] != SHEAF_NONE;
    if (cells[starts[at]] != OPAQUE_MARK) {
      for (uint k = starts[at]; k < starts[at + 1]; ++k) {
        mentions |= places[cells[k] >> 1] != SHEAF_NONE;
      }
    }
    flags[i] = mentions;
  }
}

// A word has a column at most once.
kernel void count_votes(Rows rows, global const uint* words, global const uint* columns,
                        global const uint* places, global uint* votes) {
  FOR_EACH(i, rows) {
    if (places[words[i]] != SHEAF_NONE) atomic_inc(&votes[columns[i]]);
  }
}

// Flags the sections that move, and adds their counts to the rows of their members.
kernel void flag_moving(Rows rows, global const double* counts, global const uint* first_entries,
                        global const uint* words, global const uint* columns,
                        global const uint* places, global const uchar* is_class,
                        global const uint* votes, uint quorum, uint new_class, global uchar* flags,
                        global Exact* moved) {
  FOR_EACH(i, rows) {
    const uint first = first_entries[i], end = first_entries[i + 1];
    bool moves = counts[i] <= kNoiseCount;
    for (uint entry = first; entry < end; ++entry) {
      const uint place = places[words[entry]];
      moves |= entry > first && words[entry] == new_class;
      moves |= place != SHEAF_NONE && (is_class[place] || votes[columns[entry]] >= quorum);
    }
    flags[i] = moves;
    for (uint entry = first; moves && entry < end; ++entry) {
      const uint place = places[words[entry]];
      if (place != SHEAF_NONE) exact_add_atomically(&moved[place], exact_of(counts[i]));
    }
  }
}

kernel void rename_connectors(Rows rows, global const uint* starts, global const uint* places,
                              uint new_class, global uint* cells) {
  FOR_EACH(i, rows) {
    if (cells[starts[i]] == OPAQUE_MARK) continue;
    for (uint k = starts[i]; k < starts[i + 1]; ++k) {
      if (places[cells[k] >> 1] != SHEAF_NONE) cells[k] = new_class << 1 | (cells[k] & 1);
    }
  }
}

kernel void rename_heads(Rows rows, global const Key* sections, global const uint* disjuncts,
                         global const uint* places, uint new_class, global Key* renamed) {
  FOR_EACH(i, rows) {
    const uint head = high_of(sections[i]);
    renamed[i] = make_key(places[head] == SHEAF_NONE ? head : new_class, disjuncts[i]);
  }
}
