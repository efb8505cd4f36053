// The best projective tree of each piece, by Eisner's algorithm.
//
// 1. `gather_words` sets a piece's punctuation aside, and gives that its heads.
// 2. The scorer writes the MI of every two of the remaining words (parse_score.cl).
// 3. `find_heads` fills a chart of the best subtrees, from short spans to long ones, and traces the
//    best tree back through it.
// 4. `write_links` lists the links that the heads imply.
//
// Scores are only added and compared, in one order, so every device finds the same tree.

// A long piece gets more lanes: see Wave.
#define LANES (WIDE ? (uint)get_local_size(0) : 1)
#include "parse_piece.cl"

#define NO_HEAD SHEAF_NONE

// `marks` has a flag for each of `known` ids.
bool is_punctuation(global const uchar* marks, uint known, uint token) {
  return token < known ? marks[token] : token == SHEAF_UNKNOWN_PUNCTUATION;
}

// How often each word stands directly before another word.
kernel void count_followed(Rows rows, global const Key* keys, global const double* counts,
                           global const uchar* marks, global ulong* followed) {
  ulong run = 0;
  FOR_EACH(i, rows) {
    const uint word = high_of(keys[i]);
    if (!marks[low_of(keys[i])]) run += (ulong)counts[i];
    if (i + 1 < i_end && high_of(keys[i + 1]) == word) continue;
    if (run > 0) atom_add(&followed[word], run);
    run = 0;
  }
}

// A piece of `word_pieces` has the words alone, with their positions in the sentence in `places`.
// Each word starts with the head that it keeps if it becomes the root.
kernel void gather_words(Rows rows, global const Piece* pieces, global const uint* tokens,
                         global const uchar* marks, uint known, uint wall, global const uint* map,
                         uint map_size, global Piece* word_pieces, global uint* words,
                         global uint* places, global uint* heads) {
  FOR_EACH(p, rows) {
    Piece piece = pieces[p];
    const uint base = piece.first_token;
    const uint start = piece.position == 0 && wall != NO_WORD && tokens[base] == wall;
    uint first_word = start;
    while (first_word < piece.length && is_punctuation(marks, known, tokens[base + first_word])) {
      ++first_word;
    }
    if (first_word == piece.length) first_word = start;  // The first mark stands in for a word.

    uint count = 0, last_word = first_word;
    for (uint i = start; i < piece.length; ++i) {
      const uint token = tokens[base + i];
      if (i != first_word && is_punctuation(marks, known, token)) {
        heads[base + i] = piece.position + last_word;
        continue;
      }
      heads[base + i] = start ? 0 : NO_HEAD;
      words[base + count] = map_word(map, map_size, token);
      places[base + count++] = piece.position + i;
      last_word = i;
    }
    piece.length = count;
    word_pieces[p] = piece;
  }
}

INLINE Cells larger(Cells a, Cells b) { return a > b ? a : b; }

// A span runs from a word to the one `width` further right, and has its head at one of its ends.
// Those of one width lie side by side. A CPU runs past the end of such a row, into rows that are
// still to be filled or into the padding behind them.
typedef struct {
  uint length;
  global const double* mi;  // In the order of the arcs.
  // By span, the best score of the head with all its descendants on that side.
  global double *whole_right, *whole_left;
  // The same where the other end is a dependent of the head, and has only its inner side so far.
  global double *link_right, *link_left;
  global double *head_cost, *lean;  // By word.
  global uint* agenda;              // Whole spans that are still to be traced: head << 16 | end.
} Chart;

// ParseKernel::work_size makes room for this.
Chart lay_out_chart(Piece piece, global double* work) {
  const uint n = piece.length, spans = arc_count(n) + n + kNarrowCells;
  Chart chart = {.length = n, .mi = work + piece.work};
  chart.whole_right = work + piece.work + arc_count(n);
  chart.whole_left = chart.whole_right + spans;
  chart.link_right = chart.whole_left + spans;
  chart.link_left = chart.link_right + spans;
  chart.head_cost = chart.link_left + spans;
  chart.lean = chart.head_cost + n + kNarrowCells;
  chart.agenda = (global uint*)(chart.lean + n + kNarrowCells);
  return chart;
}

uint span_at(uint length, uint width, uint left) {
  return width * (2 * length + 1 - width) / 2 + left;
}

// Sums with an infinity would all tie, so it counts as a number that outweighs any true MI.
INLINE Cells finite_mi(Cells mi) { return -larger(-larger(mi, (Cells)-0x1p30), (Cells)-0x1p30); }

INLINE void fill_spans(const Chart* chart, uint width, uint left, double mi_weight,
                       double penalty) {
  const uint n = chart->length, right = left + width;
  // Two whole spans that meet, and the two ways to lengthen a link to a whole span.
  Cells met = LOAD(chart->whole_left + span_at(n, width - 1, left + 1));
  Cells whole_right = -INFINITY, whole_left = -INFINITY;
#if WIDE
#pragma unroll 4
#endif
  for (uint k = 1; k < width; ++k) {
    const uint first = span_at(n, k, left), rest = span_at(n, width - k, left + k);
    const uint after = span_at(n, width - k - 1, left + k + 1);
    met = larger(LOAD(chart->whole_right + first) + LOAD(chart->whole_left + after), met);
    whole_right =
        larger(LOAD(chart->link_right + first) + LOAD(chart->whole_right + rest), whole_right);
    whole_left =
        larger(LOAD(chart->whole_left + first) + LOAD(chart->link_left + rest), whole_left);
  }
  const uint span = span_at(n, width, left);
  const Cells linked = met + (mi_weight * finite_mi(LOAD(chart->mi + span - n)) - penalty);
  const Cells link_right = linked - LOAD(chart->head_cost + left) - LOAD(chart->lean + right);
  const Cells link_left = linked - LOAD(chart->head_cost + right) + LOAD(chart->lean + left);
  STORE(link_right, chart->link_right + span);
  STORE(link_left, chart->link_left + span);
  STORE(larger(link_right, whole_right), chart->whole_right + span);
  STORE(larger(link_left, whole_left), chart->whole_left + span);
}

