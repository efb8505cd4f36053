// Written by scripts/generate from the headers in include/sheaf/. Change those instead.

inline constexpr std::pair<std::string_view, std::string_view> kKeywords[] = {
  {"letter_case", "case"},
  {"checkpoint_interval", "checkpoint_seconds"},
};

constexpr Names<6> choices_of(Association) {
  return {"logdice", "loglik", "npmi", "t", "mi", "count"};
}
constexpr Names<2> choices_of(Case) {
  return {"lower", "keep"};
}
constexpr Names<2> choices_of(Weight) {
  return {"flat", "distance"};
}
constexpr Names<6> choices_of(ParseMethod) {
  return {"mst", "planar", "mpg", "pmfg", "projective", "automatic"};
}
constexpr Names<4> choices_of(Features) {
  return {"connectors", "disjuncts", "pairs", "shapes"};
}
constexpr Names<3> choices_of(Weighting) {
  return {"raw", "sqrt", "ppmi"};
}
constexpr Names<3> choices_of(Measure) {
  return {"cosine", "mi", "ranked-mi"};
}
constexpr Names<4> choices_of(formats::Table) {
  return {"words", "pairs", "sections", "classes"};
}
constexpr Names<2> choices_of(ParseFormat) {
  return {"ull", "conllu"};
}
constexpr Names<4> choices_of(ClusterMethod) {
  return {"automatic", "exchange", "kmeans", "senses"};
}
constexpr Names<3> choices_of(MiPass) {
  return {"all", "dirty", "none"};
}
constexpr Names<3> choices_of(InputUse) {
  return {"counted", "parsed", "imported"};
}

constexpr auto name_of_struct(const CollocationOptions&) { return "CollocationOptions"; }
template <class Visit> void for_each_field(CollocationOptions& self, const Visit& visit) {
  auto& [word_, by_, top_, min_count_, punctuation_, adjacent_, stop_] = self;  // On an error here, run scripts/generate.
  visit(word_, Field{"word", "Only pairs that hold this word, on either side."});
  visit(by_, Field{"by", "The score. All but mi leave out rare pairs, punctuation and a word with itself. Default: logdice."});
  visit(top_, Field{"top", "How many pairs to list. At least 1. Default: 20.", 1});
  visit(min_count_, Field{"min_count", "Leave out pairs with a lower count. At least 0. Default: 5, or less if nothing would show; 0 by mi.", 0});
  visit(punctuation_, Field{"punctuation", "Keep the pairs with punctuation: the wall, or a word with no letter and no digit."});
  visit(adjacent_, Field{"adjacent", "Rank the pairs of words that stand next to each other, by their own sums."});
  visit(stop_, Field{"stop", "Leave out the pairs with these words, which the store need not have."});
}

constexpr auto name_of_struct(const CountOptions&) { return "CountOptions"; }
template <class Visit> void for_each_field(CountOptions& self, const Visit& visit) {
  auto& [window_, map_words_] = self;  // On an error here, run scripts/generate.
  visit(window_, Field{"window", "For this call alone. Default: the store's."});
  visit(map_words_, Field{"map_words", "Replace words as earlier substitutions did. Default: on."});
}

constexpr auto name_of_struct(const Rules&) { return "Rules"; }
template <class Visit> void for_each_field(Rules& self, const Visit& visit) {
  auto& [letter_case_, wall_, window_, weight_, unordered_, adjacent_] = self;  // On an error here, run scripts/generate.
  visit(letter_case_, Field{"case", "Default: the store's, or lower for raw text and keep for tokenized text."});
  visit(wall_, Field{"wall", "Start each sentence with ###LEFT-WALL###."});
  visit(window_, Field{"window", "The greatest distance between the words of a pair. From 1 to 4096. Default: the store's, or 6.", 1, 4096});
  visit(weight_, Field{"weight", "Add 1 for each pair, or the window over the distance, rounded down. Default: the store's, or flat."});
  visit(unordered_, Field{"unordered", "Count (a, b) and (b, a) as one pair, and (a, a) as none."});
  visit(adjacent_, Field{"adjacent", "Also keep the ordered pairs at distance 1, for projective parses and for classes by exchange. Default: the store's; in a new store, on for learning and off for counting."});
}

