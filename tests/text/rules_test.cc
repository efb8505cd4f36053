#include "engine/text/fold.h"
#include "tests/text/sentences.h"

namespace sheaf::test {
namespace {

TEST(RawText, PunctuationMarksAreTokensAndWordsAreLowerCase) {
  EXPECT_EQ(sentences_of("Well, it cost $3.50 (or SO)--ÉTÉ!"),
            Lines{"well , it cost $ 3.50 ( or so ) - - été !"});
}

TEST(RawText, ASentenceEndsAtItsMarkOrABlankLineButNotAtALineBreak) {
  EXPECT_EQ(sentences_of("One\ntwo. three? Four\n \t\u00A0\nFive\n\n\n"),
            (Lines{"one two .", "three ?", "four", "five"}));
}

TEST(RawText, AbbreviationsAndInitialsEndNoSentence) {
  EXPECT_EQ(sentences_of("Mr. and MRS. J. Doe met\nDr.\nNo, e.g. in the U.S. Army. So did I. End"),
            (Lines{"mr . and mrs . j . doe met dr . no , e.g . in the u.s . army .", "so did i .",
                   "end"}));
  EXPECT_EQ(sentences_of("See a.com. Then"), (Lines{"see a.com .", "then"}));
}

TEST(RawText, NoSentenceEndsWithinADegreeACitationOrBeforeItsNumber) {
  EXPECT_EQ(sentences_of("The Ph.D.'s desk is here. The U.S.’s turn came. Lee et al. found it in "
                         "No. 5. A Ph.D. or B.Sc. helps."),
            (Lines{"the ph.d . ' s desk is here .", "the u.s . ’ s turn came .",
                   "lee et al . found it in no . 5 .", "a ph.d . or b.sc . helps ."}));
  EXPECT_EQ(sentences_of("No. I saw Al. 5 left main.c. See Fig.\n2, p.\u00A07. No.\n\n3 no. ” 4"),
            (Lines{"no .", "i saw al .", "5 left main.c .", "see fig . 2 , p . 7 .", "no .",
                   "3 no . ”", "4"}));
}

TEST(RawText, UnicodesMarksAndSeparatorsEndASentence) {
  EXPECT_EQ(sentences_of("a‼ b। c؟ d។ e\u2029f \u2028g"),
            (Lines{"a ‼", "b ।", "c ؟", "d ។", "e", "f", "g"}));
}

TEST(RawText, UnderscoresJoinWordsButNotAtTheirEdges) {
  EXPECT_EQ(sentences_of("_very_ __a_b_ __ _Mr. X_ said _what?_, x._y"),
            Lines{"_ very _ _ _ a_b _ _ _ _ mr . x _ said _ what ? _ , x . _ y"});
}

TEST(RawText, WhereReleasesOfIcuDifferTheTokensDoNot) {
  EXPECT_EQ(sentences_of("bob@example.com @ann Lehrer:innen a：b 12:30"),
            Lines{"bob@example.com @ann lehrer : innen a ： b 12 : 30"});
}

TEST(RawText, ClosingQuotesStayWithTheirSentence) {
  EXPECT_EQ(sentences_of("“Go.” \"No!?\" (Yes.) „Ja!“ _So._ End"),
            (Lines{"“ go . ”", "\" no ! ? \"", "( yes . )", "„ ja ! “", "_ so . _", "end"}));
  EXPECT_EQ(sentences_of("« Oui\u202F! » Il rit . . . Fin"),
            (Lines{"« oui ! »", "il rit . . .", "fin"}));
}

TEST(RawText, AMarkWithinANameOrBeforeACommaEndsNothing) {
  EXPECT_EQ(sentences_of("Try x?y=.5 or “what?”, she said"),
            Lines{"try x ? y = . 5 or “ what ? ” , she said"});
}

TEST(RawText, ChineseAndJapaneseAreSegmented) {
  EXPECT_EQ(sentences_of("我们喜欢中国。“你好！”他说!東京に行きます。"),
            (Lines{"我们 喜欢 中国 。", "“ 你好 ！ ”", "他 说 !", "東京 に 行き ます 。"}));
}

TEST(RawText, SpellingsOfOneWordAreTheSame) {
  EXPECT_EQ(sentences_of("don't don’t DON‘T cafe\u0301 café ‘tis’"),
            Lines{"don't don't don't café café ‘ tis ’"});
  EXPECT_EQ(fold_query("DON’T", Case::lower), "don't");
  EXPECT_EQ(fold_query("Cafe\u0301", Case::keep), "Café");
  EXPECT_EQ(fold_query(kWall, Case::lower), kWall);
}

TEST(RawText, WhatOnlyGuidesATypesetterMakesNoOtherWord) {
  EXPECT_EQ(sentences_of("infor\u00ADmation ﬁrst word\u200E \u200F İyi i\u0307yi Auf\u200Clage "
                         "cafe\u2060\u0301 ﻻ"),
            Lines{"information first word iyi iyi auflage café لا"});
  EXPECT_EQ(fold_query("İﬂ\u00AD", Case::lower), "ifl");
  EXPECT_EQ(fold_query("İﬂ\u00AD", Case::keep), "İfl");
}

TEST(RawText, JoinersThatAScriptOrAnEmojiNeedsStay) {
  const std::string text =
      "می\u200Cروم क्\u200Dष 👩🏽\u200D🔬 🏳\uFE0F\u200D🌈";
  EXPECT_EQ(sentences_of(text), Lines{text});
}

TEST(RawText, WhiteSpaceIsNeverAToken) {
  EXPECT_EQ(sentences_of("a\u00A0b\u202Fc\u3000d\u200Be\uFEFFf\fg \u00A0 \u2003h"),
            Lines{"a b c d e f g h"});
  EXPECT_EQ(sentences_of(" \n\u00A0\n", {.rules = {.wall = true}}), Lines{});
}

TEST(RawText, CaseCanBeKeptAndTheWallAlwaysKeepsItsOwn) {
  EXPECT_EQ(sentences_of("A b. C", {.rules = {.letter_case = Case::keep}}), (Lines{"A b .", "C"}));
  EXPECT_EQ(sentences_of("A b. C", {.rules = {.wall = true}}),
            (Lines{"###LEFT-WALL### a b .", "###LEFT-WALL### c"}));
}

TEST(TokenizedText, EachLineIsASentenceOfTokensAsTheyAre) {
  EXPECT_EQ(sentences_of(" The\tcat.  don’t\n\n \ne\u0301 a\u00A0b \x01", {.tokenized = true}),
            (Lines{"The cat. don’t", "e\u0301 a\u00A0b \x01"}));
  EXPECT_EQ(sentences_of("###LEFT-WALL### É", {true, "", {.letter_case = Case::lower}}),
            Lines{"###LEFT-WALL### é"});
}

TEST(AnyText, LineEndsAndAByteOrderMarkChangeNothing) {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    const std::string text = fmt::format("\uFEFFa{0}\uFEFFb{0}\uFEFF{0}\uFEFFc{0}", end);
    EXPECT_EQ(sentences_of(text), (Lines{"a b", "c"}));
    EXPECT_EQ(sentences_of(text, {.tokenized = true}), (Lines{"a", "b", "c"}));
  }
  // Some line end is bound to be split between two reads.
  EXPECT_EQ(sentences_of(repeated("a\r\n", 100'000)).size(), 1U);
}

TEST(AnyText, ATokenMayReachTheLimitButNotPassIt) {
  for (const bool tokenized : {false, true}) {
    const std::string longest(kMaxWordBytes, 'x');
    EXPECT_EQ(sentences_of(longest, {tokenized}), Lines{longest});
    for (const std::size_t size : {kMaxWordBytes + 1, std::size_t{2} << 20}) {
      EXPECT_TRUE(throws(ErrorCode::bad_input, "text:3: a token is longer than the limit of 65535",
                         [&] { sentences_of("a\n\nb " + std::string(size, 'x'), {tokenized}); }));
    }
  }
}

TEST(RawText, AnEnormousRunWithoutSpacesIsStillSplit) {
  EXPECT_EQ(sentences_of(repeated("我们喜欢中国。", 40'000)), Lines(40'000, "我们 喜欢 中国 。"));
  EXPECT_EQ(sentences_of(repeated("ab,", 300'000) + "c"), Lines{repeated("ab , ", 300'000) + "c"});
  EXPECT_EQ(sentences_of(repeated("-", 600'000) + "c"), Lines{repeated("- ", 600'000) + "c"});
  EXPECT_EQ(sentences_of("a" + repeated(" ", 900'000) + "b"), Lines{"a b"});
}

}  // namespace
}  // namespace sheaf::test
