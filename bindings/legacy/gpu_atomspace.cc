#include <algorithm>
#include <climits>
#include <cmath>
#include <mutex>
#include <utility>

#include "gpu-atomspace.h"
#include "indexed_store.h"

namespace sheaf::legacy {
namespace {

using Clock = std::chrono::steady_clock;

struct Session {
  IndexedStore store;
  std::chrono::duration<double> checkpoint_interval;
  Clock::time_point last_checkpoint = Clock::now();

  void checkpoint() {
    store.checkpoint();
    last_checkpoint = Clock::now();
  }
};

// The interface has no handle. Only gpu_shutdown ends the session: at exit, OpenCL may be gone.
std::mutex session_mutex;
Session* session = nullptr;
thread_local std::string last_error;

void require(bool holds, const char* message) {
  if (!holds) throw Error(ErrorCode::invalid_argument, message);
}

template <class Body>
int guarded(const Body& body) noexcept {
  try {
    const std::lock_guard lock(session_mutex);
    return static_cast<int>(std::min<std::uint64_t>(body(), INT_MAX));
  } catch (const std::exception& error) {
    last_error = error.what();
    return -1;
  }
}

template <class Body>
int reading(const Body& body) noexcept {
  return guarded([&] {
    require(session != nullptr, "the library is not started; call gpu_init first");
    return body(session->store);
  });
}

// A checkpoint that is due comes first, so that -1 always means that nothing was changed.
template <class Body>
int changing(const Body& body) noexcept {
  return reading([&](IndexedStore& store) {
    if (Clock::now() - session->last_checkpoint >= session->checkpoint_interval)
      session->checkpoint();
    return body(store);
  });
}

template <class T>
std::span<T> array(T* values, int size) {
  require(size >= 0, "a size is negative");
  require(values != nullptr || size == 0, "an array is null");
  return {values, static_cast<std::size_t>(size)};
}

template <class T>
std::span<T> batch(T* values, int size) {
  require(size != 0, "the batch is empty");
  return array(values, size);
}

// Calls `visit` for each position of each stretch, in order.
template <class Visit>
void visit_stretches(std::span<const uint32_t> offsets, std::span<const uint32_t> lengths,
                     std::size_t total, const Visit& visit) {
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    const std::size_t end = std::size_t{offsets[i]} + lengths[i];
    require(lengths[i] == 0 || end <= total, "an offset and its length reach past the total");
    for (std::size_t at = offsets[i]; at < end; ++at) visit(at);
  }
}

std::vector<WordId> tokens_of(const IndexedStore& store, std::span<const uint32_t> words,
                              std::span<const uint32_t> offsets,
                              std::span<const uint32_t> lengths) {
  std::vector<WordId> tokens;
  tokens.reserve(words.size());
  visit_stretches(offsets, lengths, words.size(),
                  [&](std::size_t at) { tokens.push_back(store.entry_at(words[at])); });
  return tokens;
}

// The caller's two columns of indices, filled a row at a time.
class Rows {
 public:
  Rows(uint32_t* a, uint32_t* b, int max) : a_(array(a, max)), b_(array(b, max)) {}

  bool full() const { return size_ == a_.size(); }
  std::size_t size() const { return size_; }

  // Returns the new row.
  std::size_t add(uint32_t a, uint32_t b) {
    std::tie(a_[size_], b_[size_]) = std::minmax(a, b);
    return size_++;
  }

 private:
  std::span<uint32_t> a_, b_;
  std::size_t size_ = 0;
};

uint32_t saturated(double count) {
  return static_cast<uint32_t>(std::min<double>(count, UINT32_MAX));
}

void set_if_wanted(uint32_t* out, std::uint64_t count) {
  if (out != nullptr) *out = saturated(static_cast<double>(count));
}

const char* setting(const char* name, const char* otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : otherwise;
}

}  // namespace
}  // namespace sheaf::legacy

