// What every program starts with. The host defines WIDE as 1 on a device that wants very many light
// work-items, and as 0 on one that wants a few long ones.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
// A fused multiply-add would round differently from one device to the next.
#pragma OPENCL FP_CONTRACT OFF

#include "shared.h"

// The number of rows in the low half, and how many consecutive ones a work-item takes in the high.
typedef ulong Rows;

uint row_count(Rows rows) { return (uint)rows; }
uint first_row(Rows rows) { return min((ulong)get_global_id(0) * (rows >> 32), rows & UINT_MAX); }
uint end_row(Rows rows) { return min(first_row(rows) + (rows >> 32), rows & UINT_MAX); }
bool has_rows(Rows rows) { return first_row(rows) < row_count(rows); }

#define FOR_EACH(i, rows) for (uint i = first_row(rows), i##_end = end_row(rows); i < i##_end; ++i)

// Reads what other work-items change atomically, where a stale answer is harmless. A race detector
// cannot know that, so its build reads atomically.
#ifdef CHECK_RACES
#define PEEK(pointer) atom_add(pointer, 0)
#else
#define PEEK(pointer) (*(pointer))
#endif

// On a CPU, these ask for a cache line that will soon be written, or only read. The first takes the
// line from the other cores.
#if !WIDE && (defined(__x86_64__) || defined(__aarch64__))
#define FETCH_AHEAD(pointer) __builtin_prefetch((const void*)(size_t)(pointer), 1)
#define READ_AHEAD(pointer) __builtin_prefetch((const void*)(size_t)(pointer), 0)
#else
#define FETCH_AHEAD(pointer)
#define READ_AHEAD(pointer)
#endif

#define NO_MI ((double)NAN)

#include "mi_formula.cl"

Key make_key(uint high, uint low) { return (ulong)high << 32 | low; }
uint high_of(Key key) { return key >> 32; }
uint low_of(Key key) { return (uint)key; }
Key pair_key(uint left, uint right, bool unordered) {
  return unordered && right < left ? make_key(right, left) : make_key(left, right);
}

// Take a slot from the high bits.
ulong hash_key(Key key) {
  key *= 0x9E3779B97F4A7C15ul;
  return (key ^ key >> 32) * 0xD6E8FEB86659FD93ul;
}

// The first index in [first, last) whose key is not below `key`, or else `last`.
uint lower_bound(global const Key* keys, uint first, uint last, Key key) {
  while (first < last) {
    const uint middle = first + (last - first) / 2;
    if (keys[middle] < key) {
      first = middle + 1;
    } else {
      last = middle;
    }
  }
  return first;
}

// The same, for an answer that is likely to be near `first`.
uint gallop(global const Key* keys, uint first, uint last, Key key) {
  uint step = 1;
  for (; step <= last - first && keys[first + step - 1] < key; step *= 2) first += step;
  return lower_bound(keys, first, first + min(step - 1, last - first), key);
}

// What substitutions have made of a word. One that is newer than the map stays itself.
uint map_word(global const uint* map, uint map_size, uint word) {
  return word < map_size ? map[word] : word;
}
