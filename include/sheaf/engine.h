#pragma once

#include <filesystem>

#include "sheaf/counting.h"
#include "sheaf/device.h"
#include "sheaf/grammar.h"
#include "sheaf/reader.h"
#include "sheaf/view.h"

namespace sheaf {

namespace detail {
class Core;
}

struct OpenOptions {
  bool create = true;  // Make the store if the folder is missing or empty.
  // PLATFORM:DEVICE, by parts of the names; either may be empty. Default: $SHEAF_DEVICE, or the
  // best GPU, or the CPU.
  std::string device{};
  // Use at most so many bytes of the device. Default: most of it.
  std::uint64_t device_memory = 0;
  // Return before the device has started, so that reading text overlaps with that. A failure to
  // start then reaches the first call that needs the device.
  bool start_in_background = false;
  bool profile = false;  // Time each step.
  Observer observer{};
  // Compute on the last checkpoint, beside a writer and without its lock. Changes are refused.
  bool read_only = false;
};

// A store, mirrored on an OpenCL device. One Engine at a time writes it, beside any number that are
// read-only.
//
// Calls are safe from several threads and take effect one at a time. A call that throws changes
// nothing, unless it says otherwise. Work is durable only once a checkpoint has returned: the
// destructor drops whatever came after the last one. No call limits the size of its batch, and
// small ones are gathered, so one sentence or one pair a call is fine.
class SHEAF_API Engine : public View {
 public:
  static Engine open(const std::filesystem::path& store, const OpenOptions& options = {});

  // An engine without a store, whose checkpoints save nothing.
  static Engine in_memory(const OpenOptions& options = {});

  explicit Engine(std::unique_ptr<detail::Core> core);

  // Durability

  // Saves what has changed, all or nothing, and returns the generation. After a failure the data
  // is still there, and a later checkpoint saves it. Throws ErrorCode::conflict in the callback of
  // a call that is midway through a change, as a checkpoint in the background does.
  std::uint64_t checkpoint();

  // Begins a checkpoint of the present state, which is written while other calls go on. If it
  // fails, the next call that checkpoints, waits or closes reports that.
  void start_checkpoint();

  // Waits for the checkpoint in the background, and returns the generation.
  std::uint64_t wait_for_checkpoint();

  // Moves a read-only engine on to the newest checkpoint, and returns its generation. It reads only
  // what has changed. If it fails, the engine stays at its old checkpoint.
  std::uint64_t refresh();

  // Checkpoints and releases the store and the device. If it throws, the engine is still open.
  void close();

  // Runs `body` with other threads held off. If it throws, the engine goes back to where it was
  // before, or to the last checkpoint that `body` began.
  void atomically(const std::function<void()>& body);

  // Up to 16 MiB of the caller's own, saved with each checkpoint.
  void set_learner_state(std::string_view bytes);

  // Words

  // Fixes the rules that are set. Throws ErrorCode::conflict if the store has fixed others.
  void set_rules(const Rules& rules);

  // The ids of exactly these texts. New ones join the vocabulary with a count of 0.
  std::vector<WordId> intern_words(std::span<const std::string> texts);
  // The ids of the classes with these names. New ones join the vocabulary.
  std::vector<WordId> intern_classes(std::span<const std::string> names);
  void add_word_counts(std::span<const WordId> words, std::span<const double> counts);

  // The ids of tokens under the store's case rule. New ones join the vocabulary with a count of 0.
  std::vector<WordId> intern_tokens(std::span<const std::string> tokens);

  // Pairs

  // Counts the ids as they are: no wall is added. kNoWord is a gap, which takes up a place in its
  // sentence but is in no pair.
  void count(Sentences sentences, const CountOptions& options = {});
  FileReport count_text(std::string_view utf8, const TextOptions& options = {});

  // Counts files, makes the MI pass if one is owed, and checkpoints. A text that the store has is
  // skipped, and one that is half done or has grown is continued. If it is cancelled it keeps the
  // sentences that it has counted, for the caller to checkpoint. On any other failure the engine
  // goes back as `atomically` does.
  FileReport count_files(const Paths& paths, const FileOptions& options = {},
                         MiPass mi = MiPass::all);

  // Takes counted files out again, exactly and all or nothing, with the options that they were
  // counted by. Then it makes the MI pass and checkpoints. Their words keep their ids, and their
  // sections stay. Throws ErrorCode::conflict for a file that the store has not counted, or if the
  // store has been trimmed or substituted since.
  FileReport remove_files(const Paths& paths, const TextOptions& options = {},
                          MiPass mi = MiPass::all);

  // Changes apply in order, and keep the sums right. The first two ignore `mi`.

  // Adds to the counts of pairs.
  void add_pairs(std::span<const Pair> pairs);
  // Sets the counts of pairs, in order. A count of 0 is no pair.
  void set_pairs(std::span<const Pair> pairs);
  // Removes pairs.
  void erase_pairs(std::span<const PairKey> keys);

