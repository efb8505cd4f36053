// sheaf/c/pairs.h.

#include "convert.h"

using namespace sheaf;
using namespace sheaf::c;

namespace {

std::vector<PairKey> pair_keys_of(const uint32_t* left, const uint32_t* right, size_t count) {
  const auto lefts = ids_of(left, count, "left");
  const auto rights = ids_of(right, count, "right");
  std::vector<PairKey> keys(count);
  for (size_t i = 0; i < count; ++i) keys[i] = {lefts[i], rights[i]};
  return keys;
}

std::vector<Pair> pairs_of(const uint32_t* left, const uint32_t* right, const double* counts,
                           const double* mi, size_t count) {
  const auto lefts = ids_of(left, count, "left");
  const auto rights = ids_of(right, count, "right");
  const auto values = array_of(counts, count, "counts");
  std::vector<Pair> pairs(count);
  for (size_t i = 0; i < count; ++i)
    pairs[i] = {lefts[i], rights[i], values[i], mi ? mi[i] : kNoMi};
  return pairs;
}

sheaf_pairs describe(Object<sheaf_pairs>& out, const std::vector<Pair>& pairs) {
  return {pairs.size(), out.column<uint32_t>(pairs, &Pair::left),
          out.column<uint32_t>(pairs, &Pair::right), out.column<double>(pairs, &Pair::count),
          out.column<double>(pairs, &Pair::mi)};
}

std::string_view text_of(const char* text, size_t bytes) {
  return {array_of(text, bytes, "text").data(), bytes};
}

MiPass pass_of(int mi_pass) { return choice_of<MiPass>(mi_pass, "mi_pass"); }

}  // namespace

sheaf_status sheaf_count(sheaf_store* store, const sheaf_sentences* sentences,
                         const sheaf_count_options* options) {
  return guarded([&] { engine_of(store)->count(sentences_of(sentences), from_c(options)); });
}

sheaf_status sheaf_count_text(sheaf_store* store, const char* text, size_t bytes,
                              const sheaf_text_options* options, sheaf_file_report* report) {
  return give_report(report, [&] {
    return to_c(engine_of(store)->count_text(text_of(text, bytes), from_c(options).text));
  });
}

sheaf_status sheaf_count_files(sheaf_store* store, const char* const* paths, size_t count,
                               const sheaf_text_options* options, int mi_pass,
                               sheaf_file_report* report) {
  return give_report(report, [&] {
    return to_c(
        engine_of(store)->count_files(paths_of(paths, count), from_c(options), pass_of(mi_pass)));
  });
}

sheaf_status sheaf_tokenize(const char* text, size_t bytes, const sheaf_text_options* options,
                            const sheaf_rules* rules, sheaf_tokens** tokens) {
  return give_result(tokens, [&](Object<sheaf_tokens>& out) {
    TextOptions how = from_c(options).text;
    take(how.rules, rules, "rules");
    auto& texts = out.keep(std::vector<std::string>());
    auto& lengths = out.keep(std::vector<uint32_t>());
    tokenize_text(text_of(text, bytes), how, [&](std::span<const std::string_view> sentence) {
      texts.insert(texts.end(), sentence.begin(), sentence.end());
      lengths.push_back(sentence.size());
    });
    return sheaf_tokens{texts.size(), out.column<const char*>(texts, std::identity()),
                        lengths.size(), lengths.data()};
  });
}

sheaf_status sheaf_add_pairs(sheaf_store* store, const uint32_t* left, const uint32_t* right,
                             const double* counts, const double* mi, size_t count) {
  return guarded([&] {
    const auto pairs = pairs_of(left, right, counts, mi, count);
    mi ? engine_of(store)->add_pairs_with_mi(pairs) : engine_of(store)->add_pairs(pairs);
  });
}

sheaf_status sheaf_set_pairs(sheaf_store* store, const uint32_t* left, const uint32_t* right,
                             const double* counts, size_t count) {
  return guarded(
      [&] { engine_of(store)->set_pairs(pairs_of(left, right, counts, nullptr, count)); });
}

