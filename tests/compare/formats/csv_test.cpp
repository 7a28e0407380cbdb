#include "compare/comparing.h"
#include "compare/fields/field_stream.h"
#include "compare/survey.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

const Reading kCsv = {.format = Format::kCsv};

// The titles and then each row, with numbers in <>.
std::string table_in(const std::string& csv) {
  StringSource source(csv);
  Input input(source, kCsv);
  FieldStream stream(input, kCsv);
  std::string text;
  Rows rows;
  Cells cells;
  while (const Section* section = stream.next()) {
    for (const Field& field : section->fields) text += field.name + "|";
    stream.read(100, rows);
    RowWalk walk(rows.lines);
    for (size_t row = 0; row < rows.count; ++row) {
      stream.split(walk, cells);
      text += ' ';
      for (const Cell& cell : cells)
        text += cell.number().is_number() ? fmt::format("<{}>", cell.text)
                                          : shown_line(cell.text) + "|";
    }
    text += ';';
  }
  return text;
}

TEST(Csv, IsReadHoweverItWasSaved) {
  for (const char* csv :
       {"t,x\n1,2.5\n", "\ufeff\"t\",\"x\"\r\n\"1\",\"2.5\"", "t;x\n1;2,5\n", "t\tx\n1\t2,5\n",
        "t,x\n1,\"2,5\"\n", " t , x \n 1 , 2.5 \n", "t,x,\n1,2.5,\n", "t,x\r1,2.5\r",
        "\nt,x\n\n1,2.5\n\n", "sep=;\nt;x\n1;2.5\n", "# t,x\n1,2.5\n", ",\nt,x\n1,2.5\n"}) {
    EXPECT_EQ(table_in(csv), "t|x| <1><2.5>;") << csv;
  }
}

TEST(Csv, TheHeaderIsFoundBelowRemarksAndOtherTables) {
  for (const char* above :
       {"Results\n\n", "Results,\n", "Results, final\n\n", "# made by us, today\n", "dt,0.5\n\n",
        "a,b,c\n1,2,3\n4,5,6\n7,8,9\n", "n,e\n1,2\n3,4\n\n"})
    EXPECT_THAT(table_in(above + std::string("t,x\n1,2.5\n")),
                ::testing::EndsWith(";t|x| <1><2.5>;"));
  EXPECT_THAT(table_in("Heat, and more, and more\nt;x\n1;2,5\n"),
              ::testing::EndsWith(";t|x| <1><2.5>;"));
}

TEST(Csv, ARowOfEmptyCellsIsARow) {
  EXPECT_EQ(table_in("a,b\n1,2\n,\n\"\",\"\"\n"), "a|b| <1><2> || ||;");
  EXPECT_EQ(table_in("a\tb\n\t\n1\t2\n"), "a|b| || <1><2>;");
  EXPECT_EQ(table_in(",\n1,2\n"), "1|2| || <1><2>;");
}

TEST(Csv, NoEntryIsLostAboveTheHeaderOrInASecondRowOfTitles) {
  Policy policy = with_fields({{.name = "e", .bounds = {.rel = 1e-12}}});
  policy.bounds.rel = 0.1;
  for (const std::string csv :
       {"n,e\n1,2.5\n\nt,x,y\n1,2,3\n", "e,2.5\n\nt,x\n1,2\n", "n,e\n1,1.0\n\nsaved,now\n2,2.5\n",
        "Results, final\nn,e\n1,2.5\n", "dt,0.5\nn,e\n1,2.5\n"})
    EXPECT_FALSE(compared(csv, replace_all(csv, "2.5", "2.6"), policy, kCsv).agree) << csv;
}

TEST(Csv, QuotesHoldSeparatorsQuotesAndLineEnds) {
  EXPECT_EQ(table_in("a,b\n\"x,\"\"y\"\"\r\nz\",5\" disk\n"), "a|b| x,\"y\"\\nz|5\" disk|;");
}

