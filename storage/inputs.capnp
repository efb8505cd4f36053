@0xd752eac943cd3e78;
# The journal of inputs. storage/input_codec.h says what each field means.

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("sheaf::storage::schema");

struct InputMark {
  sections @0 :Bool;
  round @1 :UInt64;
  reading @2 :Text;
  parser @3 :Text;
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
}

struct InputJob {
  sectionsFrom @0 :UInt64;
  pairsSettled @1 :UInt64;
  sectionsSettled @2 :UInt64;
  replacing @3 :UInt64;
}
