// The scores of all links that a piece could have, from stored MI.

#include "parse_piece.cl"

kernel void map_tokens(Rows rows, global const uint* map, uint map_size, global uint* tokens) {
  FOR_EACH(i, rows) tokens[i] = map_word(map, map_size, tokens[i]);
}

// The index has a hash table for each word, and a pair is in that of the word with fewer partners.
// So no table is large, and the look-ups of a sentence stay within a few pages of memory.
#define NO_TAG SHEAF_NONE

typedef struct {
  uint word;
  uint partners;
  uint first_slot;
  uint slots;
} Table;

// Where the search for a pair stands.
typedef struct {
  uint tag;
  uint first_slot;
  uint slots;
  uint at;
} Probe;

Table table_of(global const uint* partners, global const uint* starts, uint word) {
  return (Table){word, partners[word], starts[word], starts[word + 1] - starts[word]};
}

bool is_rarer(uint partners, uint word, uint other_partners, uint other_word) {
  return make_key(partners, word) < make_key(other_partners, other_word);
}

INLINE Probe first_probe(Table left, Table right, bool unordered) {
  const bool in_right = is_rarer(right.partners, right.word, left.partners, left.word);
  Probe probe = {in_right ? 2 * left.word + !unordered : 2 * right.word,
                 in_right ? right.first_slot : left.first_slot,
                 in_right ? right.slots : left.slots};
  probe.at = (ulong)(probe.tag * 0x9E3779B1u) * probe.slots >> 32;
  return probe;
}

INLINE Probe probe_for(global const uint* partners, global const uint* starts, Key key,
                       bool unordered) {
  return first_probe(table_of(partners, starts, high_of(key)),
                     table_of(partners, starts, low_of(key)), unordered);
}

// A slot can straddle two cache lines, and the next is often needed too.
INLINE void fetch_ahead(global const IndexSlot* slots, Probe probe) {
  READ_AHEAD(slots + probe.first_slot + probe.at);
  READ_AHEAD(slots + probe.first_slot + probe.at + 1);
}

// Goes once around the table.
#define FOR_PROBES(probe)                   \
  for (uint tried = 0; tried < probe.slots; \
       ++tried, probe.at = probe.at + 1 < probe.slots ? probe.at + 1 : 0)

kernel void count_partners(Rows rows, global const Key* keys, global uint* partners) {
  FOR_EACH(i, rows) {
    atomic_inc(&partners[high_of(keys[i])]);
    atomic_inc(&partners[low_of(keys[i])]);
  }
}

// Two slots for each pair, beside the one that every table has.
kernel void size_tables(Rows rows, global const Key* keys, global const uint* partners,
                        global uint* sizes) {
  FOR_EACH(i, rows) {
    const uint left = high_of(keys[i]), right = low_of(keys[i]);
    atomic_add(&sizes[is_rarer(partners[right], right, partners[left], left) ? right : left], 2);
  }
}

kernel void fill_tables(Rows rows, global const Key* keys, global const double* mi, uint unordered,
                        global const uint* partners, global const uint* starts,
                        global IndexSlot* slots) {
  FOR_EACH(i, rows) {
    if (i + 16 < i_end) fetch_ahead(slots, probe_for(partners, starts, keys[i + 16], unordered));
    if (isnan(mi[i])) continue;
    Probe probe = probe_for(partners, starts, keys[i], unordered);
    FOR_PROBES(probe) {
      global IndexSlot* slot = slots + probe.first_slot + probe.at;
      if (atomic_cmpxchg(&slot->tag, NO_TAG, probe.tag) != NO_TAG) continue;
      vstore2(as_uint2(mi[i]), 0, slot->mi);
      break;
    }
  }
}

INLINE double look_up(global const IndexSlot* slots, Probe probe, double unseen) {
  FOR_PROBES(probe) {
    global const IndexSlot* slot = slots + probe.first_slot + probe.at;
    if (slot->tag == probe.tag) return as_double(vload2(0, slot->mi));
    if (slot->tag == NO_TAG) break;
  }
  return unseen;
}

// The index ends with the empty table of the word `unknown`, which stands for all after it.
kernel void from_index(global const Piece* pieces, WaveStart wave, global const double* penalties,
                       global double* work, global const uint* tokens, uint unordered,
                       double unseen, global const uint* partners, global const uint* starts,
                       uint unknown, global const IndexSlot* slots) {
  const Piece piece = own_piece(pieces, wave);
  global double* scores = work + piece.work;
  global Table* tables = (global Table*)(scores + arc_count(piece.length));
  FOR_LANES(i, piece.length) {
    tables[i] = table_of(partners, starts, min(tokens[piece.first_token + i], unknown));
  }
  SYNC();
#if !WIDE
  // A CPU would otherwise wait for one cache miss after another.
  for (uint left = 0; left < piece.length; ++left) {
    for (uint right = left + 1; right < piece.length; ++right) {
      fetch_ahead(slots, first_probe(tables[left], tables[right], unordered));
    }
  }
#endif
  FOR_ARCS(i, arc, piece.length) {
    const Probe probe = first_probe(tables[left_of(arc)], tables[right_of(arc)], unordered);
    scores[i] = look_up(slots, probe, unseen) - penalties[span_of(arc)];
  }
}

kernel void as_unseen(global const Piece* pieces, WaveStart wave, global const double* penalties,
                      global double* work, double unseen) {
  const Piece piece = own_piece(pieces, wave);
  FOR_ARCS(i, arc, piece.length) work[piece.work + i] = unseen - penalties[span_of(arc)];
}

// Replaces the scores of the pairs that have MI in one segment of the pool.
kernel void from_segment(global const Piece* pieces, WaveStart wave, global const double* penalties,
                         global double* work, global const uint* tokens, uint unordered,
                         global const Key* keys, global const double* mi, uint size) {
  const Piece piece = own_piece(pieces, wave);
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