  // Like add_pairs, but a pair that comes with an MI keeps it, and is not dirty. It needs a
  // count above 0.
  void add_pairs_with_mi(std::span<const Pair> pairs);

  // Sets the MI of all pairs or, in a dirty pass, of those whose own count has changed. Returns how
  // many pairs it computed.
  std::uint64_t compute_mi(MiPass pass = MiPass::all);
  Histogram mi_histogram(const HistogramOptions& options = {}) const;
  // How many pairs pass the filter.
  std::uint64_t count_pairs(const PairFilter& filter) const;
  // The pairs that pass the filter, chosen on the device.
  std::vector<Pair> filter_pairs(const PairFilter& filter) const;

  // Removes rare pairs, and ends with a full MI pass.
  TrimReport trim_pairs(const TrimOptions& options);

  // MI of plain arrays of one length, without the store: log2(count * total / (left * right)).
  std::vector<double> mi_of(std::span<const double> counts, std::span<const double> left_sums,
                            std::span<const double> right_sums, double total) const;

  // Parses

  // kNoWord stands for an unknown word. Parsing does not change the store.
  Parses parse(Sentences sentences, const ParseOptions& options = {}) const;
  FileReport parse_files(const Paths& paths, const TextOptions& text, const ParseOptions& options,
                         const ParseVisitor& visit) const;
  FileReport parse_files(const Paths& paths, const TextOptions& text, const ParseOptions& options,
                         const TreeVisitor& visit) const;

  // One sentence, from a square row-major matrix whose entries above the diagonal are the scores.
  std::vector<Link> parse_scores(std::span<const double> scores, std::uint32_t length,
                                 ParseMethod method = ParseMethod::planar) const;

  // Sections

  // Parses and adds a section for each linked position. Returns how many sentences went in pieces.
  std::uint64_t count_sections(Sentences sentences, const ParseOptions& options = {});

  // The same from the caller's links, whose positions may come in either order.
  void count_linked_sections(Sentences sentences, Links links, const CountOptions& options = {});

  // Parses files and adds their sections. It resumes, checkpoints and fails as counting them does.
  FileReport count_sections_in_files(const Paths& paths, const SectionFileOptions& options = {});

  std::vector<DisjunctId> intern_disjuncts(std::span<const Disjunct> disjuncts);
  // Adds to the counts of sections.
  void add_sections(std::span<const Section> sections);
  // Sets the counts of sections, in order. A count of 0 is no section.
  void set_sections(std::span<const Section> sections);
  // Removes sections.
  void erase_sections(std::span<const SectionKey> keys);
  // Removes rare sections.
  TrimReport trim_sections(const TrimOptions& options);

  // Drops all sections, disjuncts and senses, and forgets which inputs they came from.
  void clear_sections();

  // Similarity and classes

  // The best partners of one word or all: exact, by falling score, then by ids. A zero dot product
  // is no result.
  std::vector<Similarity> similar(const SimilarOptions& options) const;
  std::vector<RowSimilarity> dense_cosine(DenseMatrix matrix, const DenseOptions& options) const;

  // From the pairs, by PPMI and a randomised SVD. The same store and seed give the same vectors.
  DenseVectors word_vectors(const DenseVectorOptions& options = {}) const;

  // Groups words into classes, which replace the earlier memberships, senses aside.
  ClusterReport cluster(const ClusterOptions& options = {});
  // Replaces all memberships.
  void set_memberships(std::span<const Membership> memberships);

  // Merges words or classes into a class, by moving the sections that they share and the rare
  // ones. Each word keeps its other senses.
  VoteReport vote(std::span<const WordId> members);

  // Replaces each word by its strongest class in pairs, word counts and sections, adds up the
  // duplicates and recomputes MI. Later text is mapped the same way.
  SubstitutionReport substitute();

  // Whole jobs

  // Counts, computes MI, counts sections and clusters, with a checkpoint after each, which is
  // written beside the next. Each further round first substitutes and clears the sections. The same
  // call resumes a run that was cut off.
  LearnReport learn(const Paths& paths, const LearnOptions& options = {});

  // Adds another store, matching words and disjuncts by their text, and recomputes MI. An empty
  // engine becomes an exact copy instead. Throws ErrorCode::conflict if the rules, the
  // substitutions or the ways of parsing differ, or, without `again`, if both have taken in one
  // input, or versions of one.
  void merge(const Reader& other, bool again = false);

  // The device

  // The device that the engine runs on.
  DeviceInfo device() const;

  // Empty unless OpenOptions::profile is set. Works after close too.
  std::vector<ProfileStep> profile() const;

  // The library's own way in. Programs cannot use it.
  detail::Core& core() const;
};

}  // namespace sheaf