constexpr auto name_of_struct(const TextOptions&) { return "TextOptions"; }
template <class Visit> void for_each_field(TextOptions& self, const Visit& visit) {
  auto& [tokenized_, encoding_, rules_, threads_, lines_, field_, include_, exclude_] = self;  // On an error here, run scripts/generate.
  visit(tokenized_, Field{"tokenized", "Each line is a sentence, split on ASCII white space."});
  visit(encoding_, Field{"encoding", "Such as windows-1252. Default: UTF-8, or what a byte order mark says."});
  visit(rules_, Field{"rules", ""});
  visit(threads_, Field{"threads", "How many threads split the text. Default: one for each core."});
  visit(lines_, Field{"lines", "Raw text in which each line end also ends a sentence."});
  visit(field_, Field{"field", "Read this field of each record in JSON Lines, CSV or TSV. Default: text, in files that end in .jsonl, .ndjson or .csv."});
  visit(include_, Field{"include", "Of the files in folders and archives, read only those that match one of these globs."});
  visit(exclude_, Field{"exclude", "Of the files in folders and archives, leave out those that match one of these globs."});
}

constexpr auto name_of_struct(const FileOptions&) { return "FileOptions"; }
template <class Visit> void for_each_field(FileOptions& self, const Visit& visit) {
  auto& [text_, again_, map_words_, checkpoint_tokens_, checkpoint_interval_] = self;  // On an error here, run scripts/generate.
  visit(text_, Field{"text", ""});
  visit(again_, Field{"again", "Add inputs that are finished once more."});
  visit(map_words_, Field{"map_words", "Replace words as earlier substitutions did. Default: on."});
  visit(checkpoint_tokens_, Field{"checkpoint_tokens", "Checkpoint at the first sentence end after each so many tokens. Default: by time alone."});
  visit(checkpoint_interval_, Field{"checkpoint_seconds", "Checkpoint after each so many seconds, or never if it is 0. Default: 60."});
}

constexpr auto name_of_struct(const FileReport&) { return "FileReport"; }
template <class Visit> void for_each_field(FileReport& self, const Visit& visit) {
  auto& [inputs_, skipped_, sentences_, tokens_, split_sentences_, empty_records_] = self;  // On an error here, run scripts/generate.
  visit(inputs_, Field{"inputs"});
  visit(skipped_, Field{"skipped"});
  visit(sentences_, Field{"sentences"});
  visit(tokens_, Field{"tokens"});
  visit(split_sentences_, Field{"split_sentences"});
  visit(empty_records_, Field{"empty_records"});
}

constexpr auto name_of_struct(const HistogramOptions&) { return "HistogramOptions"; }
template <class Visit> void for_each_field(HistogramOptions& self, const Visit& visit) {
  auto& [low_, high_, bins_] = self;  // On an error here, run scripts/generate.
  visit(low_, Field{"low", "The lower edge of the first bin. Default: -10."});
  visit(high_, Field{"high", "The upper edge of the last bin. Default: 25."});
  visit(bins_, Field{"bins", "How many there are. At least 1. Default: 35.", 1});
}

constexpr auto name_of_struct(const PairFilter&) { return "PairFilter"; }
template <class Visit> void for_each_field(PairFilter& self, const Visit& visit) {
  auto& [mi_above_, min_count_] = self;  // On an error here, run scripts/generate.
  visit(mi_above_, Field{"mi_above", "Only pairs that have an MI, and one above this."});
  visit(min_count_, Field{"min_count", "Leave out pairs with a lower count. At least 0. Default: 0.", 0});
}

constexpr auto name_of_struct(const TrimOptions&) { return "TrimOptions"; }
template <class Visit> void for_each_field(TrimOptions& self, const Visit& visit) {
  auto& [min_count_, min_word_count_] = self;  // On an error here, run scripts/generate.
  visit(min_count_, Field{"min_count", "Remove the pairs or sections with a lower count. At least 0. Default: 0.", 0});
  visit(min_word_count_, Field{"min_word_count", "Remove those with a word whose sum is lower. For a pair, that is the left sum of its left word or the right sum of its right word; for a section, the sum of its word's sections. At least 0. Default: 0.", 0});
}

