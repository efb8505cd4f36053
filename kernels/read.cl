// From the bytes of a batch of blocks to tokens and sentences. engine/stages/read/ has the
// overview.
//
// The text has a NUL after each block, and no other. A chunk is a run of bytes between ASCII
// spaces, or a line feed, or such a NUL.

// Chunks.

bool is_space(uchar byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }
bool ends_chunk(uchar byte) { return byte == 0 || is_space(byte); }

kernel void flag_chunks(Rows rows, global const uchar* text, global uchar* flags) {
  FOR_EACH(i, rows) {
    const uchar byte = text[i];
    flags[i] = is_space(byte) ? byte == '\n' : byte == 0 || i == 0 || ends_chunk(text[i - 1]);
  }
}

// A slot is 0, or a record. While the host has not seen a chunk yet, its slot is PENDING with where
// the chunk stands in the text, and its place in `found` is PENDING with that slot.
#define PENDING 0x80000000u

// A chunk that finds no slot within these is not remembered, so no text can make a search long.
#define MOST_PROBES 32

bool same_bytes(global const uchar* a, global const uchar* b, uint size) {
  for (uint i = 0; i < size; ++i) {
    if (a[i] != b[i]) return false;
  }
  return true;
}

bool slot_holds(uint held, global const uchar* chunk, uint size, global const uchar* text,
                global const uint* records) {
  if (held & PENDING) {
    global const uchar* other = text + (held & ~PENDING);
    return same_bytes(chunk, other, size) && ends_chunk(other[size]);
  }
  global const uint* record = records + held;
  return record[kChunkBytesCell] == size &&
         same_bytes(chunk,
                    (global const uchar*)(record + kChunkHeadCells + record[kChunkCodesCell]),
                    size);
}

// Sets `found` to each chunk's record, or to its PENDING slot, or to SHEAF_NONE if it has neither.
// `is_new` marks the chunks for the host: one of those that share a PENDING slot, and all that have
// none.
kernel void look_up_chunks(Rows rows, global const uchar* text, global const uint* starts,
                           global const uint* records, global uint* slots, uint slot_bits,
                           ulong hash_mask, global uint* found, global uchar* is_new) {
  FOR_EACH(i, rows) {
    global const uchar* chunk = text + starts[i];
    uint size = 0;
    ulong hash = 0;
    for (; size <= kLongestKnownChunk && !ends_chunk(chunk[size]); ++size) {
      hash = (hash + chunk[size]) * 0x9E3779B97F4A7C15ul;
    }

    uint place = SHEAF_NONE;
    bool claimed = false;
    if (size == 0) {
      place = chunk[0] == 0 ? kBlockEndRecord : kLineBreakRecord;
    } else if (size <= kLongestKnownChunk) {
      uint slot = hash_key(hash & hash_mask) >> (64 - slot_bits);
      for (uint probes = 0; probes < MOST_PROBES && place == SHEAF_NONE; ++probes) {
        uint held = PEEK(&slots[slot]);
        if (held == 0) held = atomic_cmpxchg(&slots[slot], 0u, PENDING | starts[i]);
        claimed = held == 0;
        if (claimed || slot_holds(held, chunk, size, text, records)) {
          place = claimed || (held & PENDING) ? PENDING | slot : held;
        }
        slot = (slot + 1) & ((1u << slot_bits) - 1);
      }
    }
    found[i] = place;
    is_new[i] = claimed || place == SHEAF_NONE;
  }
}

kernel void enter_chunks(Rows rows, global const uint* chunks, global const uint* their_records,
                         global uint* slots, global uint* found) {
  FOR_EACH(i, rows) {
    const uint place = found[chunks[i]];
    if (place != SHEAF_NONE) slots[place & ~PENDING] = their_records[i];
    found[chunks[i]] = their_records[i];
  }
}

// Leaves a record for every chunk in `found`.
kernel void count_codes(Rows rows, global const uint* slots, global const uint* records,
                        global uint* found, global uint* counts) {
  FOR_EACH(i, rows) {
    if (found[i] & PENDING) found[i] = slots[found[i] & ~PENDING];
    counts[i] = records[found[i] + kChunkCodesCell];
  }
}

kernel void write_codes(Rows rows, global const uint* found, global const uint* records,
                        global const uint* places, global uint* codes) {
  FOR_EACH(i, rows) {
    global const uint* from = records + found[i] + kChunkHeadCells;
    for (uint at = places[i]; at < places[i + 1]; ++at) codes[at] = *from++;
  }
}

// For each block, the number of codes up to its end. `nuls` says where the blocks end in the text.
kernel void find_block_ends(Rows rows, global const uint* nuls, global const uint* starts,
                            uint chunks, global const uint* places, global uint* code_ends) {
  FOR_EACH(block, rows) {
    uint chunk = 0;
    for (uint step = 1u << 30; step > 0; step /= 2) {
      if (chunk + step < chunks && starts[chunk + step] <= nuls[block]) chunk += step;
    }
    code_ends[block] = places[chunk + 1];
  }
}

// Sentences, by the rules of Tokenizer::find_sentences.

#define TOKEN_MASK ((1u << kTokenBits) - 1)
#define CLOSES (1u << kClosesBit)
#define TRAILS (1u << kTrailsBit)
#define OF_NUMBER (1u << kOfNumberBit)
#define LINE_BREAK OF_NUMBER
#define BLOCK_END (LINE_BREAK + 1)

typedef struct {
  bool open;   // A sentence may be under way: it has begun here, or in the block before.
  bool begun;  // It has a token in this block.
  bool closed;
  bool wants_number;
} Sentence;

