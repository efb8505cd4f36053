// What a file looks like, by its name and its beginning. Markup would be counted as words, so what
// is plainly not prose is refused. We extract no text from it, but say how to.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/text/syntax.h"

namespace sheaf::text {

// Each completes "NAME is ...", with the way out. The first takes bytes, and the second text.
std::optional<std::string> foreign_format(const std::string& name, std::string_view head);
std::optional<std::string> foreign_markup(std::string_view head, Syntax syntax);

// The name of the office document, a zip archive, that this is a member of. Empty if there is none.
std::string document_of(const std::string& name);

bool begins_with_json_object(std::string_view head);

}  // namespace sheaf::text
