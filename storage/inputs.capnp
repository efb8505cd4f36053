@0xd752eac943cd3e78;
# The journal of inputs. storage/input_codec.h says what each field means.

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("sheaf::storage::schema");

struct InputMark {
  sections @0 :Bool;  # Format 1's `intake`.
  round @1 :UInt64;
  reading @2 :Text;
  parserFlags @3 :Text;  # Format 1's `parser`.
  name @4 :Data;
  length @5 :UInt64;
  digestLow @6 :UInt64;
  digestHigh @7 :UInt64;
  head @8 :UInt64;
  start @9 :UInt64;
  skip @10 :UInt64;
  finished @11 :Bool;
  again @12 :Bool;
  continues @13 :UInt64;

  # Since format 2.
  intake @14 :UInt8;
  parser @15 :ParserSettings;
  mapWords @16 :Bool = true;
  tokenRules @17 :UInt32 = 1;
  path @18 :Data;
  encoding @19 :Text;
  firstBytes @20 :UInt64;
  sketch @21 :Sketch;
  removes @22 :Bool;
  trimmed @23 :Bool;
  gaveSections @24 :Bool;
  gaveOthers @25 :Bool;
  names @26 :Bool;
  field @27 :Data;
}

struct ParserSettings {
  method @0 :UInt8;
  penalty @1 :Float64;
  unseen @2 :Float64;
  maxLength @3 :UInt32;
  mapWords @4 :Bool;
}

struct Sketch {
  milestones @0 :List(UInt32);
  lines @1 :List(UInt64);  # The hash in the high half, and the bytes in the low.
  unendedBytes @2 :UInt64;
}

struct InputJob {
  sectionsFrom @0 :UInt64;
  pairsSettled @1 :UInt64;
  sectionsSettled @2 :UInt64;
  replacing @3 :UInt64;
  unsettled @4 :List(UInt64);
  trimmedAt @5 :UInt64;
  oldTokenRules @6 :Bool;
}
