// For kernels in which a work-group takes one thing, such as a sentence or a word. On a GPU its
// LANES work-items share the work. On a CPU there is one, with no barriers, and it takes several
// doubles with each instruction instead. The includer defines LANES.
//
// A loop with a barrier runs at least once and has one exit. For each way around a barrier, PoCL
// compiles the rest of the kernel again.

#if WIDE
#define LANE ((uint)get_local_id(0))
#define SYNC() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define CELLS 1
#define IN_CELLS(name) name
#define LOAD(pointer) (*(pointer))
#define STORE(cells, pointer) (*(pointer) = (cells))
#else
#define LANE 0u
#define SYNC()
#define CELLS kNarrowCells
#define IN_CELLS(name) name##8
#define LOAD(pointer) vload8(0, pointer)
#define STORE(cells, pointer) vstore8(cells, 0, pointer)
#endif

// What a lane takes at once: CELLS neighbouring doubles.
typedef IN_CELLS(double) Cells;

// For inner loops, and where a constant argument decides the code.
#ifdef CHECK_RACES
// Oclgrind cannot run what LLVM makes of an inlined function that returns a struct.
#pragma clang optimize off
#define INLINE
#else
#define INLINE static inline __attribute__((always_inline))
#endif

// Shares [0, count) out among the lanes.
#define FOR_LANES(i, count) for (uint i = LANE; i < (count); i += LANES)

// The same in steps of CELLS, the last of which may reach past the end.
#define FOR_CELLS(i, count) for (uint i = LANE; i < (count); i += LANES * CELLS)
