#include "formats/opencog/atoms_out.h"

#include <bit>
#include <utility>

#include "formats/opencog/opencog.h"
#include "formats/opencog/sexpr.h"

namespace sheaf::formats {
namespace {

class AtomWriter {
 public:
  AtomWriter(Selection& selection, AtomSpace& space)
      : selection_(selection), space_(space), words_(selection.words().size()) {}

  void words() {
    for (std::uint32_t i = 0; i < words_.size(); ++i) {
      const double count = selection_.words()[i].count;
      if (count == 0) continue;
      set_count(word(WordId{i}), count);
      ++selection_.report().words;
    }
  }

  void pairs() {
    Marginals marginals(words_.size(), total_of_pairs());
    if (marginals.total() == 0) return;
    label_ = node("BondNode", "ANY");
    selection_.for_each_pair([&](const Pair& pair) {
      set_edge(word(pair.left), word(pair.right), marginals.add(pair));
    });

    const Atom any_left = node("AnyNode", "left-word");
    const Atom any_right = node("AnyNode", "right-word");
    for (std::uint32_t i = 0; i < words_.size(); ++i) {
      if (const auto row = marginals.of_row(WordId{i}); !row.empty()) {
        set_edge(words_[i], any_right, row);
      }
      if (const auto column = marginals.of_column(WordId{i}); !column.empty()) {
        set_edge(any_left, words_[i], column);
      }
    }
    set_edge(any_left, any_right, marginals.of_all());
  }

  void sections() {
    if (selection_.info().sections == 0) return;
    connectors_.resize(2 * words_.size());
    std::vector<std::uint64_t> sequence_ids(selection_.info().disjuncts);
    selection_.for_each_section_with_connectors([&](const Section& section, const Disjunct& of) {
      std::vector<const Atom*> connectors;
      for (const Connector& each : of.connectors) connectors.push_back(&connector(each));
      std::uint64_t& id = sequence_ids[index_of(section.disjunct)];
      id = link(inner_, "ConnectorSeq", connectors, id).id;
      set_count(link(outer_, "Section", std::array{&word(section.word), &std::as_const(inner_)}),
                section.count);
    });
  }

  void memberships() {
    selection_.for_each_membership([&](const Membership& member) {
      const std::array atoms = {&word(member.word), &word(member.word_class)};
      set_count(link(outer_, "MemberLink", atoms), member.weight);
    });
  }

 private:
  double total_of_pairs() {
    if (selection_.min_count() == 0) return selection_.info().observations;
    double total = 0;
    selection_.for_each_pair([&](const Pair& pair) { total += pair.count; });
    return total;
  }

  Atom node(std::string_view type, std::string_view name) {
    std::string text = fmt::format("({} {})", type, quoted_string(name));
    const std::uint64_t id = space_.add(text, {});
    return {std::move(text), id};
  }

  // Builds the link in `atom`, and adds it unless it has an id already.
  const Atom& link(Atom& atom, std::string_view type, std::span<const Atom* const> children,
                   std::uint64_t known_id = 0) {
    atom.text.assign(1, '(').append(type) += ' ';
    child_ids_.clear();
    for (const Atom* child : children) {
      atom.text += child->text;
      child_ids_.push_back(child->id);
    }
    atom.text += ')';
    atom.id = known_id != 0 ? known_id : space_.add(atom.text, child_ids_);
    return atom;
  }

  const Atom& word(WordId id) {
    Atom& atom = words_[index_of(id)];
    const Word& entry = selection_.word(id);
    if (atom.id == 0) atom = node(entry.is_class ? "WordClassNode" : "WordNode", entry.text);
    return atom;
  }

  const Atom& connector(const Connector& of) {
    const bool left = of.side == Side::left;
    Atom& atom = connectors_[2 * std::size_t{index_of(of.word)} + (left ? 0 : 1)];
    if (atom.id != 0) return atom;
    Atom& direction = left ? minus_ : plus_;
    if (direction.id == 0) direction = node("SexNode", left ? "-" : "+");
    return link(atom, "Connector", std::array{&word(of.word), &std::as_const(direction)});
  }

  void set_edge(const Atom& left, const Atom& right, std::span<const Value> values) {
    const Atom& list = link(inner_, "ListLink", std::array{&left, &right});
    space_.set_values(link(outer_, "EdgeLink", std::array{&std::as_const(label_), &list}), values);
  }

  void set_count(const Atom& atom, double count) {
    space_.set_values(atom, std::array{count_value(count)});
  }

  Selection& selection_;
  AtomSpace& space_;
  // Atoms that many links share, each added when it is first needed.
  std::vector<Atom> words_;
  std::vector<Atom> connectors_;
  Atom label_, minus_, plus_;
  // Reused for each record.
  Atom inner_, outer_;
  std::vector<std::uint64_t> child_ids_;
};

}  // namespace

void write_atoms(Selection& selection, AtomSpace& space) {
  AtomWriter writer(selection, space);
  writer.words();
  writer.pairs();
  writer.sections();
  writer.memberships();
}

void ValueWriter::append(std::string& text, const Value& value) {
  text += "(FloatValue";
  for (const double number : value.numbers()) {
    const auto bits = std::bit_cast<std::uint64_t>(number);
    Spelling& spelling = recent_[spread(bits, kSlotBits)];
    if (spelling.bits != bits) spelling = {bits, Decimal(number)};
    text += ' ';
    text += std::string_view(spelling.text);
  }
  text += ')';
}

}  // namespace sheaf::formats
