// OpenCog knows neither pairs without an order nor a class without sections of its own. So a pair
// of an unordered store is written in both directions, and a class takes over its words' sections.

#include "formats/opencog/atoms_out.h"

#include <bit>
#include <utility>

#include "base/say.h"
#include "formats/opencog/opencog.h"
#include "formats/opencog/sexpr.h"
#include "formats/writing/class_sections.h"

namespace sheaf::formats {
namespace {

constexpr std::uint64_t kSectionsPerReport = 1 << 16;

class AtomWriter {
 public:
  AtomWriter(Selection& selection, AtomSpace& space)
      : selection_(selection),
        space_(space),
        spelling_(spelling_of(selection)),
        words_(selection.words().size()) {}

  void words() {
    for (std::uint32_t i = 0; i < words_.size(); ++i) {
      const double count = selection_.words()[i].count;
      if (count == 0) continue;
      space_.set_values(word(WordId{i}), std::array{count_value(count, spelling_)});
      ++selection_.report().words;
    }
  }

  void pairs() {
    const auto for_each_direction = [&](const auto& visit) {
      selection_.for_each_pair([&](const Pair& pair) {
        visit(index_of(pair.left), index_of(pair.right), pair);
        if (selection_.is_unordered()) visit(index_of(pair.right), index_of(pair.left), pair);
      });
    };
    Marginals marginals(words_.size(), words_.size(), spelling_);
    for_each_direction([&](std::uint32_t left, std::uint32_t right, const Pair& pair) {
      marginals.add_count(left, right, pair.count);
    });
    if (marginals.empty()) return;

    // The store's MI may have been imported, and is kept if it is of just these pairs.
    const Info& info = selection_.info();
    const bool keeps_mi =
        !selection_.is_unordered() && !info.mi_stale && selection_.report().pairs == info.pairs;
    label_ = node("BondNode", "ANY");
    for_each_direction([&](std::uint32_t left, std::uint32_t right, const Pair& pair) {
      const Atom& left_word = word(WordId{left});
      set_edge(left_word, word(WordId{right}),
               marginals.add_values(left, right, pair.count, keeps_mi ? pair.mi : kNoMi));
    });

    const Atom any_left = node("AnyNode", "left-word");
    const Atom any_right = node("AnyNode", "right-word");
    for (std::uint32_t i = 0; i < words_.size(); ++i) {
      if (const auto row = marginals.of_row(i); !row.empty()) set_edge(words_[i], any_right, row);
      if (const auto column = marginals.of_column(i); !column.empty()) {
        set_edge(any_left, words_[i], column);
      }
    }
    set_edge(any_left, any_right, marginals.of_all());
  }

  void stored_sections() {
    sections(selection_.info().disjuncts,
             [&](const auto& visit) { selection_.for_each_section_with_connectors(visit); });
  }

  void sections_of_classes() {
    const std::vector<WordId> classes = standing_classes(selection_);
    const auto is_its_own = [&](const Membership& member) {
      return classes[index_of(member.word)] == member.word;
    };
    if (std::ranges::all_of(selection_.view().memberships(), is_its_own)) return stored_sections();

    const double min_count = selection_.min_count();
    const ClassSections mapped(selection_, classes);
    const auto is_kept = [&](const Section& section) { return section.count >= min_count; };
    sections(mapped.disjunct_count(), [&](const auto& visit) {
      for (const Section& section : mapped.sections()) {
        if (is_kept(section)) visit(section, mapped.disjunct(section.disjunct));
      }
    });
    const std::uint64_t kept = std::ranges::count_if(mapped.sections(), is_kept);
    selection_.report().sections = kept;
    selection_.skip("sections under the minimum count", mapped.sections().size() - kept);
    selection_.notice(
        fmt::format("the classes take over their words' sections; {} writes the words' own",
                    say::choice("what", "sections")));
  }

  void memberships() {
    selection_.for_each_membership([&](const Membership& member) {
      const Atom& member_word = word(member.word);
      set_link("MemberLink", member_word, word(member.word_class),
               std::array{count_value(member.weight, spelling_)});
    });
  }

