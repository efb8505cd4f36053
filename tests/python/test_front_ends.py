"""C++, C, Guile, Python and the flags offer the same options, and word remedies as their own."""

import inspect
import re
import typing

import pytest

import sheaf
from front_ends import ROOT, run, run_command, run_guile

# For each options struct, a call that takes it in Python, in Guile and as a command.
CALLS = {
    "FileOptions": (sheaf.Engine.count_files, "count-files! 0 0", "count"),
    "LearnOptions": (sheaf.Engine.learn, "learn! 0 0", "learn"),
    "ClusterOptions": (sheaf.Engine.cluster, "cluster! 0", "cluster"),
    "SectionFileOptions": (
        sheaf.Engine.count_sections_in_files,
        "count-sections-in-files! 0 0",
        "sections",
    ),
    "SimilarOptions": (sheaf.Engine.similar, "similar s", "similar"),
    "CollocationOptions": (sheaf.View.collocations, "collocations s", "pairs"),
    "TrimOptions": (sheaf.Engine.trim_pairs, "trim-pairs! s", "trim"),
    "TreebankOptions": (sheaf.Engine.evaluate_treebank, "evaluate-treebank s '()", "evaluate"),
    "RatingOptions": (sheaf.Engine.evaluate_similarity, "evaluate-similarity s '()", "evaluate"),
    "SnapshotOptions": (sheaf.snapshot, "snapshot-store 0 0", "snapshot"),
    "formats::ExportOptions": (sheaf.export_store, "export-store 0 0", "export"),
    "formats::VectorExportOptions": (
        sheaf.Engine.export_word_vectors,
        "export-word-vectors s 0",
        "vectors",
    ),
    "DenseVectorOptions": (sheaf.Engine.word_vectors, "word-vectors s", "vectors"),
    "formats::ImportOptions": (sheaf.Engine.import_files, "import-files! 0 0", "import"),
}
FLAGS = {"checkpoint_tokens": "checkpoint-every", "full_copy": "copy", "map_words": "no-map-words"}
NOT_FLAGS = {
    "similar": {"word"},
    "pairs": {"word"},
    "sections": {"window", "weight", "unordered", "adjacent"},
}

# Prints each option as the compiler sees it, with its default. Its assertions hold C's to those.
PROBE = """
#include <iostream>
#include "bindings/c/copy.h"
using namespace sheaf;
Observer c::from_c(const sheaf_observer*) { return {}; }
void c::refuse(const char*, const std::string&) { std::abort(); }
template <class Options> std::string listed(Options options) {
  std::ostringstream out;
  for_each_option(options, [&]<class T>(const T& value, const Field& field) {
    if constexpr (std::is_same_v<T, Observer> || std::is_pointer_v<T>) return;
    out << ' ' << field.keyword << '=' << std::boolalpha;
    if constexpr (HasChoices<T>) out << name_of_choice(value);
    else if constexpr (std::is_arithmetic_v<T>) out << value;
    else if constexpr (std::is_same_v<T, std::chrono::seconds>) out << value.count();
    else if constexpr (requires { value.has_value(); }) out << (value ? "set" : "");
  });
  return out.str();
}
template <class C> void check(const C& initial) {
  const auto options = c::from_c(&initial);
  if (listed(options) != listed(decltype(options){})) std::cerr << "C has" << listed(options);
}
"""


@pytest.fixture(scope="module")
def defaults(tmp_path_factory):
    """C++'s options and defaults, for each struct in CALLS."""
    structs = (ROOT / "include/sheaf/c/structs.h").read_text()
    in_c = re.findall(r"#define (SHEAF_\w+(?:OPTIONS|RULES))_INIT", structs)
    assert "SHEAF_LEARN_OPTIONS" in in_c
    lines = [f'std::cout << "{name}" << listed({name}{{}}) << "\\n";' for name in CALLS]
    lines += [f"check({name.lower()} {name}_INIT);" for name in in_c]
    source = tmp_path_factory.mktemp("probe") / "probe.cc"
    source.write_text("#include <sstream>" + PROBE + "int main() {" + "\n".join(lines) + "}")
    program = source.with_suffix("")
    built = run("c++", "-std=c++20", f"-I{ROOT}", f"-I{ROOT}/include", source, "-o", program)
    assert built.returncode == 0, built.stderr
    result = run(program)
    assert (result.returncode, result.stderr) == (0, "")
    rows = map(str.split, result.stdout.splitlines())
    return {name: dict(option.split("=") for option in options) for name, *options in rows}