constexpr auto name_of_struct(const TrimReport&) { return "TrimReport"; }
template <class Visit> void for_each_field(TrimReport& self, const Visit& visit) {
  auto& [removed_, kept_] = self;  // On an error here, run scripts/generate.
  visit(removed_, Field{"removed"});
  visit(kept_, Field{"kept"});
}

constexpr auto name_of_struct(const DeviceInfo&) { return "DeviceInfo"; }
template <class Visit> void for_each_field(DeviceInfo& self, const Visit& visit) {
  auto& [platform_, name_, driver_, is_gpu_, compute_units_, memory_, unusable_] = self;  // On an error here, run scripts/generate.
  visit(platform_, Field{"platform"});
  visit(name_, Field{"name"});
  visit(driver_, Field{"driver"});
  visit(is_gpu_, Field{"is_gpu"});
  visit(compute_units_, Field{"compute_units"});
  visit(memory_, Field{"memory"});
  visit(unusable_, Field{"unusable"});
}

constexpr auto name_of_struct(const ProfileStep&) { return "ProfileStep"; }
template <class Visit> void for_each_field(ProfileStep& self, const Visit& visit) {
  auto& [name_, seconds_, calls_, bytes_] = self;  // On an error here, run scripts/generate.
  visit(name_, Field{"name"});
  visit(seconds_, Field{"seconds"});
  visit(calls_, Field{"calls"});
  visit(bytes_, Field{"bytes"});
}

constexpr auto name_of_struct(const OpenOptions&) { return "OpenOptions"; }
template <class Visit> void for_each_field(OpenOptions& self, const Visit& visit) {
  auto& [create_, device_, device_memory_, start_in_background_, profile_, observer_, read_only_] = self;  // On an error here, run scripts/generate.
  visit(create_, Field{"create", "Make the store if the folder is missing or empty. Default: on."});
  visit(device_, Field{"device", "PLATFORM:DEVICE, by parts of the names; either may be empty. Default: $SHEAF_DEVICE, or the best GPU, or the CPU."});
  visit(device_memory_, Field{"device_memory", "Use at most so many bytes of the device. Default: most of it."});
  visit(start_in_background_, Field{"start_in_background", "Return before the device has started, so that reading text overlaps with that. A failure to start then reaches the first call that needs the device."});
  visit(profile_, Field{"profile", "Time each step."});
  visit(observer_, Field{"observer", ""});
  visit(read_only_, Field{"read_only", "Compute on the last checkpoint, beside a writer and without its lock. Changes are refused."});
}

constexpr auto name_of_struct(const ParseOptions&) { return "ParseOptions"; }
template <class Visit> void for_each_field(ParseOptions& self, const Visit& visit) {
  auto& [method_, penalty_, unseen_, max_length_, map_words_] = self;  // On an error here, run scripts/generate.
  visit(method_, Field{"method", "The best tree; the best tree without crossings; that tree with further links; the best planar graph; or the best tree with heads. automatic is projective with adjacent pairs and else planar, but sections that are there keep their method. Default: automatic."});
  visit(penalty_, Field{"penalty", "Take this many times log2 of a link's length from its score. Default: 1, or 2 for projective."});
  visit(unseen_, Field{"unseen", "The MI of a pair that has none. Default: 0."});
  visit(max_length_, Field{"max_length", "Parse longer sentences in pieces. Default: 256, or 64 for pmfg."});
  visit(map_words_, Field{"map_words", "Replace words as earlier substitutions did. Default: on."});
}

constexpr auto name_of_struct(const TreebankOptions&) { return "TreebankOptions"; }
template <class Visit> void for_each_field(TreebankOptions& self, const Visit& visit) {
  auto& [parse_, encoding_] = self;  // On an error here, run scripts/generate.
  visit(parse_, Field{"parse", ""});
  visit(encoding_, Field{"encoding", "Such as windows-1252. Default: UTF-8, or what a byte order mark says."});
}