// What happens at a code, in this order.
#define ENDS_SENTENCE 1
#define BEGINS_SENTENCE 2

// After such a code, the state does not depend on what came before it.
bool is_anchor(uint code) { return code != LINE_BREAK && !(code & TRAILS); }

uint end_sentence(Sentence* sentence) {
  const uint event = sentence->open ? ENDS_SENTENCE : 0;
  sentence->open = sentence->begun = sentence->closed = sentence->wants_number = false;
  return event;
}

// For any code but a line break.
uint take_code(Sentence* sentence, uint code) {
  if (code == BLOCK_END) {
    const uint event = sentence->closed ? ENDS_SENTENCE : 0;
    end_sentence(sentence);
    sentence->open = true;
    return event;
  }
  const bool trails = (code & TRAILS) != 0, of_number = (code & OF_NUMBER) != 0;
  if (sentence->wants_number && trails && of_number) sentence->closed = false;
  uint event = sentence->closed && (!trails || of_number) ? end_sentence(sentence) : 0;
  if (!sentence->begun) event |= BEGINS_SENTENCE;
  sentence->open = sentence->begun = true;
  sentence->wants_number = of_number && !trails;
  sentence->closed |= (code & CLOSES) != 0;
  return event;
}

// Nearly every code is an anchor. The row after each runs the rules on up to the next one, which
// comes at the block's end at the latest.
kernel void find_events(Rows rows, global const uint* codes, uint line_ends_sentence, uint wall,
                        global uchar* events, global uint* token_counts, global uint* end_counts) {
  FOR_EACH(first, rows) {
    const uint before = first == 0 ? BLOCK_END : codes[first - 1];
    if (!is_anchor(before)) continue;
    Sentence sentence = {false, false, false, false};
    take_code(&sentence, before);
    for (uint i = first; i < row_count(rows); ++i) {
      const uint code = codes[i];
      uint event = 0;
      if (code != LINE_BREAK) {
        event = take_code(&sentence, code);
      } else if (line_ends_sentence || codes[i + 1] == LINE_BREAK) {
        event = end_sentence(&sentence);
      }
      const bool is_token = code != LINE_BREAK && code != BLOCK_END;
      events[i] = event;
      token_counts[i] = is_token + (wall != SHEAF_NONE && (event & BEGINS_SENTENCE));
      end_counts[i] = event & ENDS_SENTENCE;
      if (is_anchor(code)) break;
    }
  }
}

kernel void write_tokens(Rows rows, global const uint* codes, global const uchar* events, uint wall,
                         global const uint* token_places, global const uint* end_places,
                         global uint* tokens, global uint* ends) {
  FOR_EACH(i, rows) {
    const uint first = token_places[i], count = token_places[i + 1] - first;
    const uint start = events[i] & BEGINS_SENTENCE ? SHEAF_SENTENCE_START : 0;
    if (events[i] & ENDS_SENTENCE) ends[end_places[i]] = first;
    if (count == 1) tokens[first] = start | (codes[i] & TOKEN_MASK);
    if (count == 2) {
      tokens[first] = start | wall;
      tokens[first + 1] = codes[i] & TOKEN_MASK;
    }
  }
}

kernel void find_bounds(Rows rows, global const uint* code_ends, global const uint* token_places,
                        global const uint* end_places, global const uint* ends,
                        global BlockBounds* bounds) {
  FOR_EACH(block, rows) {
    const uint first = block == 0 ? 0 : code_ends[block - 1], last = code_ends[block];
    BlockBounds found;
    found.first_token = token_places[first];
    found.last_token = token_places[last];
    found.first_end = end_places[first];
    found.last_end = end_places[last];
    const bool has_end = found.first_end < found.last_end;
    found.first_inner = has_end ? ends[found.first_end] : found.last_token;
    found.last_inner = has_end ? ends[found.last_end - 1] : found.last_token;
    bounds[block] = found;
  }
}

// A range is where it ends in `out`, and in the low half how much later it stands in `from`.
kernel void join_ranges(Rows rows, global const uint* from, global const Key* ranges, uint count,
                        global uint* out) {
  FOR_EACH(i, rows) {
    out[i] = from[i + low_of(ranges[lower_bound(ranges, 0, count, make_key(i + 1, 0))])];
  }
}

// Ids. By token, `ids` has its word's id. While that is not known, it has PENDING with the token's
// first row, or SHEAF_NONE. Ids are below both.

kernel void find_first_rows(Rows rows, global const uint* tokens, global uint* ids) {
  FOR_EACH(i, rows) {
    global uint* id = &ids[tokens[i] & TOKEN_MASK];
    if (PEEK(id) > (PENDING | i)) atomic_min(id, PENDING | i);
  }
}

kernel void flag_first_rows(Rows rows, global const uint* tokens, global const uint* ids,
                            global uchar* flags) {
  FOR_EACH(i, rows) flags[i] = ids[tokens[i] & TOKEN_MASK] == (PENDING | i);
}

kernel void enter_ids(Rows rows, global const uint* tokens, global const uint* their_ids,
                      global uint* ids) {
  FOR_EACH(i, rows) ids[tokens[i]] = their_ids[i];
}

kernel void tokens_to_ids(Rows rows, global const uint* tokens, uint first, global const uint* ids,
                          uint with_starts, global uint* out) {
  FOR_EACH(i, rows) {
    const uint token = tokens[first + i];
    out[i] = (with_starts ? token & SHEAF_SENTENCE_START : 0) | ids[token & TOKEN_MASK];
  }
}