TEST(Csv, WithoutAHeaderOrWithRepeatedTitlesColumnsPairByPosition) {
  EXPECT_EQ(table_in("1,5;2\n3;4\n"), "1|2| <1.5><2> <3><4>;");
  EXPECT_EQ(table_in("a,1.5\nb,2\n"), "1|2| a|<1.5> b|<2>;");
  EXPECT_EQ(table_in("id,2020\n1,2.5\n"), "id|2020| <1><2.5>;");
  EXPECT_TRUE(compared("x,y,x\n1,2,3\n", "y,x,x\n2,1,3\n", {}, kCsv).agree);
  EXPECT_FALSE(compared("x,y,x\n1,2,3\n", "x,y,x\n3,2,1\n", {}, kCsv).agree);
}

TEST(Csv, ANumberThatCouldBeReadInTwoWaysIsAString) {
  EXPECT_EQ(table_in("a,b,c,d\n\"1,234\",\"1,234.5\",007,\"1,234,567\"\n"),
            "a|b|c|d| 1,234|<1234.5>007|<1234567>;");
  EXPECT_EQ(table_in("a;b;c;d\n1,234;1.234,5;1.234;0,5\n"), "a|b|c|d| <1.234><1234.5>1.234|<0.5>;");
  EXPECT_FALSE(compared("x\n1,05\n2,5\n", "x\n1,5\n2,5\n", tolerance(1e-9), kCsv).agree);
  EXPECT_FALSE(compared("x\n-0,5\n2,5\n", "x\n0,5\n2,5\n", tolerance(1e-9), kCsv).agree);
}

TEST(Csv, AllAboveTheHeaderIsComparedAsText) {
  const auto agree = [](const std::string& above) {
    return compared("Run A\ndt = 0.5\na,b,c\n1,2,3\n", above + "a,b,c\n1,2,3\n", tolerance(0.01),
                    kCsv)
        .agree;
  };
  EXPECT_TRUE(agree("Run A,,\n\ndt =  0.501\n"));
  EXPECT_FALSE(agree("Run B\ndt = 0.5\n"));
  EXPECT_FALSE(agree("Run A dt\n= 0.5\n"));
  EXPECT_FALSE(agree("Run A\ndt = 0.6\n"));
  EXPECT_FALSE(agree("Run A\n"));
}

TEST(Csv, ARefusalNamesTheLineAndTheCause) {
  EXPECT_THAT(refusal_of("a,b\n1,2\n3,4\n5\n", kCsv),
              HasSubstr("line 3 has 2 cells and line 4 has 1"));
  EXPECT_THAT(refusal_of("a,b\n1,2\nDone\n", kCsv),
              HasSubstr("line 3 has 1 cell, and the table has 2"));
  EXPECT_THAT(refusal_of("a,b\n1,2\nsaved\n3,4\n", kCsv), HasSubstr("line 3 has 1 cell"));
  EXPECT_THAT(refusal_of("a,b\n1,2\n3,4,5\n", kCsv), HasSubstr("line 3 has 3 cells"));
  EXPECT_THAT(refusal_of("a,b\n1,2,3\n4,5,6\n", kCsv),
              HasSubstr("line 1 has 2 cells and line 2 has 3"));
  EXPECT_THAT(refusal_of("a,b\n1,\"2\n3,4\n", kCsv), HasSubstr("line 2 opens a quote"));
  EXPECT_THAT(refusal_of("a,b\n1,2\n\"x\"y,4\n", kCsv),
              HasSubstr("line 3 has text after the closing quote"));
}

TEST(Csv, AMissingColumnIsNamedAndTheOthersAreStillCompared) {
  const Comparison result = compared("a,b\n1.0,2.0\n", "a,c\n1.5,2.0\n", {}, kCsv);
  EXPECT_EQ(result.difference, Difference::kStructure);
  EXPECT_EQ(result.note, "the field 'b' is missing");
  EXPECT_EQ(result.numbers.max_abs, 0.5);
}

