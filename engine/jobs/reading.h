// What the calls that read files have in common.
#pragma once

#include "engine/state/core.h"
#include "engine/text/block_reader.h"

namespace sheaf::files {

// The store's rules and the request's, with a case and a wall. Throws where they contradict.
Rules text_rules(detail::Core& core, const TextOptions& options, text::Syntax syntax);

// The same with every rule set.
Rules counting_rules(detail::Core& core, const TextOptions& options);

// How to read by those rules.
text::ReadOptions read_options(detail::Core& core, TextOptions options, text::Syntax syntax);

// What the ledger says of an input that is read now.
storage::InputPurpose purpose_of(detail::Core& core, storage::Intake intake, text::Syntax syntax);
text::Syntax syntax_named(std::string_view reading);

// Tells of a store's first raw text under newer token rules than it began with. Within a change.
void notice_new_token_rules(detail::Core& core, text::Syntax syntax);

// The files under the paths. Tells the observer of hidden ones, which are left out.
std::vector<text::ListedFile> list_inputs(const Paths& paths, const TextOptions& options,
                                          const Observer& observer);

// Maps tokens to the store's ids. New words join its vocabulary.
text::TokenMap<WordId> interning_map(detail::Core& core, const text::Lexicon& lexicon);

using Poll = std::function<void(Progress)>;

// Tells the observer, and throws ErrorCode::cancelled if it asks to stop.
Poll progress_of(detail::Core& core, std::string_view stage);

// Visits the blocks that come next, if the reader has left them as text. False if it has not.
using TextTaker = std::function<bool(const std::function<void(const text::TokenBlock&)>&)>;

// Gives each block to `take`, and calls `poll` after each and while none comes, with the progress
// so far. Passes on the blocks' notices, and counts their inputs in `report`.
void read_blocks(detail::Core& core, text::BlockReader& reader, FileReport& report,
                 const std::function<void(const text::TokenBlock&)>& take, const Poll& poll,
                 const TextTaker& take_text = {});

}  // namespace sheaf::files
