#include <simdjson.h>

#include <memory>

#include "base/rejection.h"
#include "engine/text/fold.h"
#include "engine/text/records.h"

namespace sheaf::text {
namespace {

// Some writers leave out a null field. If this many records lack it at first, its name is wrong.
constexpr std::size_t kMostRecordsWithoutField = 10'000;

std::string remedy_for(std::string_view line, simdjson::error_code error) {
  // Python writes these, unless it is told `allow_nan=False`.
  for (const char* number : {": NaN", ": Infinity", ": -Infinity"}) {
    if (line.find(number) != std::string_view::npos)
      return fmt::format("write null for{}", number + 1);
  }
  return fmt::format("write one on each line, as `jq -c` does ({})",
                     simdjson::error_message(error));
}

class JsonFields {
 public:
  JsonFields(TextWindow& input, std::string field) : input_(input), field_(std::move(field)) {}

  std::optional<std::string_view> next() {
    while (const std::optional<std::string_view> line = next_line()) {
      if (line->find_first_not_of(" \t") != std::string_view::npos) return field_of(*line);
    }
    if (!seen_ && leading_records_ > 0) reject_absent_field(field_, first_fields_);
    return std::nullopt;
  }

 private:
  std::optional<std::string_view> next_line() {
    input_.consume(line_size_);
    std::size_t end = 0;
    while ((end = input_.window().find('\n')) == std::string_view::npos && input_.grow()) continue;
    std::string_view line = input_.window().substr(0, end);
    check_record_size(line.size());
    line_size_ = std::min(line.size() + 1, input_.window().size());
    if (line_size_ == 0) return std::nullopt;
    if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
    return line;
  }

  std::string_view field_of(std::string_view line) {
    simdjson::dom::object record;
    if (const auto error = parser_.parse(line.data(), line.size()).get(record)) {
      reject("{} cannot be read as a JSON object; {}", excerpt(line), remedy_for(line, error));
    }
    simdjson::dom::element value;
    if (field_.empty() || (record.at_key(field_).get(value) != simdjson::SUCCESS &&
                           !find_in_any_case(record, value))) {
      if (!seen_) note_leading(record);
      return {};
    }
    seen_ = true;
    std::string_view text;
    if (!value.is_null() && value.get(text) != simdjson::SUCCESS) {
      reject("the field '{}' is not text, but {}; make it a string or null", field_,
             excerpt(simdjson::minify(value)));
    }
    return text;
  }

  bool find_in_any_case(simdjson::dom::object record, simdjson::dom::element& value) const {
    for (const auto& member : record) {
      if (fold_case(member.key, Case::lower) != lower_field_) continue;
      value = member.value;
      return true;
    }
    return false;
  }

  void note_leading(simdjson::dom::object record) {
    if (leading_records_++ == 0) {
      for (const auto& member : record) first_fields_.emplace_back(member.key);
    }
    if (field_.empty() || leading_records_ == kMostRecordsWithoutField) {
      reject_absent_field(field_, first_fields_);
    }
  }

  TextWindow& input_;
  const std::string field_;
  const std::string lower_field_ = fold_case(field_, Case::lower);
  simdjson::dom::parser parser_;
  std::size_t line_size_ = 0;
  bool seen_ = false;  // Some record has had the field.
  std::size_t leading_records_ = 0;
  std::vector<std::string> first_fields_;
};

}  // namespace

FieldSource json_fields(TextWindow& input, std::string field) {
  return std::bind_front(&JsonFields::next, std::make_shared<JsonFields>(input, std::move(field)));
}

}  // namespace sheaf::text
