#pragma once

#include "engine/inputs/planner.h"
#include "formats/reading/loader.h"

namespace sheaf::formats {

// An import's side of the store's record of inputs. Since an import is all or nothing, an input is
// skipped, refused or read whole, and its mark is always a finished one.
class ImportRecord {
 public:
  // Only within a change of the engine.
  ImportRecord(Engine& engine, const ImportOptions& options);

  // False for an input that the store has. Throws ErrorCode::conflict for a version of one.
  bool admits(const text::InputHead& input, const text::TextSource& source);

  // Follows the reading of the input that was last admitted.
  void add(const text::Fingerprint& whole, const Loader::Additions& additions);

 private:
  Ledger& ledger() const;
  void read_ledger();

  Engine& engine_;
  const ImportOptions& options_;
  storage::InputPurpose purpose_;
  std::optional<inputs::Planner> planner_;
  text::InputPlan plan_;
  std::vector<Ledger::MarkId> marks_;  // By the planner's ordinals.
};

}  // namespace sheaf::formats
