#include "formats/opencog/atoms_out.h"
#include "formats/opencog/opencog.h"

namespace sheaf::formats {
namespace {

// One record a line, with its values in an alist. The atoms inside it need no line of their own.
class TextSpace final : public AtomSpace {
 public:
  TextSpace(Output& out, std::string heading) : out_(out), heading_(std::move(heading)) {}

  std::uint64_t add(std::string_view, std::span<const std::uint64_t>) override { return 1; }

  void set_values(const Atom& atom, std::span<const Value> values) override {
    line_.assign(atom.text, 0, atom.text.size() - 1).append(" (alist ");
    for (const Value& value : values) {
      line_.append("(cons (PredicateNode \"").append(value.key()).append("\")");
      values_.append(line_, value);
      line_ += ')';
    }
    out_ << std::exchange(heading_, {}) << line_ << "))\n";
  }

 private:
  Output& out_;
  std::string heading_;  // Waits for a record, since comments alone would not read as Atomese.
  ValueWriter values_;
  std::string line_;
};

}  // namespace

void write_atomese(Selection& selection, Output& out) {
  TextSpace space(out,
                  fmt::format("; Atomese for the OpenCog of {}{}\n", spelling_of(selection).date,
                              selection.is_unordered() ? kUnorderedLine : ""));
  write_atoms(selection, space);
}

}  // namespace sheaf::formats