def assert_help_gives(default, text):
    """0 and false may stand for a default that the help describes, or needs not mention."""
    if default not in ("", "0", "false"):
        assert f"Default: {'on' if default == 'true' else default}." in " ".join(text.split())


@pytest.mark.parametrize("struct", CALLS)
def test_python_has_the_options_of_cpp(defaults, struct):
    call = CALLS[struct][0]
    (keywords,) = typing.get_args(typing.get_type_hints(call)["options"])
    assert keywords.__name__ == struct.removeprefix("formats::")
    named = inspect.signature(call).parameters.keys() & defaults[struct].keys()
    assert named | keywords.__annotations__.keys() == defaults[struct].keys()
    helps = "\n".join(inspect.cleandoc(each.__doc__ or "") for each in vars(sheaf.options).values())
    for keyword in keywords.__annotations__:
        entries = re.findall(rf"(?m)^ *{keyword}: .*(?:\n {{4}}.*)*", helps)
        assert_help_gives(defaults[struct][keyword], " ".join(entries))


def test_guile_has_the_options_of_cpp(defaults):
    calls = "".join(f"(show (lambda () ({call} #:none 0)))" for _, call, _ in CALLS.values())
    calls = f"(let ((s (open-store #f))) {calls})"
    result = run_guile(f"""
        (use-modules (sheaf) (sheaf fields) (ice-9 exceptions))
        (define (show call) (guard (e (#t (display (exception-message e)) (newline))) (call)))
        {calls} (write option-fields)""")
    *refusals, fields = result.stdout.splitlines()
    for (struct, options), refusal in zip(defaults.items(), refusals, strict=True):
        known = {name.replace("-", "_") for name in re.findall(r"#:([\w-]+)", refusal)}
        assert known - {"none", "mi", "progress", "notice"} == options.keys(), struct
        for keyword, default in options.items():
            spelled = {"": "(#f|unset|\\+nan.0)", "true": "#t", "false": "#f"}.get(default, default)
            name = keyword.replace("_", "-")
            assert re.search(rf"\({name}\?? (\w+|\([^)]*\)) {spelled}\)", fields), keyword


@pytest.mark.parametrize("struct", CALLS)
def test_the_flags_are_the_options_of_cpp(defaults, struct):
    command = CALLS[struct][2]
    text = run_command(command, "--help").stdout
    flags = dict(re.findall(r"(?m)^  (?:-\w, )?--([\w-]+)(.*(?:\n {8}.*)*)", text))
    for keyword in defaults[struct].keys() - NOT_FLAGS.get(command, set()):
        flag = FLAGS.get(keyword, keyword.replace("_", "-"))
        assert flag in flags
        if not flag.startswith("no-"):
            assert_help_gives(defaults[struct][keyword], flags[flag])


def test_what_is_generated_is_up_to_date():
    result = run(ROOT / "scripts/generate", "--check")
    assert (result.returncode, result.stderr) == (0, "")


def test_each_front_end_words_a_remedy_in_its_own_terms(store, tmp_path):
    # A name that looks like any of the wordings is left as it is.
    text = tmp_path / "`again` --again {again} %s"
    text.write_bytes(b"caf\xe9 au lait\n")
    with sheaf.Engine(store, window=2) as engine:
        with pytest.raises(sheaf.BadInputError, match='encoding="') as bad_input:
            engine.count_files(text)
        with pytest.raises(sheaf.NotReadyError, match=r" count_sections_in_files\(\)"):
            engine.cluster()
        with pytest.raises(sheaf.ConflictError, match=r"window=2.*window=3"):
            engine.set_rules(window=3)
    assert str(text) in str(bad_input.value)

    assert "`sheaf sections`" in run_command("cluster", store).stderr
    message = run_command("count", store, text).stderr
    assert "--encoding " in message
    assert str(text) in message

    result = run_guile(
        """(use-modules (sheaf) (ice-9 exceptions))
           (define (show call) (guard (e (#t (display (exception-message e)))) (call)))
           (call-with-store (cadr (command-line))
             (lambda (store)
               (show (lambda () (cluster! store)))
               (show (lambda () (set-rules! store #:window 3)))
               (show (lambda () (count-files! store (cddr (command-line)))))))""",
        store,
        text,
    )
    for part in "`count-sections-in-files!`", "#:window 3", '#:encoding "', str(text):
        assert part in result.stdout
