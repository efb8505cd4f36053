// The scores of all links that a piece could have, from stored MI.

#include "parse_piece.cl"

kernel void map_tokens(Rows rows, global const uint* map, uint map_size, global uint* tokens) {
  FOR_EACH(i, rows) tokens[i] = map_word(map, map_size, tokens[i]);
}

// The index has a small hash table for each left word, so a sentence touches few pages of it.
typedef struct {
  uint right;  // NO_WORD in an empty slot.
  uint mi[2];  // A double, without the padding.
} Slot;

uint home_slot(uint first, uint last, uint right) {
  return first + mul_hi(right * 0x9E3779B1u, last - first);
}

// Moves each word's table on by two slots for each of the segment's pairs that come before it.
kernel void place_tables(Rows rows, global const Key* keys, uint size, global uint* starts) {
  FOR_EACH(word, rows) starts[word] += 2 * lower_bound(keys, 0, size, make_key(word, 0));
}

kernel void fill_tables(Rows rows, global const Key* keys, global const double* mi,
                        global const uint* starts, global Slot* slots) {
  FOR_EACH(i, rows) {
    if (isnan(mi[i])) continue;
    const uint right = low_of(keys[i]);
    const uint first = starts[high_of(keys[i])], last = starts[high_of(keys[i]) + 1];
    uint at = home_slot(first, last, right);
    for (uint probes = first; probes < last; ++probes, at = at + 1 < last ? at + 1 : first) {
      if (atomic_cmpxchg(&slots[at].right, NO_WORD, right) != NO_WORD) continue;
      vstore2(as_uint2(mi[i]), 0, slots[at].mi);
      break;
    }
  }
}

double look_up(global const uint* starts, uint words, global const Slot* slots, Key key,
               double unseen) {
  const uint left = high_of(key), right = low_of(key);
  if (left >= words || right >= words) return unseen;
  const uint first = starts[left], last = starts[left + 1];
  uint at = home_slot(first, last, right);
  for (uint probes = first; probes < last; ++probes, at = at + 1 < last ? at + 1 : first) {
    if (slots[at].right == right) return as_double(vload2(0, slots[at].mi));
    if (slots[at].right == NO_WORD) break;
  }
  return unseen;
}

// With an index of no words, every pair is unseen.
kernel void from_index(global const Piece* pieces, uint first_piece, global const uint* tokens,
                       uint unordered, global const double* penalties, global double* work,
                       double unseen, global const uint* starts, uint words,
                       global const Slot* slots) {
  const Piece piece = pieces[first_piece + get_group_id(0)];
  tokens += piece.first_token;
  FOR_ARCS(i, arc, piece.length) {
    const Key key = pair_key(tokens[left_of(arc)], tokens[right_of(arc)], unordered);
    work[piece.work + i] = look_up(starts, words, slots, key, unseen) - penalties[span_of(arc)];
  }
}

// Replaces the scores of the pairs that have MI in one segment of the pool.
kernel void from_segment(global const Piece* pieces, uint first_piece, global const uint* tokens,
                         uint unordered, global const double* penalties, global double* work,
                         global const Key* keys, global const double* mi, uint size) {
  const Piece piece = pieces[first_piece + get_group_id(0)];
  const uint lowest = high_of(keys[0]), highest = high_of(keys[size - 1]);
  tokens += piece.first_token;
  FOR_LANES(i, piece.length) {
    const uint word = tokens[i];
    if (word < lowest || word > highest) continue;
    const uint first = lower_bound(keys, 0, size, make_key(word, 0));
    const uint last = gallop(keys, first, size, make_key(word + 1, 0));
    for (uint j = unordered ? 0 : i + 1; j < piece.length; ++j) {
      // An unordered pair falls to its lower word, or of two equal ones to the first.
      if (unordered && make_key(tokens[j], j) <= make_key(word, i)) continue;
      const Key key = make_key(word, tokens[j]);
      const uint at = lower_bound(keys, first, last, key);
      if (at == last || keys[at] != key || isnan(mi[at])) continue;
      const Arc arc = make_arc(min(i, j), max(i, j));
      work[piece.work + score_index(piece.length, arc)] = mi[at] - penalties[span_of(arc)];
    }
  }
}