INLINE double whole_score(const Chart* chart, uint head, uint end) {
  return head < end ? chart->whole_right[span_at(chart->length, end - head, head)]
                    : chart->whole_left[span_at(chart->length, head - end, end)];
}

INLINE double link_score(const Chart* chart, uint head, uint dependent) {
  return head < dependent ? chart->link_right[span_at(chart->length, dependent - head, head)]
                          : chart->link_left[span_at(chart->length, head - dependent, dependent)];
}

// The chart keeps no pointers back: these three repeat the comparisons for the few spans that are
// in the tree. A tie goes to the first root, and then to what is nearest the head.
uint best_root(const Chart* chart) {
  uint best = 0;
  double most = -INFINITY;
  for (uint root = 0; root < chart->length; ++root) {
    const double score = whole_score(chart, root, 0) + whole_score(chart, root, chart->length - 1);
    best = score > most ? root : best;
    most = score > most ? score : most;
  }
  return best;
}

uint outermost_dependent(const Chart* chart, uint head, uint end, int step) {
  uint best = end;
  double most = -INFINITY;
  for (uint word = head + step; word != end + step; word += step) {
    const double score = link_score(chart, head, word) + whole_score(chart, word, end);
    best = score > most ? word : best;
    most = score > most ? score : most;
  }
  return best;
}

// Where the head's nearer descendants end, and those of the dependent begin.
uint last_of_head(const Chart* chart, uint head, uint dependent, int step) {
  uint best = head;
  double most = -INFINITY;
  for (uint word = head; word != dependent; word += step) {
    const double score =
        whole_score(chart, head, word) + whole_score(chart, dependent, word + step);
    best = score > most ? word : best;
    most = score > most ? score : most;
  }
  return best;
}

INLINE uint add_to_agenda(const Chart* chart, uint size, uint head, uint end) {
  if (head != end) chart->agenda[size++] = head << 16 | end;
  return size;
}

// Each span on the agenda gives one word its head, so there are length - 1 of them in all.
void trace_tree(const Chart* chart, global const uint* places, uint position, global uint* heads) {
  const uint root = best_root(chart);
  uint size = add_to_agenda(chart, 0, root, 0);
  size = add_to_agenda(chart, size, root, chart->length - 1);
  for (uint next = 0; next + 1 < chart->length; ++next) {
    const uint head = chart->agenda[next] >> 16, end = chart->agenda[next] & 0xFFFF;
    const int step = head < end ? 1 : -1;
    const uint dependent = outermost_dependent(chart, head, end, step);
    const uint last = last_of_head(chart, head, dependent, step);
    heads[places[dependent] - position] = places[head];
    size = add_to_agenda(chart, size, head, last);
    size = add_to_agenda(chart, size, dependent, last + step);
    size = add_to_agenda(chart, size, dependent, end);
  }
}

// `habits` ends with those of the word `unknown`, which stands for all after it.
kernel void find_heads(global const Piece* word_pieces, WaveStart wave, global double* work,
                       global const uint* words, global const uint* places,
                       global const WordHabits* habits, uint unknown, double mi_weight,
                       global const double* penalties, global uint* heads) {
  const Piece piece = own_piece(word_pieces, wave);
  const Chart chart = lay_out_chart(piece, work);
  const uint n = piece.length;
  FOR_LANES(i, n) {
    const WordHabits own = habits[min(words[piece.first_token + i], unknown)];
    chart.head_cost[i] = own.head_cost;
    chart.lean[i] = own.lean;
    chart.whole_right[i] = chart.whole_left[i] = 0;
  }
  SYNC();
  uint width = 1;
  do {
    FOR_CELLS(left, n - width) fill_spans(&chart, width, left, mi_weight, penalties[width]);
    SYNC();
  } while (++width < n);
  if (LANE == 0) {
    trace_tree(&chart, places + piece.first_token, piece.position, heads + piece.first_token);
  }
}

// The link from a token to its head, as a number that orders links by left and then right position.
INLINE uint link_to_head(global const uint* heads, uint position, uint token) {
  const uint head = heads[token] - position;
  return heads[token] == NO_HEAD ? UINT_MAX : min(token, head) << 16 | max(token, head);
}

kernel void write_links(global const Piece* pieces, WaveStart wave, global const uint* heads,
                        global Link* links) {
  const Piece piece = own_piece(pieces, wave);
  heads += piece.first_token;
  FOR_LANES(i, piece.length) {
    const uint link = link_to_head(heads, piece.position, i);
    if (link == UINT_MAX) continue;
    uint rank = 0;
    for (uint j = 0; j < piece.length; ++j) rank += link_to_head(heads, piece.position, j) < link;
    links[piece.first_link + rank] =
        (Link){piece.position + (link >> 16), piece.position + (link & 0xFFFF)};
  }
}
