#include "formats/tables/csv.h"

#include <csv.h>

#include <algorithm>
#include <utility>

#include "formats/fail.h"

namespace sheaf::formats {
namespace {

constexpr std::size_t kSliceBytes = 1 << 16;

bool is_blank(char c) { return c == ' ' || c == '\t'; }

}  // namespace

void append_field(std::string& row, std::string_view text, char separator) {
  const auto is_special = [&](char c) {
    return c == separator || c == '"' || c == '\n' || c == '\r';
  };
  const bool padded = !text.empty() && (is_blank(text.front()) || is_blank(text.back()));
  if (!padded && std::ranges::none_of(text, is_special)) {
    row += text;
    return;
  }
  const std::size_t start = row.size();
  const std::size_t size = csv_write(nullptr, 0, text.data(), text.size());
  row.resize(start + size);
  csv_write(&row[start], size, text.data(), text.size());
}

CsvReader::CsvReader(Input& input, char separator)
    : input_(input),
      separator_(separator),
      parser_(std::make_unique<csv_parser>()),
      parsed_line_(input.line()),
      line_(parsed_line_) {
  // Without CSV_STRICT, a stray quote would swallow the rows after it.
  csv_init(parser_.get(), CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  csv_set_delim(parser_.get(), separator);
  csv_set_blk_size(parser_.get(), kSliceBytes);
}

CsvReader::~CsvReader() { csv_free(parser_.get()); }

Row CsvReader::next() {
  row_.clear();
  while (row_.empty()) {
    while (next_row_ == rows_.size()) {
      if (!parse_more()) return {};
    }
    for (std::size_t i = first_field_of(next_row_); i < rows_[next_row_].fields; ++i) {
      const std::size_t start = start_of_field(i);
      const std::string_view field(text_.data() + start, field_ends_[i] - start);
      if (!field.empty() || separator_ != ' ') row_.push_back(field);
    }
    while (!row_.empty() && row_.back().empty()) row_.pop_back();
    line_ = rows_[next_row_++].line;
  }
  return row_;
}

bool CsvReader::parse_more() {
  if (malformed_) {
    line_ = parsed_line_;
    reject(
        "a quote is out of place or never closed; put a field that holds \" in quotes, and "
        "write each \" in it twice");
  }
  if (ended_) return false;
  if (unfinished_bytes_ > kMaxRecordBytes) {
    line_ = parsed_line_;
    reject("a row is longer than {} MiB; look for a quote that is never closed",
           kMaxRecordBytes >> 20);
  }
  drop_delivered_rows();
  const std::string_view slice = input_.peek(1).substr(0, kSliceBytes);
  ended_ = slice.empty();
  unfinished_bytes_ += slice.size();
  csv_parser* const parser = parser_.get();
  malformed_ = ended_ ? csv_fini(parser, on_field, on_row, this) != 0
                      : csv_parse(parser, slice.data(), slice.size(), on_field, on_row, this) !=
                            slice.size();
  input_.consume(slice.size());
  return true;
}

void CsvReader::drop_delivered_rows() {
  const std::size_t fields = first_field_of(rows_.size());
  const std::size_t bytes = start_of_field(fields);
  text_.erase(0, bytes);
  field_ends_.erase(field_ends_.begin(), field_ends_.begin() + std::ptrdiff_t(fields));
  for (std::size_t& end : field_ends_) end -= bytes;
  rows_.clear();
  next_row_ = 0;
}

void CsvReader::on_field(void* text, std::size_t size, void* self) {
  auto& reader = *static_cast<CsvReader*>(self);
  reader.text_.append(static_cast<const char*>(text), size);
  reader.field_ends_.push_back(reader.text_.size());
}

void CsvReader::on_row(int terminator, void* self) {
  auto& reader = *static_cast<CsvReader*>(self);
  const std::size_t first = reader.first_field_of(reader.rows_.size());
  const bool ends_crlf =
      reader.after_cr_ && terminator == '\n' && first == reader.field_ends_.size();
  reader.after_cr_ = terminator == '\r';
  reader.unfinished_bytes_ = 0;
  if (ends_crlf) return;

  reader.rows_.push_back({reader.field_ends_.size(), reader.parsed_line_});
  LineCounter lines;
  lines.pass(std::string_view(reader.text_).substr(reader.start_of_field(first)));
  reader.parsed_line_ += lines.line();
}

std::vector<std::string> first_row(std::string_view text, char separator) {
  Input input("", [&] { return std::exchange(text, ""); });
  CsvReader reader(input, separator);
  try {
    const Row row = reader.next();
    return {row.begin(), row.end()};
  } catch (const Rejection&) {
    return {};
  }
}

}  // namespace sheaf::formats