 private:
  // `for_each` calls visit(section, disjunct) for the same sections each time.
  template <class ForEach>
  void sections(std::size_t disjuncts, const ForEach& for_each) {
    Marginals marginals(words_.size(), disjuncts, spelling_);
    std::vector<std::uint32_t> unwritten(disjuncts);  // How many sections each has yet to get.
    bool has_classes = false;
    for_each([&](const Section& section, const Disjunct&) {
      marginals.add_count(index_of(section.word), index_of(section.disjunct), section.count);
      ++unwritten[index_of(section.disjunct)];
      has_classes |= selection_.word(section.word).is_class;
    });
    if (marginals.empty()) return;

    // OpenCog's matrix of words and classes has another wildcard than that of words alone.
    const Atom any_head = node("AnyNode", has_classes ? "gram-class" : "cset-word");
    const Atom any_disjunct = node("AnyNode", "cset-disjunct");
    connectors_.resize(2 * words_.size());
    std::vector<std::uint64_t> sequence_ids(disjuncts);
    std::uint64_t written = 0;
    for_each([&](const Section& section, const Disjunct& of) {
      const std::uint32_t column = index_of(section.disjunct);
      std::vector<const Atom*> connectors;
      for (const Connector& each : of.connectors) connectors.push_back(&connector(each));
      const Atom& sequence = link(inner_, "ConnectorSeq", connectors, sequence_ids[column]);
      sequence_ids[column] = sequence.id;
      set_link("Section", word(section.word), sequence,
               marginals.add_values(index_of(section.word), column, section.count, kNoMi));
      if (--unwritten[column] == 0) {
        set_link("ListLink", any_head, sequence, marginals.of_column(column));
      }
      if (++written % kSectionsPerReport == 0) {
        report_progress(selection_.observer(), {"write atoms", "sections", written});
      }
    });
    for (std::uint32_t i = 0; i < words_.size(); ++i) {
      if (const auto row = marginals.of_row(i); !row.empty()) {
        set_link("ListLink", words_[i], any_disjunct, row);
      }
    }
    set_link("ListLink", any_head, any_disjunct, marginals.of_all());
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
    if (direction.id == 0) direction = node(spelling_.direction_type, left ? "-" : "+");
    return link(atom, "Connector", std::array{&word(of.word), &std::as_const(direction)});
  }

  void set_link(std::string_view type, const Atom& first, const Atom& second,
                std::span<const Value> values) {
    space_.set_values(link(outer_, type, std::array{&first, &second}), values);
  }

  void set_edge(const Atom& left, const Atom& right, std::span<const Value> values) {
    set_link("EdgeLink", label_, link(inner_, "ListLink", std::array{&left, &right}), values);
  }

  Selection& selection_;
  AtomSpace& space_;
  const Spelling& spelling_;
  // Atoms that many links share, each added when it is first needed.
  std::vector<Atom> words_;
  std::vector<Atom> connectors_;
  Atom label_, minus_, plus_;
  // Reused for each record.
  Atom inner_, outer_;
  std::vector<std::uint64_t> child_ids_;
};

}  // namespace

const Spelling& spelling_of(const Selection& selection) {
  return selection.options().opencog == 2025 ? kSpelling2025 : kSpelling2026;
}

void write_atoms(Selection& selection, AtomSpace& space) {
  const ExportOptions& options = selection.options();
  const std::string other =
      fmt::format("; for that of {}, pass {}", kSpelling2025.date, say::option("opencog", 2025));
  selection.notice(fmt::format("writing for the OpenCog of {}{}", spelling_of(selection).date,
                               options.opencog ? "" : other));
  const auto covers = [&](Table table) { return options.what.value_or(table) == table; };
  AtomWriter writer(selection, space);
  if (covers(Table::words)) writer.words();
  if (covers(Table::pairs)) writer.pairs();
  if (options.what == Table::sections) writer.stored_sections();
  if (covers(Table::classes)) {
    writer.sections_of_classes();
    writer.memberships();
  }
}

void ValueWriter::append(std::string& text, const Value& value) {
  text.append(1, '(').append(value.type());
  for (const double number : value.numbers()) {
    const auto bits = std::bit_cast<std::uint64_t>(number);
    Spelled& spelled = recent_[spread(bits, kSlotBits)];
    if (spelled.bits != bits) spelled = {bits, Decimal(number)};
    text += ' ';
    text += std::string_view(spelled.text);
  }
  text += ')';
}

}  // namespace sheaf::formats
