#include "storage/input_codec.h"

#include <capnp/message.h>
#include <capnp/serialize-packed.h>

#include "base/fail.h"
#include "storage/inputs.capnp.h"

namespace sheaf::storage {
namespace {

constexpr unsigned kInputRecordWords = 64;

kj::ArrayPtr<const kj::byte> input_bytes(std::string_view text) {
  return kj::arrayPtr(text.data(), text.size()).asBytes();
}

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
    kj::ArrayInputStream in(input_bytes(bytes));
    capnp::PackedMessageReader message(in);
    return read(message.getRoot<Schema>());
  } catch (const kj::Exception& error) {
    fail(ErrorCode::damaged, "the store's journal of inputs is damaged: {}",
         error.getDescription().cStr());
  }
}

}  // namespace

std::string encode_input_mark(const InputMark& mark) {
  return pack_input_record<schema::InputMark>([&](schema::InputMark::Builder out) {
    out.setSections(mark.purpose.sections);
    out.setRound(mark.purpose.round);
    out.setReading(mark.purpose.reading);
    out.setParser(mark.purpose.parser);
    out.setName(input_bytes(mark.name));
    out.setLength(mark.position.seen.length);
    out.setDigestLow(mark.position.seen.digest_low);
    out.setDigestHigh(mark.position.seen.digest_high);
    out.setHead(mark.position.seen.head);
    out.setStart(mark.position.start);
    out.setSkip(mark.position.skip);
    out.setFinished(mark.position.finished);
    out.setAgain(mark.again);
    out.setContinues(mark.continues);
  });
}

InputMark decode_input_mark(std::string_view bytes) {
  return unpack_input_record<schema::InputMark>(bytes, [](schema::InputMark::Reader in) {
    const TextPrefix seen{in.getLength(), in.getDigestLow(), in.getDigestHigh(), in.getHead()};
    return InputMark{.purpose = {in.getSections(), in.getRound(), in.getReading(), in.getParser()},
                     .name = {in.getName().begin(), in.getName().end()},
                     .position = {seen, in.getStart(), in.getSkip(), in.getFinished()},
                     .again = in.getAgain(),
                     .continues = in.getContinues()};
  });
}

std::string encode_input_job(const InputJob& job) {
  return pack_input_record<schema::InputJob>([&](schema::InputJob::Builder out) {
    out.setSectionsFrom(job.sections_from);
    out.setPairsSettled(job.pairs_settled);
    out.setSectionsSettled(job.sections_settled);
    out.setReplacing(job.replacing);
  });
}

InputJob decode_input_job(std::string_view bytes) {
  if (bytes.empty()) return {};
  return unpack_input_record<schema::InputJob>(bytes, [](schema::InputJob::Reader in) {
    return InputJob{in.getSectionsFrom(), in.getPairsSettled(), in.getSectionsSettled(),
                    in.getReplacing()};
  });
}

}  // namespace sheaf::storage
