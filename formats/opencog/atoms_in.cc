#include "formats/opencog/atoms_in.h"

#include <algorithm>
#include <cmath>

#include "formats/opencog/opencog.h"

namespace sheaf::formats {
namespace {

struct Values {
  double count = Sink::kUnset;
  std::optional<double> mi{};
};

// Guile prints `(Word "a")` for `(WordNode "a")`.
[[gnu::always_inline]] inline bool has_type(const Expr& atom, std::string_view type) {
  constexpr std::size_t kSuffix = 4;
  const std::string_view stem(type.data(), type.size() - kSuffix);
  const std::string_view suffix(stem.end(), kSuffix);
  return atom.is_list(type) || (atom.is_list(stem) && (suffix == "Node" || suffix == "Link"));
}

bool is_count_value(const Expr& item) {
  return item.is_list("ctv") || item.is_list("CountTruthValue");
}

bool is_annotation(const Expr& item) {
  return item.is_list("alist") || is_count_value(item) || item.is_list("stv") ||
         item.is_list("SimpleTruthValue") || item.is_list("AtomSpace");
}

const Expr& name_of(const Expr& node) {
  for (const Expr& item : node) {
    if (item.kind == Expr::Kind::string) return item;
  }
  reject("a {} has no name; give it one in quotes", node.text);
}

// The two atoms that a link of this type joins, if it is one that joins two.
std::optional<std::array<const Expr*, 2>> two_of(const Expr& link, std::string_view type) {
  if (!has_type(link, type)) return std::nullopt;
  std::array<const Expr*, 2> atoms{};
  std::size_t size = 0;
  for (const Expr& item : link) {
    if (is_annotation(item)) continue;
    if (size == 2) return std::nullopt;
    atoms[size++] = &item;
  }
  return size == 2 ? std::optional(atoms) : std::nullopt;
}

bool is_class(const Expr& atom) { return has_type(atom, "WordClassNode"); }
bool is_word(const Expr& atom) { return has_type(atom, "WordNode") || is_class(atom); }

bool is_pair_label(const Expr& atom) {
  if (has_type(atom, "BondNode") || has_type(atom, "LgLinkNode") ||
      has_type(atom, "LinkGrammarRelationshipNode")) {
    return name_of(atom).text == "ANY";
  }
  return has_type(atom, "PredicateNode") && name_of(atom).text == "*-Sentence Word Pair-*";
}

// Scheme also writes 1/3, -inf.0 and +nan.0.
double number_of(const Expr& item) {
  std::string_view text = item.kind == Expr::Kind::symbol ? item.text : "";
  if (const auto number = to_double(text)) return *number;
  if (text.ends_with("inf.0") || text.ends_with("nan.0")) text.remove_suffix(2);
  if (const auto number = to_double(text)) return *number;
  const std::size_t slash = std::min(text.find('/'), text.size());
  const auto above = to_double(text.substr(0, slash));
  const auto below = above ? to_double(text.substr(slash + 1)) : std::nullopt;
  if (!above || !below) reject("{} stands where a number belongs", excerpt(item.text));
  return *above / *below;
}

std::optional<double> number_at(const Expr& value, std::size_t index) {
  for (const Expr& item : value) {
    if (index-- == 0) return number_of(item);
  }
  return std::nullopt;
}

void apply(const KeyedValue& keyed, Values& values) {
  if (keyed.key == ValueKey::count) {
    // A truth value of two numbers is a strength and a confidence, with no count.
    if (const auto count = number_at(*keyed.value, 2)) values.count = checked_count(*count);
  } else if (keyed.key != ValueKey::other) {
    const auto mi = number_at(*keyed.value, keyed.key == ValueKey::mi ? 1 : 0);
    if (!mi) reject("a value lacks the number that is its MI; mend or remove it");
    values.mi = std::isfinite(*mi) ? *mi : kNoMi;
  }
}

KeyedValue entry_of(const Expr& cons) {
  auto item = cons.begin();
  if (cons.is_list("cons") && item != cons.end()) {
    const Expr& key = *item;
    ++item;
    if (item != cons.end()) return {key_of(key), &*item};
  }
  reject("an alist holds something other than (cons KEY VALUE); mend or remove it");
}

Values values_of(const Expr& atom, std::span<const KeyedValue> later = {}) {
  Values values;
  for (const Expr& item : atom) {
    if (is_count_value(item)) apply({ValueKey::count, &item}, values);
    if (!item.is_list("alist")) continue;
    for (const Expr& cons : item) apply(entry_of(cons), values);
  }
  for (const KeyedValue& keyed : later) apply(keyed, values);
  return values;
}

// Guile prints a word's own count wherever the word appears.
WordId read_word(const Expr& node, Sink& sink, std::span<const KeyedValue> later = {}) {
  std::string scratch;
  const WordId word = sink.intern(name_of(node).unescaped(scratch), is_class(node));
  const double count = values_of(node, later).count;
  if (!std::isnan(count)) sink.word(word, count);
  return word;
}

bool read_pair(const Expr& atom, std::span<const KeyedValue> later, Sink& sink) {
  auto edge = two_of(atom, "EdgeLink");
  if (!edge) edge = two_of(atom, "EvaluationLink");
  if (!edge || !is_pair_label(*(*edge)[0])) return false;
  const auto words = two_of(*(*edge)[1], "ListLink");
  if (!words || !is_word(*(*words)[0]) || !is_word(*(*words)[1])) return false;

  const PairKey key{read_word(*(*words)[0], sink), read_word(*(*words)[1], sink)};
  const Values values = values_of(atom, later);
  sink.pair(key, values.count, values.mi);
  return true;
}

std::optional<Side> side_of(const Expr& direction) {
  if (!has_type(direction, "SexNode") && !has_type(direction, "ConnectorDir")) return std::nullopt;
  const std::string_view name = name_of(direction).text;
  if (name != "-" && name != "+") return std::nullopt;
  return name == "-" ? Side::left : Side::right;
}

bool read_section(const Expr& atom, std::span<const KeyedValue> later, Sink& sink) {
  const auto section = two_of(atom, "Section");
  if (!section || !is_word(*(*section)[0]) || !(*section)[1]->is_list("ConnectorSeq")) return false;
  std::vector<std::pair<const Expr*, Side>> connectors;
  for (const Expr& item : *(*section)[1]) {
    if (is_annotation(item)) continue;
    const auto connector = two_of(item, "Connector");
    if (!connector || !is_word(*(*connector)[0])) return false;
    const auto side = side_of(*(*connector)[1]);
    if (!side) return false;
    connectors.emplace_back((*connector)[0], *side);
  }
  if (connectors.empty()) return false;

  const WordId head = read_word(*(*section)[0], sink);
  Disjunct disjunct;
  for (const auto& [word, side] : connectors) {
    disjunct.connectors.push_back({read_word(*word, sink), side});
  }
  sink.section(head, std::move(disjunct), values_of(atom, later).count);
  return true;
}

bool read_membership(const Expr& atom, std::span<const KeyedValue> later, Sink& sink) {
  const auto member = two_of(atom, "MemberLink");
  if (!member || !is_word(*(*member)[0]) || !is_class(*(*member)[1])) return false;
  sink.membership({read_word(*(*member)[0], sink), read_word(*(*member)[1], sink),
                   values_of(atom, later).count});
  return true;
}

bool holds(const Expr& atom, std::string_view type) {
  return std::any_of(&atom, &atom + atom.size, [&](const Expr& e) { return has_type(e, type); });
}

}  // namespace

ValueKey key_of(const Expr& predicate) {
  if (!has_type(predicate, "PredicateNode")) return ValueKey::other;
  const std::string_view name = name_of(predicate).text;
  if (name == kCountKey) return ValueKey::count;
  if (name == kMiKey) return ValueKey::mi;
  return name == kBareMiKey ? ValueKey::bare_mi : ValueKey::other;
}

void read_atom(const Expr& atom, std::span<const KeyedValue> values, Sink& sink) {
  if (read_pair(atom, values, sink) || read_section(atom, values, sink) ||
      read_membership(atom, values, sink)) {
    return;
  }
  if (is_word(atom)) {
    read_word(atom, sink, values);
  } else if (holds(atom, "AnyNode")) {
    sink.skip("marginals");
  } else {
    sink.skip(holds(atom, "VariableNode") ? "atoms with variables" : "other atoms");
  }
}

}  // namespace sheaf::formats
