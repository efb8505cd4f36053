#include <algorithm>
#include <unordered_set>

#include "formats/vectors/vectors.h"

namespace sheaf::formats {

std::vector<std::string> labels_without_spaces(std::span<const Word> words,
                                               const Observer& observer,
                                               std::string_view reserved) {
  std::vector<std::string> labels(words.size());
  std::ranges::transform(words, labels.begin(), label_of);

  std::unordered_set<std::string> taken;
  std::size_t changed = 0;
  std::string_view example;
  for (std::string& label : labels) {
    if (label != reserved && std::ranges::none_of(label, is_ascii_space)) continue;
    if (changed++ == 0) taken.insert(labels.begin(), labels.end());
    std::ranges::replace_if(label, is_ascii_space, '_');
    while (label == reserved || !taken.insert(label).second) label += '_';
    example = label;
  }
  if (changed > 0) {
    notify(observer,
           fmt::format("renamed the words that the format cannot hold ({}), such as to '{}'",
                       changed, example));
  }
  return labels;
}

}  // namespace sheaf::formats
