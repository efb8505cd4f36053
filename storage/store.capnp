@0xc4a1d6f0b83e5927;
# Pages, commit records and dumps. docs/store-format.md says how they fit together.

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("sheaf::storage::schema");

struct Numbers {
  # Whole numbers in an Exp-Golomb code. storage/codec/numbers.h describes it.
  count @0 :UInt32;
  orders @1 :Data;
  prefixes @2 :Data;
  suffixes @3 :Data;
}

struct RecordPage {
  # Records in key order. A row is the keys that share their high half.
  firstRow @0 :UInt32;
  rowGaps @1 :Numbers;     # How many rows were skipped before each one.
  rowLengths @2 :Numbers;  # Less one.
  columnGaps @3 :Numbers;  # How many low halves were skipped before each key, within its row.
  erasedGaps @4 :Numbers;  # How many values come before each tombstone, since the last one.

  union {
    whole :group {
      least @5 :UInt64;
      excess @6 :Numbers;
    }
    real :group {
      topExponent @7 :UInt16;
      exponentDrops @8 :Numbers;
      fractions @9 :Data;  # 53 bits each: the sign, then the 52 of the fraction.
    }
  }
}

struct ListPage {
  lengths @0 :Numbers;
  bytes @1 :Data;
}

struct PageRef {
  number @0 :UInt32;
  height @1 :UInt8;  # 0 for a page of records or entries; otherwise an IndexPage.
  first @2 :UInt64;
  last @3 :UInt64;
  records @4 :UInt64;
  checksum @5 :UInt64;
}

struct IndexPage {
  pages @0 :List(PageRef);
}

struct Run {
  id @0 :UInt64;
  collection @1 :UInt8;
  filed @2 :Bool;
  bytes @3 :UInt64;
  erased @4 :UInt64;
  root @5 :PageRef;
}

struct Summary {
  formatVersion @0 :UInt32;
  generation @1 :UInt64;
  words @2 :UInt64;
  vocabulary @3 :UInt64;
  pairs @4 :UInt64;
  observations @5 :Float64;
  sections @6 :UInt64;
  disjuncts @7 :UInt64;
  sectionTotal @8 :Float64;
  classes @9 :UInt64;
  substitutions @10 :UInt64;
  miStale @11 :Bool;
  hasDirtyPairs @12 :Bool;
  job @13 :Data;

  # A rule is 0 until it is fixed, and then one more than its value.
  letterCase @14 :UInt32;
  wall @15 :UInt32;
  window @16 :UInt32;
  weight @17 :UInt32;
  unordered @18 :UInt32;

  sectionsStale @19 :Bool;
  classesStale @20 :Bool;
  basisTotal @21 :Float64;

  adjacent @22 :UInt32;  # A rule.
  adjacentPairs @23 :UInt64;
}

struct CommitRecord {
  identity @0 :Text;
  summary @1 :Summary;
  nextRun @2 :UInt64;
  runs @3 :List(Run);  # Oldest first within a collection.
}

struct DumpFrame {
  union {
    page :group {
      collection @0 :UInt8;
      bytes @1 :Data;  # A RecordPage or a ListPage.
    }
    end @2 :Summary;
  }
}