constexpr auto name_of_struct(const AttachmentScores&) { return "AttachmentScores"; }
template <class Visit> void for_each_field(AttachmentScores& self, const Visit& visit) {
  auto& [links_, parsed_, precision_, chain_, random_] = self;  // On an error here, run scripts/generate.
  visit(links_, Field{"links"});
  visit(parsed_, Field{"parsed"});
  visit(precision_, Field{"precision"});
  visit(chain_, Field{"chain"});
  visit(random_, Field{"random"});
}

constexpr auto name_of_struct(const ClassScores&) { return "ClassScores"; }
template <class Visit> void for_each_field(ClassScores& self, const Visit& visit) {
  auto& [tokens_, covered_, classes_, many_to_one_, v_measure_] = self;  // On an error here, run scripts/generate.
  visit(tokens_, Field{"tokens"});
  visit(covered_, Field{"covered"});
  visit(classes_, Field{"classes"});
  visit(many_to_one_, Field{"many_to_one"});
  visit(v_measure_, Field{"v_measure"});
}

constexpr auto name_of_struct(const TreebankReport&) { return "TreebankReport"; }
template <class Visit> void for_each_field(TreebankReport& self, const Visit& visit) {
  auto& [sentences_, attachment_, classes_] = self;  // On an error here, run scripts/generate.
  visit(sentences_, Field{"sentences"});
  visit(attachment_, Field{"attachment"});
  visit(classes_, Field{"classes"});
}

constexpr auto name_of_struct(const VectorOptions&) { return "VectorOptions"; }
template <class Visit> void for_each_field(VectorOptions& self, const Visit& visit) {
  auto& [over_, weighting_, min_count_, min_squared_norm_] = self;  // On an error here, run scripts/generate.
  visit(over_, Field{"over", "What a word's vector counts. Default: connectors, or for similarity pairs if the store has no sections."});
  visit(weighting_, Field{"weighting", "sqrt groups words by grammar, and ppmi by meaning. Default: sqrt, or ppmi over pairs."});
  visit(min_count_, Field{"min_count", "Leave out words with fewer sections or, over pairs, occurrences. It changes no score. At least 0. Default: 20.", 0});
  visit(min_squared_norm_, Field{"min_squared_norm", "Leave out words whose weighted vectors have a lower squared norm. At least 0. Default: 0.", 0});
}

constexpr auto name_of_struct(const RatingOptions&) { return "RatingOptions"; }
template <class Visit> void for_each_field(RatingOptions& self, const Visit& visit) {
  auto& [vectors_, measure_, encoding_, dimensions_, seed_] = self;  // On an error here, run scripts/generate.
  visit(vectors_, Field{"vectors", ""});
  visit(measure_, Field{"measure", "How two vectors are compared. Default: cosine."});
  visit(encoding_, Field{"encoding", "Such as windows-1252. Default: UTF-8, or what a byte order mark says."});
  visit(dimensions_, Field{"dimensions", "Score the dense word vectors of this length. Default: the sparse ones."});
  visit(seed_, Field{"seed", "The seed of the dense vectors. Default: 1."});
}

constexpr auto name_of_struct(const RatingReport&) { return "RatingReport"; }
template <class Visit> void for_each_field(RatingReport& self, const Visit& visit) {
  auto& [pairs_, covered_, spearman_] = self;  // On an error here, run scripts/generate.
  visit(pairs_, Field{"pairs"});
  visit(covered_, Field{"covered"});
  visit(spearman_, Field{"spearman"});
}

constexpr auto name_of_struct(const formats::Report&) { return "Report"; }
template <class Visit> void for_each_field(formats::Report& self, const Visit& visit) {
  auto& [words_, pairs_, sections_, memberships_, skipped_] = self;  // On an error here, run scripts/generate.
  visit(words_, Field{"words"});
  visit(pairs_, Field{"pairs"});
  visit(sections_, Field{"sections"});
  visit(memberships_, Field{"memberships"});
  visit(skipped_, Field{"skipped"});
}