sheaf_status sheaf_erase_pairs(sheaf_store* store, const uint32_t* left, const uint32_t* right,
                               size_t count) {
  return guarded([&] { engine_of(store)->erase_pairs(pair_keys_of(left, right, count)); });
}

sheaf_status sheaf_get_pairs(const sheaf_store* store, const uint32_t* left, const uint32_t* right,
                             size_t count, double* counts, double* mi) {
  return guarded([&] {
    array_of(counts, count, "counts");
    const auto pairs = view_of(store)->get_pairs(pair_keys_of(left, right, count));
    std::ranges::transform(pairs, counts, &Pair::count);
    if (mi != nullptr) std::ranges::transform(pairs, mi, &Pair::mi);
  });
}

sheaf_status sheaf_scan_pairs(const sheaf_store* store, uint32_t first, uint32_t last,
                              sheaf_pairs** pairs) {
  return give_result(pairs, [&](auto& out) {
    std::vector<Pair> all;
    view_of(store)->scan_pairs(
        [&](auto batch) { all.insert(all.end(), batch.begin(), batch.end()); },
        {WordId{first}, WordId{last}});
    return describe(out, all);
  });
}

sheaf_status sheaf_scan_adjacent_pairs(const sheaf_store* store, uint32_t first, uint32_t last,
                                       sheaf_pairs** pairs) {
  return give_result(pairs, [&](auto& out) {
    std::vector<Pair> all;
    view_of(store)->scan_adjacent_pairs(
        [&](auto batch) { all.insert(all.end(), batch.begin(), batch.end()); },
        {WordId{first}, WordId{last}});
    return describe(out, all);
  });
}

sheaf_status sheaf_strongest_pairs(const sheaf_store* store, uint32_t word, size_t top,
                                   double min_count, sheaf_pairs** pairs) {
  return give_result(pairs, [&](auto& out) {
    return describe(out, view_of(store)->strongest_pairs(strongest_options(word, top, min_count)));
  });
}

sheaf_status sheaf_compute_mi(sheaf_store* store, int mi_pass, uint64_t* computed) {
  return guarded([&] { set_if_wanted(computed, engine_of(store)->compute_mi(pass_of(mi_pass))); });
}

sheaf_status sheaf_mi_of(sheaf_store* store, const double* counts, const double* left_sums,
                         const double* right_sums, size_t count, double total, double* mi) {
  return guarded([&] {
    array_of(mi, count, "mi");
    std::ranges::copy(engine_of(store)->mi_of(array_of(counts, count, "counts"),
                                              array_of(left_sums, count, "left_sums"),
                                              array_of(right_sums, count, "right_sums"), total),
                      mi);
  });
}

sheaf_status sheaf_count_pairs(sheaf_store* store, const double* mi_above, double min_count,
                               uint64_t* count) {
  return guarded([&] {
    required(count, "count") = engine_of(store)->count_pairs(pair_filter(mi_above, min_count));
  });
}

sheaf_status sheaf_filter_pairs(sheaf_store* store, const double* mi_above, double min_count,
                                sheaf_pairs** pairs) {
  return give_result(pairs, [&](auto& out) {
    return describe(out, engine_of(store)->filter_pairs(pair_filter(mi_above, min_count)));
  });
}

sheaf_status sheaf_mi_histogram(sheaf_store* store, double low, double high, uint32_t bins,
                                sheaf_histogram** histogram) {
  return give_result(histogram, [&](auto& out) {
    const Histogram& found =
        out.keep(engine_of(store)->mi_histogram(histogram_options(low, high, bins)));
    return sheaf_histogram{found.bins.size(), found.bins.data(), found.below, found.above,
                           found.without_mi};
  });
}

sheaf_status sheaf_trim_pairs(sheaf_store* store, double min_count, double min_word_count,
                              uint64_t* removed) {
  return guarded([&] {
    set_if_wanted(removed,
                  engine_of(store)->trim_pairs(trim_options(min_count, min_word_count)).removed);
  });
}