TEST(Csv, AfterAnInsertedRowTheFiguresAreOfTheRowsThatBelongTogether) {
  std::string expected = "i,x\n";
  std::string actual = expected;
  for (int i = 0; i < 200; ++i) {
    expected += fmt::format("{},{}.5\n", i, i);
    actual += fmt::format("{}{},{}.{}\n", i == 10 ? "999,0.1\n" : "", i, i, i == 150 ? 6 : 5);
  }
  const Comparison result = compared(expected, actual, tolerance(1e-9), kCsv);
  EXPECT_EQ(result.difference, Difference::kStructure);
  EXPECT_EQ(result.first->actual, "999,0.1");
  EXPECT_EQ(result.numbers.differing, 1);
  EXPECT_EQ(result.worst->index, 150);
  EXPECT_EQ(result.worst->actual_line, 153);
}

TEST(Csv, StepsDropLinesAndFieldsAndSortTheRowsUnderTheHeader) {
  const Reading reading = {
      Format::kCsv, {{StepKind::kDrop, "^Total"}, {StepKind::kDropField, "c*"}, {StepKind::kSort}}};
  EXPECT_TRUE(compared("cpu,x,y\n1,10,a\n2,9,b\nTotal 5\n", "y,x\nb,9\na,10\n", {}, reading).agree);
  EXPECT_FALSE(compared("x,y\n10,a\n9,b\n", "y,x\na,9\nb,10\n", {}, reading).agree);
}

TEST(Csv, NoTuningChangesTheFigures) {
  std::string expected = "i,x,y\n";
  std::string actual = "y,i,x\n";
  for (int i = 0; i < 3000; ++i) {
    expected += fmt::format("{},{:.6f},{:.6e}\n", i, 1.0 + i, 2.0 + i);
    actual +=
        fmt::format("{:.6e},{},{:.6f}\n", (2.0 + i) * (i == 2500 ? 1.5 : 1 + 1e-5), i, 1.0001 + i);
  }
  for (const Tuning tuning : {Tuning(), Tuning{3, 200}}) {
    const Comparison result = compared(expected, actual, tolerance(0, 1e-3), kCsv, tuning);
    EXPECT_EQ(result.numbers.differing, 6000);
    EXPECT_EQ(result.numbers.failing, 1);
    EXPECT_EQ(std::tuple(result.first->field, result.first->index, result.first->expected_line),
              std::tuple("y", 2500, 2502));
    EXPECT_EQ(result.fields.at(1).worst->index, 0);
  }
}

TEST(Csv, ASurveyFindsANanByItsField) {
  StringSource source("a,b\n1,2\n3,nan\n");
  EXPECT_EQ(survey_output(source, kCsv, 1).nan, "row 1 of 'b'");
}

TEST(Csv, ExactMeansTheSameBytesAlsoFromPipes) {
  for (const std::string actual : {"a,b\n1,2\n", "b,a\n2,1\n"}) {
    const Policy exact = {PolicyKind::kExact};
    PipeSource left("a,b\n1,2\n");
    PipeSource right(actual);
    EXPECT_EQ(conclude({compare_output("out", left, right, kCsv, exact, {})}, exact).agree,
              actual[0] == 'a');
  }
}

TEST(Csv, InOneColumnABlankLineIsAMissingValue) {
  EXPECT_EQ(table_in("\nx\n1\n\n2\n\n"), "x| <1> | <2>;");
}

TEST(CsvFormat, NeitherAThousandsPointNorAVerdictAboveTheTableIsLost) {
  const Reading csv = {.format = Format::kCsv};
  EXPECT_FALSE(compared("a;b\n1,5;1.234\n", "a;b\n1,5;1,234\n", {}, csv).agree);
  const std::string table = "\nbar\nn,x,y\n1,2,3\n4,5,6\n";
  EXPECT_FALSE(compared("foo,PASS" + table, "foo,FAIL" + table, {}, csv).agree);
}

TEST(Csv, AHeaderThatARestartRepeatsStartsNoOtherTable) {
  EXPECT_EQ(table_in("a,b\n1,2\n\na,b\n3,4\n"), "a|b| <1><2> a|b| <3><4>;");
}

}  // namespace
}  // namespace assay::testing
