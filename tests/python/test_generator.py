"""A new option is one field, even in a struct that C's released calls take field by field."""

import shutil

from front_ends import ROOT, run

ADDED = """struct PairFilter {
  // Leave out pairs with a higher count.
  std::optional<double> max_count{};
"""
HOLDER = """struct DecayOptions {
  TrimOptions trim{};
};
"""
C_PROGRAM = """#include "sheaf/sheaf.h"
sheaf_status count_rare(sheaf_store* store, const double* most, uint64_t* count) {
  sheaf_pair_filter filter = SHEAF_PAIR_FILTER_INIT;
  filter.max_count = most;
  return sheaf_count_pairs_with(store, &filter, count);
}
const sheaf_trim_options trim = SHEAF_TRIM_OPTIONS_INIT;
const sheaf_decay_options decay = {sizeof decay, &trim};
"""


def test_c_gains_a_call_for_a_new_option_and_keeps_the_released_ones(tmp_path):
    for folder in ("include", "bindings", "scripts"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    header = tmp_path / "include/sheaf/counting.h"
    text = header.read_text().replace("struct PairFilter {\n", ADDED)
    header.write_text(text.replace("}  // namespace sheaf", HOLDER + "}  // namespace sheaf"))
    (tmp_path / "new.c").write_text(C_PROGRAM)

    check = ("-fsyntax-only", "-Werror", "-I", tmp_path / "include")
    for command in [
        (tmp_path / "scripts/generate",),
        ("cc", *check, tmp_path / "new.c", ROOT / "tests/released/c_calls.c"),
        ("c++", *check, "-std=c++20", tmp_path / "bindings/c/calls.cc"),
    ]:
        result = run(*command)
        assert (result.returncode, result.stderr) == (0, "")