constexpr auto name_of_struct(const formats::ExportOptions&) { return "ExportOptions"; }
template <class Visit> void for_each_field(formats::ExportOptions& self, const Visit& visit) {
  auto& [what_, format_, min_count_, output_, opencog_, stream_, observer_] = self;  // On an error here, run scripts/generate.
  visit(what_, Field{"what", "The table, for the formats that hold one. Default: pairs, or for OpenCog all."});
  visit(format_, Field{"format", "Such as csv or atomese. Default: what the output's extension says, or tsv if it has none."});
  visit(min_count_, Field{"min_count", "Leave out what has a lower count. At least 0. Default: 0; for Link Grammar, three millionths of all sections, and at least 2.", 0});
  visit(output_, Field{"output", "A file, or for some formats a folder. Default: standard output."});
  visit(opencog_, Field{"opencog", "The year of the OpenCog to write for. From 2025 to 2026. Default: 2026.", 2025, 2026});
  visit(stream_, Field{"stream", "Takes the place of standard output."});
  visit(observer_, Field{"observer", ""});
}

constexpr auto name_of_struct(const DenseVectorOptions&) { return "DenseVectorOptions"; }
template <class Visit> void for_each_field(DenseVectorOptions& self, const Visit& visit) {
  auto& [dimensions_, min_count_, seed_] = self;  // On an error here, run scripts/generate.
  visit(dimensions_, Field{"dimensions", "The length of a vector. At least 1. Default: 100.", 1});
  visit(min_count_, Field{"min_count", "Leave out words seen less often. Above 5, it changes no other word's vector. At least 0. Default: 5.", 0});
  visit(seed_, Field{"seed", "The seed of the SVD. Default: 1."});
}

constexpr auto name_of_struct(const formats::VectorExportOptions&) { return "VectorExportOptions"; }
template <class Visit> void for_each_field(formats::VectorExportOptions& self, const Visit& visit) {
  auto& [vectors_, output_, stream_] = self;  // On an error here, run scripts/generate.
  visit(vectors_, Field{"vectors", ""});
  visit(output_, Field{"output", "A .vec or .txt file for word2vec's text format, a .bin file for its binary one, or - for text on standard output."});
  visit(stream_, Field{"stream", "Takes the place of standard output."});
}

constexpr auto name_of_struct(const formats::ImportOptions&) { return "ImportOptions"; }
template <class Visit> void for_each_field(formats::ImportOptions& self, const Visit& visit) {
  auto& [format_, what_, columns_, encoding_, again_, observer_] = self;  // On an error here, run scripts/generate.
  visit(format_, Field{"format", "Such as csv or atomese. Default: told from each file."});
  visit(what_, Field{"what", "The table, for the formats that hold one. Default: told from each file."});
  visit(columns_, Field{"columns", "A table's columns in order, with commas between them: left, right, pair (both words in one cell), count, mi, word, class, weight, disjunct, or - to skip one. Default: told from each file."});
  visit(encoding_, Field{"encoding", "Such as windows-1252. Default: UTF-8, or what a byte order mark says."});
  visit(again_, Field{"again", "Add what the store already has."});
  visit(observer_, Field{"observer", ""});
}

constexpr auto name_of_struct(const SectionFileOptions&) { return "SectionFileOptions"; }
template <class Visit> void for_each_field(SectionFileOptions& self, const Visit& visit) {
  auto& [files_, parse_, parsed_, replace_] = self;  // On an error here, run scripts/generate.
  visit(files_, Field{"files", ""});
  visit(parse_, Field{"parse", ""});
  visit(parsed_, Field{"parsed", "The files hold parses, which are taken as they are."});
  visit(replace_, Field{"replace", "Drop the sections that are there first."});
}

constexpr auto name_of_struct(const SimilarOptions&) { return "SimilarOptions"; }
template <class Visit> void for_each_field(SimilarOptions& self, const Visit& visit) {
  auto& [vectors_, measure_, word_, top_, threshold_] = self;  // On an error here, run scripts/generate.
  visit(vectors_, Field{"vectors", ""});
  visit(measure_, Field{"measure", "How two vectors are compared. Default: cosine."});
  visit(word_, Field{"word", "Only this word's partners, as (word, partner)."});
  visit(top_, Field{"top", "So many of each word's best partners. Default: 10, or all that pass the threshold."});
  visit(threshold_, Field{"threshold", "Only scores above this."});
}

