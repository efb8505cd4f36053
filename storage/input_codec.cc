#include "storage/input_codec.h"

#include <capnp/message.h>
#include <capnp/serialize-packed.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "base/fail.h"
#include "base/keys.h"
#include "storage/codec/message.h"
#include "storage/inputs.capnp.h"

namespace sheaf::storage {
namespace {

constexpr unsigned kInputRecordWords = 64;

template <class Schema, class Fill>
std::string pack_input_record(const Fill& fill) {
  capnp::MallocMessageBuilder message(kInputRecordWords);
  fill(message.initRoot<Schema>());
  kj::VectorOutputStream out(kInputRecordWords * sizeof(capnp::word));
  capnp::writePackedMessage(out, message);
  return {out.getArray().begin(), out.getArray().end()};
}

template <class Schema, class Read>
auto unpack_input_record(std::string_view bytes, const Read& read) {
  try {
    kj::ArrayInputStream in(as_data(bytes));
    capnp::PackedMessageReader message(in);
    return read(message.getRoot<Schema>());
  } catch (const kj::Exception& error) {
    fail(ErrorCode::damaged, "the store's journal of inputs is damaged: {}",
         error.getDescription().cStr());
  }
}

// Format 1 has "--method planar --penalty 1 --unseen 0 --max-length 256", perhaps with ",
// unmapped".
ParserSettings parser_of_flags(const std::string& flags) {
  constexpr std::array<std::string_view, 4> kMethods = {"mst", "planar", "mpg", "pmfg"};
  ParserSettings parser{.map_words = !flags.ends_with("unmapped")};
  std::istringstream in(flags);
  in.imbue(std::locale::classic());
  std::string flag, method;
  in >> flag >> method >> flag >> parser.penalty >> flag >> parser.unseen >> flag >>
      parser.max_length;
  parser.method = std::ranges::find(kMethods, method) - kMethods.begin();
  return parser;
}

void write_purpose(const InputPurpose& purpose, schema::InputMark::Builder out) {
  out.setIntake(static_cast<std::uint8_t>(purpose.intake));
  out.setRound(purpose.round);
  out.setReading(purpose.reading);
  out.setMapWords(purpose.map_words);
  out.setTokenRules(purpose.token_rules);
  if (!purpose.parser) return;
  auto parser = out.initParser();
  parser.setMethod(purpose.parser->method);
  parser.setPenalty(purpose.parser->penalty);
  parser.setUnseen(purpose.parser->unseen);
  parser.setMaxLength(purpose.parser->max_length);
  parser.setMapWords(purpose.parser->map_words);
}

InputPurpose read_purpose(schema::InputMark::Reader in) {
  InputPurpose purpose{.intake = in.getSections() ? Intake::sections : Intake{in.getIntake()},
                       .round = in.getRound(),
                       .reading = in.getReading(),
                       .map_words = in.getMapWords(),
                       .token_rules = in.getTokenRules()};
  if (in.getParserFlags().size() > 0) purpose.parser = parser_of_flags(in.getParserFlags());
  if (const auto parser = in.getParser(); in.hasParser()) {
    purpose.parser = {parser.getMethod(), parser.getPenalty(), parser.getUnseen(),
                      parser.getMaxLength(), parser.getMapWords()};
  }
  return purpose;
}

void write_fingerprint(const Fingerprint& seen, schema::InputMark::Builder out) {
  out.setLength(seen.text.length);
  out.setDigestLow(seen.text.digest_low);
  out.setDigestHigh(seen.text.digest_high);
  out.setHead(seen.text.head);
  if (!seen.sketch) return;
  const auto& [milestones, lines, unended_bytes] = *seen.sketch;
  auto sketch = out.initSketch();
  sketch.setMilestones(kj::arrayPtr(milestones.data(), milestones.size()));
  auto packed = sketch.initLines(lines.size());
  for (unsigned i = 0; i < lines.size(); ++i)
    packed.set(i, make_key(lines[i].hash, lines[i].bytes));
  sketch.setUnendedBytes(unended_bytes);
}

Fingerprint read_fingerprint(schema::InputMark::Reader in) {
  Fingerprint seen{{in.getLength(), in.getDigestLow(), in.getDigestHigh(), in.getHead()}};
  if (!in.hasSketch()) return seen;
  const auto stored = in.getSketch();
  Sketch sketch{.unended_bytes = stored.getUnendedBytes()};
  for (const std::uint32_t hash : stored.getMilestones()) sketch.milestones.push_back(hash);
  for (const Key line : stored.getLines()) sketch.lines.push_back({high_of(line), low_of(line)});
  seen.sketch = std::move(sketch);
  return seen;
}

std::string text_of_data(capnp::Data::Reader data) { return {data.begin(), data.end()}; }

}  // namespace

std::string encode_input_mark(const InputMark& mark) {
  return pack_input_record<schema::InputMark>([&](schema::InputMark::Builder out) {
    write_purpose(mark.purpose, out);
    out.setName(as_data(mark.label.name));
    out.setPath(as_data(mark.label.path));
    out.setEncoding(mark.label.encoding);
    out.setFirstBytes(mark.label.first_bytes);
    out.setField(as_data(mark.label.field));
    write_fingerprint(mark.position.seen, out);
    out.setStart(mark.position.start);
    out.setSkip(mark.position.skip);
    out.setFinished(mark.position.finished);
    out.setAgain(mark.again);
    out.setContinues(mark.continues);
    out.setRemoves(mark.removes);
    out.setNames(mark.names);
    out.setTrimmed(mark.trimmed);
    out.setGaveSections(mark.gave_sections);
    out.setGaveOthers(mark.gave_others);
  });
}

InputMark decode_input_mark(std::string_view bytes) {
  return unpack_input_record<schema::InputMark>(bytes, [](schema::InputMark::Reader in) {
    return InputMark{
        .purpose = read_purpose(in),
        .label = {text_of_data(in.getName()), text_of_data(in.getPath()), in.getEncoding(),
                  in.getFirstBytes(), text_of_data(in.getField())},
        .position = {read_fingerprint(in), in.getStart(), in.getSkip(), in.getFinished()},
        .again = in.getAgain(),
        .continues = in.getContinues(),
        .removes = in.getRemoves(),
        .names = in.getNames(),
        .trimmed = in.getTrimmed(),
        .gave_sections = in.getGaveSections(),
        .gave_others = in.getGaveOthers()};
  });
}

std::string encode_input_job(const InputJob& job) {
  return pack_input_record<schema::InputJob>([&](schema::InputJob::Builder out) {
    out.setSectionsFrom(job.sections_from);
    out.setPairsSettled(job.pairs_settled);
    out.setSectionsSettled(job.sections_settled);
    out.setUnsettled(kj::arrayPtr(job.unsettled.data(), job.unsettled.size()));
    out.setTrimmedAt(job.trimmed_at);
    out.setReplacing(job.replacing);
    out.setOldTokenRules(job.old_token_rules);
  });
}

InputJob decode_input_job(std::string_view bytes) {
  if (bytes.empty()) return {};
  return unpack_input_record<schema::InputJob>(bytes, [](schema::InputJob::Reader in) {
    InputJob job{.sections_from = in.getSectionsFrom(),
                 .pairs_settled = in.getPairsSettled(),
                 .sections_settled = in.getSectionsSettled(),
                 .trimmed_at = in.getTrimmedAt(),
                 .replacing = in.getReplacing(),
                 .old_token_rules = in.getOldTokenRules()};
    for (const std::uint64_t id : in.getUnsettled()) job.unsettled.push_back(id);
    return job;
  });
}

}  // namespace sheaf::storage
