#include "bisect/questions/differences.h"

#include <gtest/gtest.h>

#include "bisect/questions/cure.h"

namespace assay::bisect {
namespace {

Words labels_of(const Environment& reference, const Environment& candidate) {
  const Differences differences(reference, candidate);
  EXPECT_EQ(differences.apply({}), reference);
  EXPECT_EQ(differences.apply(first_items(differences.pieces().size())), candidate);
  Words labels;
  for (const Piece& piece : differences.pieces()) labels.push_back(piece.label);
  return labels;
}

TEST(Differences, AFlagAndItsArgumentAreOnePiece) {
  EXPECT_EQ(labels_of({{"F", "-O1 -D SAFE"}}, {{"F", "-O1 -I dir -mllvm -x -DS='a b'"}}),
            (Words{"-I dir", "-mllvm -x", "-DS='a b'", "without -D SAFE"}));
}

TEST(Differences, AnotherValueOfASettingIsOnePiece) {
  const Environment reference = {{"F", "-O2 -g -DN=1"}};
  const Environment candidate = {{"F", "-DN=2 -g -O3"}};
  EXPECT_EQ(labels_of({{"F", "-O2 -g -DN=1"}}, {{"F", "-O3 -g -DN=2"}}), (Words{"-O3", "-DN=2"}));
  EXPECT_EQ(Differences(reference, {{"F", "-O3 -g -DN=2"}}).apply({1}).at("F"), "-O2 -g -DN=2");
  EXPECT_FALSE(labels_of(reference, candidate).empty());
}

TEST(Differences, CompilersComeFirstAndOtherVariablesMoveWhole) {
  EXPECT_EQ(labels_of({{"A", "1"}, {"B", "x y"}, {"CC", "ccache gcc -g"}},
                      {{"B", "x z"}, {"CC", "clang -g -m32"}}),
            (Words{"CC=clang", "-m32", "without A", "B=x z"}));
}

TEST(Cure, UndoesWhatGccLists) {
  EXPECT_EQ(
      flags_that_undo("  -fa  [enabled]\n  -fb  [disabled]\n  -fc=[x|y]  y\n  -fd  [enabled]\n",
                      "  -fa  [disabled]\n  -fb  [enabled]\n  -fc=[x|y]  x\n  -fd  [enabled]\n"),
      (Words{"-fno-a", "-fb", "-fc=x"}));
}

}  // namespace
}  // namespace assay::bisect