constexpr auto name_of_struct(const DenseOptions&) { return "DenseOptions"; }
template <class Visit> void for_each_field(DenseOptions& self, const Visit& visit) {
  auto& [top_, threshold_] = self;  // On an error here, run scripts/generate.
  visit(top_, Field{"top", "So many of each row's best partners. Default: 10, or all that pass the threshold."});
  visit(threshold_, Field{"threshold", "Only scores above this."});
}

constexpr auto name_of_struct(const ClusterOptions&) { return "ClusterOptions"; }
template <class Visit> void for_each_field(ClusterOptions& self, const Visit& visit) {
  auto& [vectors_, classes_, threshold_, seed_, method_] = self;  // On an error here, run scripts/generate.
  visit(vectors_, Field{"vectors", ""});
  visit(classes_, Field{"classes", "Make so many classes. At least 1. Default: 45.", 1});
  visit(threshold_, Field{"threshold", "Instead, merge words whose cosine is above this."});
  visit(seed_, Field{"seed", "The seed of the random start. Default: 1."});
  visit(method_, Field{"method", "By exchange, from adjacent pairs, or by spherical k-means, from vectors. automatic is exchange in a store that keeps adjacent pairs, unless an option of the vectors or a threshold is given. senses makes up to so many votes, which move the sections that words share into classes. Default: automatic."});
}

constexpr auto name_of_struct(const ClusterReport&) { return "ClusterReport"; }
template <class Visit> void for_each_field(ClusterReport& self, const Visit& visit) {
  auto& [words_, classes_, iterations_, first_likelihood_, likelihood_] = self;  // On an error here, run scripts/generate.
  visit(words_, Field{"words"});
  visit(classes_, Field{"classes"});
  visit(iterations_, Field{"iterations"});
  visit(first_likelihood_, Field{"first_likelihood"});
  visit(likelihood_, Field{"likelihood"});
}

constexpr auto name_of_struct(const VoteReport&) { return "VoteReport"; }
template <class Visit> void for_each_field(VoteReport& self, const Visit& visit) {
  auto& [word_class_, members_, sections_, count_] = self;  // On an error here, run scripts/generate.
  visit(word_class_, Field{"word_class"});
  visit(members_, Field{"members"});
  visit(sections_, Field{"sections"});
  visit(count_, Field{"count"});
}

constexpr auto name_of_struct(const SubstitutionCounts&) { return "SubstitutionCounts"; }
template <class Visit> void for_each_field(SubstitutionCounts& self, const Visit& visit) {
  auto& [changed_, merged_, eliminated_] = self;  // On an error here, run scripts/generate.
  visit(changed_, Field{"changed"});
  visit(merged_, Field{"merged"});
  visit(eliminated_, Field{"eliminated"});
}

constexpr auto name_of_struct(const SubstitutionReport&) { return "SubstitutionReport"; }
template <class Visit> void for_each_field(SubstitutionReport& self, const Visit& visit) {
  auto& [words_, pairs_, sections_, eliminated_count_] = self;  // On an error here, run scripts/generate.
  visit(words_, Field{"words"});
  visit(pairs_, Field{"pairs"});
  visit(sections_, Field{"sections"});
  visit(eliminated_count_, Field{"eliminated_count"});
}

constexpr auto name_of_struct(const LearnOptions&) { return "LearnOptions"; }
template <class Visit> void for_each_field(LearnOptions& self, const Visit& visit) {
  auto& [files_, parse_, cluster_, rounds_, replace_] = self;  // On an error here, run scripts/generate.
  visit(files_, Field{"files", ""});
  visit(parse_, Field{"parse", ""});
  visit(cluster_, Field{"cluster", ""});
  visit(rounds_, Field{"rounds", "How many rounds the store is to have had in all. Each after the first replaces words by their classes, and parses and clusters again. At least 1. Default: 1.", 1});
  visit(replace_, Field{"replace", "Drop the sections that are there first."});
}

