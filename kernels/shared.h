// The constants and records that host and kernels agree on. This file is both C++ and OpenCL C, and
// prelude.cl includes it. A record is padded by hand, so that both lay it out alike.
//
// "Wide" is the shape of a kernel for a GPU, and "narrow" that for a CPU.
#ifndef SHEAF_KERNELS_SHARED_H
#define SHEAF_KERNELS_SHARED_H

// No word, disjunct, row or class, and the cell that starts an opaque disjunct. Filling with bytes
// of 0xFF gives it.
#define SHEAF_NONE 0xFFFFFFFFu

// A token for the projective parser: punctuation that the vocabulary lacks.
#define SHEAF_UNKNOWN_PUNCTUATION 0xFFFFFFFEu

#ifdef __cplusplus

#include <cstdint>

#include "base/keys.h"
#include "base/packed_disjuncts.h"

#define SHEAF_CONSTANT(name, value) inline constexpr std::uint32_t name = value

namespace sheaf::kernels {

using uchar = std::uint8_t;
using uint = std::uint32_t;
using ulong = std::uint64_t;

// The library's own types, whose twins for the kernels follow.
static_assert(index_of(kNoWord) == SHEAF_NONE && index_of(kNoDisjunct) == SHEAF_NONE &&
              kOpaqueMark == SHEAF_NONE && sizeof(Key) == 8 && sizeof(Link) == 8);

#else

#define SHEAF_CONSTANT(name, value) enum { name = value }

#define NO_WORD SHEAF_NONE
#define NO_DISJUNCT SHEAF_NONE
#define OPAQUE_MARK SHEAF_NONE

typedef ulong Key;

typedef struct __attribute__((aligned(8))) {
  uint left, right;
} Link;

#endif

// Scan and sort.

SHEAF_CONSTANT(kWideGroup, 128);   // The work-items of a group that takes Rows. A narrow one has 1.
SHEAF_CONSTANT(kLargeGroup, 256);  // The most that every GPU allows.
SHEAF_CONSTANT(kNarrowCells, 8);   // The doubles that a narrow kernel of lanes.cl takes at once.
SHEAF_CONSTANT(kWideDigitBits, 6);
SHEAF_CONSTANT(kNarrowDigitBits, 9);
SHEAF_CONSTANT(kSortedKeysPerItem, 16);  // When wide.

// Pools.

// The marks on a row.
SHEAF_CONSTANT(kDirty, 1);  // It needs new MI.
SHEAF_CONSTANT(kUnsavedCount, 2);
SHEAF_CONSTANT(kUnsavedMi, 4);
SHEAF_CONSTANT(kAllMarks, kDirty | kUnsavedCount | kUnsavedMi);

// A change's fate is the marks of its row, and these.
SHEAF_CONSTANT(kWritten, 8);
SHEAF_CONSTANT(kErased, 16);
SHEAF_CONSTANT(kOverdrawn, 32);

typedef struct {
  double count, mi;
} CountAndMi;

// What lies beneath a change to the small level of recent rows.
typedef struct {
  double count, mi;
  Key slots;  // Where the gains of its two words' sums are kept.
  ulong marks;
} RowBeneath;

// A sum without rounding: two's complement, least significant limb first, with 128 bits after the
// point. That holds every bit of a count from kMinCount up.
typedef struct {
  ulong limb[4];
} Exact;

// Reading.

// A code is a token of so many bits, with these flags. See engine/text/codes.h.
SHEAF_CONSTANT(kTokenBits, 29);
SHEAF_CONSTANT(kClosesBit, 29);
SHEAF_CONSTANT(kTrailsBit, 30);
SHEAF_CONSTANT(kOfNumberBit, 31);

// A longer chunk is not likely to come again.
SHEAF_CONSTANT(kLongestKnownChunk, 64);

// The record of a chunk is these cells, then its codes, and then its text.
SHEAF_CONSTANT(kChunkBytesCell, 0);
SHEAF_CONSTANT(kChunkCodesCell, 1);
SHEAF_CONSTANT(kChunkHeadCells, 2);

// The first two records, each with one code and no text.
SHEAF_CONSTANT(kLineBreakRecord, 0);
SHEAF_CONSTANT(kBlockEndRecord, kChunkHeadCells + 1);

// A block's part of a batch's tokens and sentence ends. Each `last` is the first after it.
typedef struct {
  uint first_token, last_token;
  uint first_inner, last_inner;  // The tokens from its first sentence end to its last.
  uint first_end, last_end;
} BlockBounds;

// Counting.

// On the first token of a sentence.
#define SHEAF_SENTENCE_START 0x80000000u

// The key is complemented, so that a table of zeros is empty.
typedef struct {
  ulong key, count;
} CountSlot;

// The number of claimed slots is spread over this many counters, a cache line apart.
SHEAF_CONSTANT(kClaimCounters, 64);
SHEAF_CONSTANT(kClaimStride, 32);

// Text repeats its first words the most, so each of these has several counters, one for each
// stripe.
SHEAF_CONSTANT(kStripedWords, 1024);

SHEAF_CONSTANT(kRunWordBits, 30);  // Of a token in a TokenRun.

typedef struct {
  uint size, words;
  uint window, by_distance, unordered;
  uint scratch_cells;  // Of each worker.
} RunPlan;

// Parsing.

SHEAF_CONSTANT(kParseLanes, 32);  // The work-items that share a piece, when wide.
SHEAF_CONSTANT(kFaceSets, 6);     // The sets of faces that each of them keeps for pmfg.

// A sentence, or a part of one that is too long, of at least two tokens.
typedef struct {
  uint length;
  uint position;  // Of its first token, in the sentence.
  uint first_token;
  uint first_link;
  uint work;  // Where its scores start, and after them the parser's state. Modulo 2^32.
} Piece;

// Consecutive pieces that share the work area: the first one, and in the high half its `work`.
typedef ulong WaveStart;

// The pieces of one length.
typedef struct {
  uint links;  // Of each.
  uint work;
  uint first_piece;
  uint first_work;
  uint placed;
} LengthGroup;

typedef struct {
  uint tag;    // The other word, and in the lowest bit whether that is the left one.
  uint mi[2];  // A double, without the padding.
} IndexSlot;

// What a word adds to the score of a projective link, with the weights applied.
typedef struct {
  double head_cost;  // Taken off where it is the head.
  double lean;  // Added where its head is to its right, and taken off where that is to its left.
} WordHabits;

// Similarity.

SHEAF_CONSTANT(kSparseGroup, 128);
SHEAF_CONSTANT(kSparseTile, 2048);  // The rows whose sums a wide group keeps in local memory.

SHEAF_CONSTANT(kPanel, 64);      // The rows of a dense matrix that are packed together.
SHEAF_CONSTANT(kPanelStep, 16);  // A panel's depth is a multiple of this.
SHEAF_CONSTANT(kPanelGroup, 64);

// The values of Measure.
SHEAF_CONSTANT(kByCosine, 0);
SHEAF_CONSTANT(kByMi, 1);

typedef struct {
  double factor;  // Within the logarithm of MI and ranked MI.
  double threshold;
  double least_ratio;  // What the threshold is as a ratio.
  uint measure;
  uint single;  // Whether scores are rounded to floats.
  uint top;
  uint upper;  // Whether only a < b counts.
  uint first_b, width, stride;
  uint chunk, chunks;  // The length of a chunk, and how many a line has.
  uint padding;
} RankingPlan;

// Singular vectors.

// How many columns of one row of a sparse product a work-item takes.
SHEAF_CONSTANT(kWideProductColumns, 4);
SHEAF_CONSTANT(kNarrowProductColumns, 64);

// The tile of a dense product that a work-item takes.
SHEAF_CONSTANT(kTileRows, 4);
SHEAF_CONSTANT(kWideTileColumns, 4);
SHEAF_CONSTANT(kNarrowTileColumns, 16);

// Clustering.

// How many classes a work-item takes at once.
SHEAF_CONSTANT(kWideClasses, 4);
SHEAF_CONSTANT(kNarrowClasses, 16);

typedef struct {
  uint centroid;
  float cosine;
} Nearest;

// Exchange.

// The classes that no word can choose: that of a sentence's edge, and that of the words that have
// none yet.
SHEAF_CONSTANT(kEdgeClass, 0);
SHEAF_CONSTANT(kWaitingClass, 1);
SHEAF_CONSTANT(kFirstOpenClass, 2);

SHEAF_CONSTANT(kExchangeSlices, 8);
// A word's two profiles, its pairs with itself, and the slices of its gains.
SHEAF_CONSTANT(kExchangeScratchLines, 3 + kExchangeSlices);

typedef struct {
  uint word;
  uint side;
} Neighbour;

// Senses.

SHEAF_CONSTANT(kNoiseCount, 4);  // A section that was seen no more often is no sense of its own.

// Substitution.

typedef struct {
  Exact eliminated_count;
  ulong changed, eliminated, opaque;
} SubstitutionTally;

// The key is complemented, so that a table of zeros is empty.
typedef struct {
  ulong key;
  Exact sum;
} SumSlot;

#ifdef __cplusplus
}  // namespace sheaf::kernels
#endif

#undef SHEAF_CONSTANT
#endif
