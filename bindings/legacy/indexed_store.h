#pragma once

#include <map>
#include <set>

#include "sheaf/engine.h"

namespace sheaf::legacy {

// An engine under the legacy library's indices, where words are bare hashes and any index can be a
// class.
//
// A word's text is its hash, and its index is its rank among the words. A class's name is its
// index, which it takes over from any word. So the vocabulary holds the whole mapping, and the
// learner's state holds the assignments.
class IndexedStore {
 public:
  // With an empty path, in memory.
  explicit IndexedStore(const std::filesystem::path& folder);

  Engine& engine() { return engine_; }
  std::size_t registered() const { return registered_.size(); }

  // Throws ErrorCode::invalid_argument for an index that is neither registered nor a class.
  WordId entry_at(std::uint32_t index) const;
  std::uint32_t index_at(WordId entry) const { return indices_[index_of(entry)]; }

  void register_words(std::span<const std::uint64_t> hashes, std::span<std::uint32_t> indices);
  void assign(std::span<const std::uint32_t> words, std::span<const std::uint32_t> classes);
  SubstitutionReport substitute();
  void checkpoint();

 private:
  // Extends the mapping to the entries that have just joined the vocabulary.
  void note_entries(const std::vector<Word>& added);
  std::vector<Word> intern_classes(const std::set<std::uint32_t>& indices);
  void load_assignments();
  void turn_words_into_classes();

  Engine engine_;
  std::vector<WordId> registered_;  // By index: the word, or the class that has taken over.
  std::map<std::uint32_t, WordId> classes_;
  std::vector<std::uint32_t> indices_;                  // By entry.
  std::map<std::uint32_t, std::uint32_t> assignments_;  // From index to class.
};

}  // namespace sheaf::legacy
