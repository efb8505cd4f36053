// One pass of a stable radix sort. Each group counts the digits of its tile of keys, the host scans
// the counts, and each group then places its tile.

#include "group_scan.cl"

#define MOST_DIGITS (1 << (WIDE ? kWideDigitBits : kNarrowDigitBits))

// The halves of a key are pushed together first, so that the unused bits between them cost no pass.
uint digit_of(Key key, uint low_bits, uint shift, uint digits) {
  return ((ulong)high_of(key) << low_bits | low_of(key)) >> shift & (digits - 1);
}

// Digit by digit, so that a scan turns the counts into places.
uint cell_of(uint digit) { return digit * get_num_groups(0) + get_group_id(0); }

#if WIDE

kernel void count_digits(Rows rows, global const Key* keys, uint low_bits, uint shift, uint digits,
                         global uint* counts) {
  local uint seen[MOST_DIGITS];
  const uint item = get_local_id(0);
  if (item < digits) seen[item] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_EACH_IN_TURN(i, rows) atomic_inc(&seen[digit_of(keys[i], low_bits, shift, digits)]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item < digits) counts[cell_of(item)] = seen[item];
}

#define TILE (GROUP_SIZE * kSortedKeysPerItem)

// Each work-item has a counter for each digit. The gaps keep the runs that they scan in different
// banks.
uint counter_at(uint index) { return index + index / MOST_DIGITS * 2; }
#define COUNTERS ((MOST_DIGITS + 2) * GROUP_SIZE)

// Turns the counters into the number of the tile's keys that come before theirs.
void scan_counters(local ushort* counters, local uint* cells) {
  local ushort* run = counters + counter_at(get_local_id(0) * MOST_DIGITS);
  uint sum = 0;
  for (uint i = 0; i < MOST_DIGITS; ++i) sum += run[i];
  sum = scan_group(sum, cells);
  for (uint i = 0; i < MOST_DIGITS; ++i) {
    const uint count = run[i];
    run[i] = sum;
    sum += count;
  }
}

// Sorts the tile in local memory first, so that the keys of one digit go out together.
kernel void place_by_digit(Rows rows, global const Key* keys, global const ulong* values,
                           uint low_bits, uint shift, uint digits, global const uint* places,
                           global Key* keys_out, global ulong* values_out) {
  local union {
    ushort counters[COUNTERS];
    ulong sorted[TILE];
  } tile;
  local uint cells[GROUP_SIZE], offsets[MOST_DIGITS];
  const uint item = get_local_id(0);
  const uint first = first_row(rows), mine = end_row(rows) - first;
  const uint size = min(row_count(rows) - (uint)get_group_id(0) * TILE, (uint)TILE);

  for (uint i = item; i < COUNTERS; i += GROUP_SIZE) tile.counters[i] = 0;
  Key held[kSortedKeysPerItem];
  uint ranks[kSortedKeysPerItem], targets[kSortedKeysPerItem];
#define FOR_MY_KEYS(k) _Pragma("unroll") for (uint k = 0; k < kSortedKeysPerItem; ++k) if (k < mine)
#define FOR_MY_TURNS(k, at)                                             \
  _Pragma("unroll") for (uint k = 0, at = item; k < kSortedKeysPerItem; \
                         ++k, at += GROUP_SIZE) if (at < size)
#define COUNTER(key) \
  tile.counters[counter_at(digit_of(key, low_bits, shift, digits) * GROUP_SIZE + item)]
  FOR_MY_KEYS(k) held[k] = keys[first + k];
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_MY_KEYS(k) ranks[k] = COUNTER(held[k])++;
  barrier(CLK_LOCAL_MEM_FENCE);
  scan_counters(tile.counters, cells);
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_MY_KEYS(k) ranks[k] += COUNTER(held[k]);
  if (item < digits)
    offsets[item] = places[cell_of(item)] - tile.counters[counter_at(item * GROUP_SIZE)];
  barrier(CLK_LOCAL_MEM_FENCE);

  FOR_MY_KEYS(k) tile.sorted[ranks[k]] = held[k];
  if (values)
    FOR_MY_KEYS(k) held[k] = values[first + k];
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_MY_TURNS(k, at) {
    targets[k] = offsets[digit_of(tile.sorted[at], low_bits, shift, digits)] + at;
    keys_out[targets[k]] = tile.sorted[at];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (values)
    FOR_MY_KEYS(k) tile.sorted[ranks[k]] = held[k];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (values)
    FOR_MY_TURNS(k, at) values_out[targets[k]] = tile.sorted[at];
}

#else

kernel void count_digits(Rows rows, global const Key* keys, uint low_bits, uint shift, uint digits,
                         global uint* counts) {
  uint seen[MOST_DIGITS];
  for (uint d = 0; d < digits; ++d) seen[d] = 0;
  FOR_EACH(i, rows) {
    ++seen[digit_of(keys[i], low_bits, shift, digits)];
  }
  for (uint d = 0; d < digits; ++d) counts[cell_of(d)] = seen[d];
}

kernel void place_by_digit(Rows rows, global const Key* keys, global const ulong* values,
                           uint low_bits, uint shift, uint digits, global const uint* places,
                           global Key* keys_out, global ulong* values_out) {
  uint next[MOST_DIGITS];
  for (uint d = 0; d < digits; ++d) next[d] = places[cell_of(d)];
  FOR_EACH(i, rows) {
    const Key key = keys[i];
    const uint at = next[digit_of(key, low_bits, shift, digits)]++;
    keys_out[at] = key;
    if (values) values_out[at] = values[i];
  }
}

#endif

// For a few keys: each goes after those that are lower in the bits of `mask`, or equal and earlier.
kernel void place_by_rank(Rows rows, global const Key* keys, global const ulong* values, Key mask,
                          global Key* new_keys, global ulong* new_values) {
  FOR_EACH(i, rows) {
    const Key key = keys[i] & mask;
    uint rank = 0;
    for (uint j = 0; j < i; ++j) rank += (keys[j] & mask) <= key;
    for (uint j = i + 1; j < row_count(rows); ++j) rank += (keys[j] & mask) < key;
    new_keys[rank] = keys[i];
    if (values) new_values[rank] = values[i];
  }
}