using namespace sheaf;
using namespace sheaf::legacy;

int gpu_init(const char* /*kernel_dir*/) {
  return guarded([] {
    if (session != nullptr) return 0;
    char* end = nullptr;
    const double seconds = std::strtod(setting("SHEAF_CHECKPOINT_SECONDS", "60"), &end);
    require(*end == '\0' && seconds >= 0, "SHEAF_CHECKPOINT_SECONDS must be a number from 0 up");
    session = new Session{IndexedStore(setting("SHEAF_STORE", "")),
                          std::chrono::duration<double>(seconds)};
    return 0;
  });
}

void gpu_shutdown() {
  guarded([] {
    const std::unique_ptr<Session> ending(std::exchange(session, nullptr));
    if (ending) ending->checkpoint();
    return 0;
  });
}

int gpu_checkpoint() {
  return reading([](IndexedStore&) {
    session->checkpoint();
    return 0;
  });
}

const char* gpu_last_error() { return last_error.c_str(); }

int gpu_register_words(const uint64_t* name_hashes, uint32_t* out_indices, int n) {
  return changing([&](IndexedStore& store) {
    store.register_words(batch(name_hashes, n), batch(out_indices, n));
    return 0;
  });
}

int gpu_count_sentences(const uint32_t* words, const uint32_t* offsets, const uint32_t* lengths,
                        int n_sentences, int total_words, int window) {
  return changing([&](IndexedStore& store) {
    require(window > 0, "the window must be 1 or more");
    const auto sizes = batch(lengths, n_sentences);
    const auto tokens =
        tokens_of(store, batch(words, total_words), batch(offsets, n_sentences), sizes);
    // A huge window is a way to ask for all pairs of a sentence.
    const uint32_t reach =
        std::min<uint32_t>(window, std::max(kMaxWindow, std::ranges::max(sizes)));
    store.engine().count({tokens, sizes}, {.window = reach, .map_words = false});
    return 0;
  });
}

int gpu_compute_mi(int dirty_only) {
  return changing([&](IndexedStore& store) {
    store.engine().compute_mi(dirty_only != 0 ? MiPass::dirty : MiPass::all);
    return store.engine().info().pairs;
  });
}

int gpu_read_pair_data(uint32_t* a, uint32_t* b, double* count, double* mi, int max) {
  return reading([&](IndexedStore& store) {
    struct Full {};
    Rows rows(a, b, max);
    const auto counts = array(count, max), values = array(mi, max);
    try {
      store.engine().scan_pairs([&](std::span<const Pair> pairs) {
        for (const Pair& pair : pairs) {
          if (rows.full()) throw Full{};
          const std::size_t row = rows.add(store.index_at(pair.left), store.index_at(pair.right));
          counts[row] = pair.count;
          // The old library's N holds each pair once, which makes its MI one bit lower.
          values[row] = std::isnan(pair.mi) ? 0 : pair.mi - 1;
        }
      });
    } catch (const Full&) {
    }
    return rows.size();
  });
}

int gpu_extract_sections(const uint32_t* words, const uint32_t* offsets, const uint32_t* lengths,
                         const uint32_t* edge_p1, const uint32_t* edge_p2,
                         const uint32_t* edge_offsets, const uint32_t* edge_counts, int n_sentences,
                         int total_words, int total_edges) {
  return changing([&](IndexedStore& store) {
    const auto sizes = batch(lengths, n_sentences);
    const auto tokens =
        tokens_of(store, batch(words, total_words), batch(offsets, n_sentences), sizes);
    if (total_edges == 0) return 0;
    const auto from = array(edge_p1, total_edges), to = array(edge_p2, total_edges);
    const auto counts = array(edge_counts, n_sentences);
    std::vector<Link> links;
    visit_stretches(array(edge_offsets, n_sentences), counts, from.size(), [&](std::size_t at) {
      links.push_back({from[at], to[at]});
    });
    store.engine().count_linked_sections({tokens, sizes}, {links, counts}, {.map_words = false});
    return 0;
  });
}

