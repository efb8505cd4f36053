// The parsers mst, planar and mpg.

#include "parse_greedy.cl"

kernel void mst(global const Piece* pieces, WaveStart wave, global double* work,
                global Link* links) {
  local Offer offers[LANES];
  const Piece piece = own_piece(pieces, wave);
  Parse parse = start_parse(piece, work);
  keep_best_links(&parse, JOINS, piece.length - 1, offers);
  write_links(&parse, piece, piece.length - 1, links);
}

kernel void planar(global const Piece* pieces, WaveStart wave, global double* work,
                   global Link* links) {
  local Offer offers[LANES];
  const Piece piece = own_piece(pieces, wave);
  Parse parse = start_parse(piece, work);
  keep_best_links(&parse, JOINS | UNCROSSED, piece.length - 1, offers);
  write_links(&parse, piece, piece.length - 1, links);
}

kernel void mpg(global const Piece* pieces, WaveStart wave, global double* work,
                global Link* links) {
  local Offer offers[LANES];
  const Piece piece = own_piece(pieces, wave);
  Parse parse = start_parse(piece, work);
  keep_best_links(&parse, JOINS | UNCROSSED, piece.length - 1, offers);
  keep_best_links(&parse, UNCROSSED | POSITIVE, 2 * piece.length - 3, offers);
  write_links(&parse, piece, 2 * piece.length - 3, links);
}

// These two close the gaps that mpg leaves. There is one more flag than there are links.
kernel void flag_links(Rows rows, global const Link* links, global uint* flags) {
  FOR_EACH(i, rows) flags[i] = i + 1 < row_count(rows) && links[i].right != 0;
}

kernel void pack_links(Rows rows, global const Link* links, global const uint* places,
                       global Link* packed) {
  FOR_EACH(i, rows) {
    if (links[i].right != 0) packed[places[i]] = links[i];
  }
}
