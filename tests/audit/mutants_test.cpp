#include "audit/mutants/mutants.h"

#include <gmock/gmock.h>

#include <set>

namespace assay {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;

// Each mutant of a function's body, without blanks.
std::vector<std::string> mutants_of_body(const std::string& body) {
  const std::string source = "void f() {" + body + "}";
  std::vector<std::string> bodies;
  for (const Mutant& mutant : find_mutants("a.cu", source)) {
    const std::string text = with_mutant(source, mutant);
    bodies.push_back(replace_all(text.substr(10, text.size() - 11), " ", ""));
  }
  return bodies;
}

std::set<std::string> ids_in(const std::string& source) {
  std::set<std::string> ids;
  for (const Mutant& mutant : find_mutants("a.c", source)) {
    EXPECT_TRUE(ids.insert(mutant.id).second) << mutant.change;
  }
  return ids;
}

TEST(Mutants, SwapOperatorsChangeConstantsAndDeleteStatements) {
  EXPECT_THAT(mutants_of_body("x += a * 1.5f;"),
              ElementsAre("(void)0;", "x-=a*1.5f;", "x+=a+1.5f;", "x+=a*3.0f;"));
  EXPECT_THAT(mutants_of_body("if (a == b) g();"), ElementsAre("if(a!=b)g();", "if(a==b)(void)0;"));
  EXPECT_THAT(mutants_of_body("return {0xfu, 1'000, 1e-3, .0};"),
              ElementsAre("return{0x10u,1'000,1e-3,.0};", "return{0xfu,1001,1e-3,.0};",
                          "return{0xfu,1'000,0.002,.0};", "return{0xfu,1'000,1e-3,1.0};"));
}

TEST(Mutants, ALoopStopsOneShort) {
  EXPECT_THAT(mutants_of_body("for (int i = a; i < n; ++i) {}"),
              ElementsAre("for(inti=a;i+1<n;++i){}"));
  EXPECT_THAT(mutants_of_body("while (i >= n) {}"), ElementsAre("while(i>n){}"));
}

TEST(Mutants, LeaveCommentsStringsAndPreprocessorLinesAlone) {
  EXPECT_THAT(mutants_of_body("// a + 1 \\\n b + 2\n/* 3 * 4 */\n"
                              "#define X(a) \\\r\n  a + 5 /* \n 6 */ + 7\n"
                              "#if 0 // don't\n#endif\n"
                              R"cc(return "8 \" + 9"
                                          R"x(" )" 1 + 2)x" '3' '\'';)cc"),
              IsEmpty());
  EXPECT_THAT(mutants_of_body("g(a,\n#ifdef B\nb\n#endif\n);"), IsEmpty());
}

TEST(Mutants, LeaveTypesAndDeclarationsAlone) {
  EXPECT_THAT(mutants_of_body("std::vector<std::pair<int, Node*>> v; Node* p = *q; float *r = -s;"),
              IsEmpty());
  EXPECT_THAT(mutants_of_body("k<<<g, b>>>(p);"), ElementsAre("(void)0;"));
  EXPECT_THAT(find_mutants("a.c", "void g(int); struct S { S(); };"), IsEmpty());
}

TEST(Mutants, ADeletionKeepsLineNumbers) {
  const std::string source = "void f() {\n  g(a,\n    b);\n}\n";
  const Mutant mutant = find_mutants("a.c", source).at(0);
  EXPECT_EQ(mutant.line, 2);
  EXPECT_EQ(split_lines(with_mutant(source, mutant)).size(), 4U);
}

TEST(Mutants, IdsAreDistinctAndOutlastEditsElsewhere) {
  const std::string source = "void f() {\n  x = x + 1 + 1;\n  x = x + 1 + 1;\n}\n";
  EXPECT_EQ(ids_in(source).size(), 10U);
  const std::string edited = "// new\nvoid e() {\n  x = x + 1 + 1;\n}\n" +
                             replace_all(source, "x = x", "  x=x /* the same */");
  std::set<std::string> kept;
  for (const Mutant& mutant : find_mutants("a.c", edited)) {
    if (mutant.line > 4) kept.insert(mutant.id);
  }
  EXPECT_THAT(kept, IsSupersetOf(ids_in(source)));
}

TEST(Mutants, AFileCutOffAnywhereIsStillRead) {
  const std::string source =
      "int f(){ for(;a<b;) x=R\"(s)\"+'c'*1.e+3; /* c */ } ) ] \"\\\"\" \\\n";
  for (size_t size = 0; size <= source.size(); ++size) {
    for (const Mutant& mutant : find_mutants("a.c", std::string_view(source).substr(0, size))) {
      EXPECT_LE(mutant.span.end, size);
    }
  }
}

}  // namespace
}  // namespace assay