int gpu_bulk_load_sections(const uint32_t* word_ids, const uint64_t* disjunct_hashes,
                           const double* counts, int n) {
  return changing([&](IndexedStore& store) {
    const auto words = batch(word_ids, n);
    const auto values = batch(counts, n);
    std::vector<Disjunct> disjuncts;
    for (const uint64_t hash : batch(disjunct_hashes, n)) disjuncts.push_back({.hash = hash});
    Engine& engine = store.engine();
    engine.atomically([&] {
      engine.clear_sections();
      const std::vector<DisjunctId> ids = engine.intern_disjuncts(disjuncts);
      std::vector<Section> sections(ids.size());
      for (std::size_t i = 0; i < ids.size(); ++i)
        sections[i] = {store.entry_at(words[i]), ids[i], values[i]};
      engine.add_sections(sections);
    });
    return 0;
  });
}

int gpu_cosine_pipeline(double threshold, uint32_t* a, uint32_t* b, double* cosine, int max) {
  constexpr VectorOptions kVectors{.over = Features::disjuncts,
                                   .weighting = Weighting::raw,
                                   .min_count = 0,
                                   .min_squared_norm = 50};
  return reading([&](IndexedStore& store) {
    Rows rows(a, b, max);
    const auto scores = array(cosine, max);
    if (store.engine().info().sections == 0) return rows.size();
    for (const Similarity& found :
         store.engine().similar({.vectors = kVectors, .threshold = threshold})) {
      if (rows.full()) break;
      scores[rows.add(store.index_at(found.a), store.index_at(found.b))] = found.score;
    }
    return rows.size();
  });
}

int gpu_connector_cosine(const float* matrix, int n_words, int n_columns, float threshold,
                         uint32_t* a, uint32_t* b, float* cosine, int max) {
  return reading([&](IndexedStore& store) {
    require(n_words >= 0 && n_columns >= 0, "a size is negative");
    if (n_words < 2 || n_columns == 0) return std::size_t{0};
    require(matrix != nullptr, "the matrix is null");
    Rows rows(a, b, max);
    const auto scores = array(cosine, max);
    const auto columns = static_cast<std::size_t>(n_columns);
    for (const RowSimilarity& found : store.engine().dense_cosine(
             {{matrix, n_words * columns}, columns}, {.threshold = threshold})) {
      if (rows.full()) break;
      scores[rows.add(found.a, found.b)] = found.score;
    }
    return rows.size();
  });
}

int gpu_assign_classes(const uint32_t* word_ids, const uint32_t* class_ids, int n) {
  return changing([&](IndexedStore& store) {
    store.assign(batch(word_ids, n), batch(class_ids, n));
    return 0;
  });
}

int gpu_substitute(uint32_t* changed, uint32_t* eliminated, uint32_t* merged) {
  return changing([&](IndexedStore& store) {
    const bool has_sections = store.engine().info().sections > 0;
    const SubstitutionReport report = store.substitute();
    set_if_wanted(changed, has_sections ? report.sections.changed : report.pairs.changed);
    set_if_wanted(eliminated, report.pairs.eliminated);
    set_if_wanted(merged, report.pairs.merged);
    return 0;
  });
}

int gpu_get_stats(uint32_t* words, uint32_t* pairs, uint32_t* sections) {
  return reading([&](IndexedStore& store) {
    const Info info = store.engine().info();
    set_if_wanted(words, store.registered());
    set_if_wanted(pairs, info.pairs);
    set_if_wanted(sections, info.sections);
    return 0;
  });
}

uint32_t gpu_get_total_observations() {
  double total = 0;
  reading([&](IndexedStore& store) {
    total = store.engine().info().observations;
    return 0;
  });
  return saturated(total);
}
