// What a file looks like, by its name and its beginning. Markup would be counted as words, so what
// is plainly not prose is refused. We extract no text from it, but say how to.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/text/syntax.h"

namespace sheaf::text {

// Each completes "NAME is ...", with the way out. The first takes bytes, and the second text.
std::optional<std::string> foreign_format(std::string_view name, std::string_view head);
std::optional<std::string> foreign_markup(std::string_view head, Syntax syntax);

bool begins_with_json_object(std::string_view head);

}  // namespace sheaf::text
