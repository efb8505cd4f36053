// The files that counting needs are built as one program. A driver takes a third of a second for
// each program, however small, and builds one at a time, whatever the threads.

#include "count.cl"
#include "mi.cl"
#include "pool.cl"
#include "primitives.cl"
#include "recent.cl"
#include "sort.cl"
