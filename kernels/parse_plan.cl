// Cutting sentences into pieces, and ordering those by length.

#include "parse_piece.cl"

// There is one more row than there are sentences.
kernel void count_links(Rows rows, global const uint* sentence_starts, uint max_length,
                        global const LengthGroup* groups, global uint* links) {
  FOR_EACH(i, rows) {
    const uint length = i + 1 < row_count(rows) ? sentence_starts[i + 1] - sentence_starts[i] : 0;
    links[i] = length / max_length * groups[max_length].links + groups[length % max_length].links;
  }
}

kernel void place_pieces(Rows rows, global const uint* sentence_starts,
                         global const uint* link_starts, uint max_length,
                         global LengthGroup* groups, global Piece* pieces) {
  FOR_EACH(i, rows) {
    Piece piece = {.first_token = sentence_starts[i], .first_link = link_starts[i]};
    while ((piece.length = min(max_length, sentence_starts[i + 1] - piece.first_token)) > 1) {
      global LengthGroup* group = groups + piece.length;
      const uint place = atomic_inc(&group->placed);
      piece.work = group->first_work + place * group->work;
      pieces[group->first_piece + place] = piece;
      piece.position += piece.length;
      piece.first_token += piece.length;
      piece.first_link += group->links;
    }
  }
}
