// Picks the results out of a block of dot products.
//
// Every measure rises with a ratio: the dot product times a scale for each of its rows. Ratios are
// cheap, and rule out nearly all chunks of a line. Only what is left gets its exact score.

double score_of(constant RankingPlan* plan, double dot, double norm_a, double norm_b) {
  const double ratio = dot / (plan->measure == kByMi ? norm_a * norm_b : sqrt(norm_a * norm_b));
  if (plan->measure != kByCosine) return portable_log2(ratio * plan->factor);
  const double cosine = clamp(ratio, -1.0, 1.0);
  return plan->single ? (float)cosine : cosine;
}

kernel void find_scales(Rows rows, uint measure, global const double* norms,
                        global double* scales) {
  FOR_EACH(i, rows)
    scales[i] = norms[i] > 0 ? 1 / (measure == kByMi ? norms[i] : sqrt(norms[i])) : 0;
}

// Part of a line: row `a` against the rows from `first` up to `last`, of which b is at `base + b`.
typedef struct {
  uint line, a, first, last, base;
} Chunk;

Chunk chunk_at(constant RankingPlan* plan, global const uint* listed, uint index) {
  const uint line = index / plan->chunks, offset = index % plan->chunks * plan->chunk;
  const uint a = listed[line];
  const Chunk chunk = {line, a, max(plan->first_b + offset, plan->upper ? a : 0),
                       plan->first_b + min(offset + plan->chunk, plan->width),
                       line * plan->stride - plan->first_b};
  return chunk;
}

kernel void find_best_ratios(Rows rows, constant RankingPlan* plan, global const uint* listed,
                             global const double* dots, global const double* scales,
                             global double* best_ratios) {
  FOR_EACH(i, rows) {
    const Chunk chunk = chunk_at(plan, listed, i);
    double best = -INFINITY;
    for (uint b = chunk.first; b < chunk.last; ++b) {
      const double dot = dots[chunk.base + b];
      const double ratio = dot != 0 && b != chunk.a ? dot * scales[b] : -INFINITY;
      best = ratio > best ? ratio : best;
    }
    best_ratios[i] = isinf(best) ? best : best * scales[chunk.a];
  }
}

// Deals a line's chunks into `top` hands. The worst of their best ratios is reached `top` times,
// so no result is below it, and only about top * ln(top) ratios are above.
kernel void find_cutoffs(Rows rows, constant RankingPlan* plan, global const double* best_ratios,
                         global double* cutoffs) {
  FOR_EACH(line, rows) {
    double cutoff = plan->top == 0 || plan->top > plan->chunks ? -INFINITY : INFINITY;
    for (uint hand = 0; hand < plan->top && cutoff > -INFINITY; ++hand) {
      double best = -INFINITY;
      for (uint i = hand; i < plan->chunks; i += plan->top) {
        best = max(best, best_ratios[line * plan->chunks + i]);
      }
      cutoff = min(cutoff, best);
    }
    cutoff = max(cutoff, plan->least_ratio);
    if (plan->measure == kByCosine) cutoff = min(cutoff, 1.0);
    // Far more than a ratio and its score can differ by rounding.
    cutoffs[line] = max(cutoff * (cutoff > 0 ? 1 - 1e-6 : 1 + 1e-6), -DBL_MAX);
  }
}

// Keys rise as scores fall.
Key key_of_score(double score) {
  const ulong bits = as_ulong(score + 0.0);
  return bits >> 63 ? bits : bits ^ LONG_MAX;
}

// Without `keys`, counts each chunk's candidates into `places`. With them, `places` has been
// scanned, and the candidates from place `first` up to `last` are written.
kernel void list_candidates(Rows rows, constant RankingPlan* plan, global const uint* listed,
                            global const double* dots, global const double* scales,
                            global const double* norms, global const double* best_ratios,
                            global const double* cutoffs, global uint* places, uint first,
                            uint last, global Key* keys, global Key* pairs) {
  FOR_EACH(i, rows) {
    uint place = keys ? places[i] : 0;
    if (keys && max(place, first) >= min(places[i + 1], last)) continue;
    const Chunk chunk = chunk_at(plan, listed, i);
    const double cutoff = cutoffs[chunk.line];
    for (uint b = best_ratios[i] < cutoff ? chunk.last : chunk.first; b < chunk.last; ++b) {
      const double dot = dots[chunk.base + b];
      if (dot == 0 || b == chunk.a || dot * scales[b] * scales[chunk.a] < cutoff) continue;
      const double score = score_of(plan, dot, norms[chunk.a], norms[b]);
      if (score <= plan->threshold) continue;
      if (place >= first && place < last) {
        keys[place - first] = key_of_score(score);
        pairs[place - first] = make_key(chunk.a, b);
      }
      ++place;
    }
    if (!keys) places[i] = place;
  }
}

kernel void score_pairs(Rows rows, constant RankingPlan* plan, global const Key* pairs,
                        global const double* norms, global double* dots) {
  FOR_EACH(i, rows) {
    dots[i] = score_of(plan, dots[i], norms[high_of(pairs[i])], norms[low_of(pairs[i])]);
  }
}
