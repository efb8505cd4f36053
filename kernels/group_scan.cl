// Of a kernel that takes Rows.
#define GROUP_SIZE (WIDE ? kWideGroup : 1)

// The sum of the values of the group's earlier work-items, all of which must call this. Afterwards
// the last of the GROUP_SIZE cells holds the sum of all.
uint scan_group(uint value, local uint* cells) {
  const uint item = get_local_id(0);
  uint sum = cells[item] = value;
#if WIDE
  for (uint step = 1; step < GROUP_SIZE; step *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    sum += item >= step ? cells[item - step] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    cells[item] = sum;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  return sum - value;
}

// Like FOR_EACH, but a group's work-items take turns at its rows, so that their reads coalesce.
#define FOR_EACH_IN_TURN(i, rows)                                                              \
  for (uint i = get_group_id(0) * GROUP_SIZE * (rows >> 32) + get_local_id(0),                 \
            i##_end = min((get_group_id(0) + 1) * GROUP_SIZE * (rows >> 32), rows & UINT_MAX); \
       i < i##_end; i += GROUP_SIZE)