constexpr auto name_of_struct(const LearnReport&) { return "LearnReport"; }
template <class Visit> void for_each_field(LearnReport& self, const Visit& visit) {
  auto& [counted_, parsed_, clustered_] = self;  // On an error here, run scripts/generate.
  visit(counted_, Field{"counted"});
  visit(parsed_, Field{"parsed"});
  visit(clustered_, Field{"clustered"});
}

constexpr auto name_of_struct(const Info&) { return "Info"; }
template <class Visit> void for_each_field(Info& self, const Visit& visit) {
  auto& [words_, vocabulary_, pairs_, observations_, adjacent_pairs_, sections_, disjuncts_, section_total_, classes_, substitutions_, generation_, mi_stale_, sections_stale_, classes_stale_, format_version_, rules_] = self;  // On an error here, run scripts/generate.
  visit(words_, Field{"words"});
  visit(vocabulary_, Field{"vocabulary"});
  visit(pairs_, Field{"pairs"});
  visit(observations_, Field{"observations"});
  visit(adjacent_pairs_, Field{"adjacent_pairs"});
  visit(sections_, Field{"sections"});
  visit(disjuncts_, Field{"disjuncts"});
  visit(section_total_, Field{"section_total"});
  visit(classes_, Field{"classes"});
  visit(substitutions_, Field{"substitutions"});
  visit(generation_, Field{"generation"});
  visit(mi_stale_, Field{"mi_stale"});
  visit(sections_stale_, Field{"sections_stale"});
  visit(classes_stale_, Field{"classes_stale"});
  visit(format_version_, Field{"format_version"});
  visit(rules_, Field{"rules"});
}

constexpr auto name_of_struct(const VerifyReport&) { return "VerifyReport"; }
template <class Visit> void for_each_field(VerifyReport& self, const Visit& visit) {
  auto& [info_, pages_, bytes_] = self;  // On an error here, run scripts/generate.
  visit(info_, Field{"info"});
  visit(pages_, Field{"pages"});
  visit(bytes_, Field{"bytes"});
}

constexpr auto name_of_struct(const SnapshotOptions&) { return "SnapshotOptions"; }
template <class Visit> void for_each_field(SnapshotOptions& self, const Visit& visit) {
  auto& [full_copy_, observer_, link_] = self;  // On an error here, run scripts/generate.
  visit(full_copy_, Field{"full_copy", "Share no file with the original, which is also the default."});
  visit(observer_, Field{"observer", ""});
  visit(link_, Field{"link", "Share the large files by hard links. That is quick and small, but shares their damage too."});
}

constexpr auto name_of_struct(const StrongestOptions&) { return "StrongestOptions"; }
template <class Visit> void for_each_field(StrongestOptions& self, const Visit& visit) {
  auto& [word_, top_, min_count_] = self;  // On an error here, run scripts/generate.
  visit(word_, Field{"word", "Only pairs that hold this word, on either side."});
  visit(top_, Field{"top", "How many pairs to list. At least 1. Default: 20.", 1});
  visit(min_count_, Field{"min_count", "Leave out pairs with a lower count. At least 0. Default: 0.", 0});
}

constexpr auto name_of_struct(const ScoredPair&) { return "ScoredPair"; }
template <class Visit> void for_each_field(ScoredPair& self, const Visit& visit) {
  auto& [left_, right_, count_, mi_, score_] = self;  // On an error here, run scripts/generate.
  visit(left_, Field{"left"});
  visit(right_, Field{"right"});
  visit(count_, Field{"count"});
  visit(mi_, Field{"mi"});
  visit(score_, Field{"score"});
}

constexpr auto name_of_struct(const Input&) { return "Input"; }
template <class Visit> void for_each_field(Input& self, const Visit& visit) {
  auto& [name_, use_, reading_, encoding_, field_, bytes_, finished_] = self;  // On an error here, run scripts/generate.
  visit(name_, Field{"name"});
  visit(use_, Field{"use"});
  visit(reading_, Field{"reading"});
  visit(encoding_, Field{"encoding"});
  visit(field_, Field{"field"});
  visit(bytes_, Field{"bytes"});
  visit(finished_, Field{"finished"});
}
