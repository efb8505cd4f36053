// The marks on a pool's rows, as in engine/pools/segment.h.

#define DIRTY 1
#define UNSAVED_COUNT 2
#define UNSAVED_MI 4
#define ALL_MARKS 7

#define NO_MI ((double)NAN)
