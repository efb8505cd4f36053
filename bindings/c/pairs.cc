// sheaf/c/pairs.h.

#include "convert.h"

using namespace sheaf;
using namespace sheaf::c;

namespace {

std::string_view text_of(const char* text, size_t bytes) {
  return {array_of(text, bytes, "text").data(), bytes};
}

}  // namespace

sheaf_status sheaf_count_text(sheaf_store* store, const char* text, size_t bytes,
                              const sheaf_text_options* options, sheaf_file_report* report) {
  return give_report(report, [&] {
    return engine_of(store)->count_text(text_of(text, bytes), from_c(options).text);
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
    auto pairs = pairs_of<Pair>(count, left, right, counts);
    for (size_t i = 0; mi != nullptr && i < count; ++i) pairs[i].mi = mi[i];
    mi ? engine_of(store)->add_pairs_with_mi(pairs) : engine_of(store)->add_pairs(pairs);
  });
}

sheaf_status sheaf_get_pairs(const sheaf_store* store, const uint32_t* left, const uint32_t* right,
                             size_t count, double* counts, double* mi) {
  return guarded([&] {
    array_of(counts, count, "counts");
    const auto pairs = view_of(store)->get_pairs(pairs_of<PairKey>(count, left, right));
    std::ranges::transform(pairs, counts, &Pair::count);
    if (mi != nullptr) std::ranges::transform(pairs, mi, &Pair::mi);
  });
}

sheaf_status sheaf_scan_pairs(const sheaf_store* store, uint32_t first, uint32_t last,
                              sheaf_pairs** pairs) {
  return give_scanned(pairs, store, &View::scan_pairs, first, last);
}

sheaf_status sheaf_scan_adjacent_pairs(const sheaf_store* store, uint32_t first, uint32_t last,
                                       sheaf_pairs** pairs) {
  return give_scanned(pairs, store, &View::scan_adjacent_pairs, first, last);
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

sheaf_status sheaf_mi_histogram(sheaf_store* store, double low, double high, uint32_t bins,
                                sheaf_histogram** histogram) {
  return give_result(histogram, [&](auto& out) {
    const Histogram& found =
        out.keep(engine_of(store)->mi_histogram(histogram_options(low, high, bins)));
    return sheaf_histogram{found.bins.size(), found.bins.data(), found.below, found.above,
                           found.without_mi};
  });
}
