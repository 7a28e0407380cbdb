#include <gmock/gmock.h>

#include "compare/absorb.h"
#include "compare/comparing.h"

namespace assay::testing {
namespace {

const Policy kLooseCpu = with_fields({{.name = "CPU", .bounds = {.abs = 100}}});

TEST(TextTables, AColumnGoesByItsTitleAcrossTablesAndBlocks) {
  const auto log = [](double second) {
    return fmt::format("# Step CPU\n  (-) (s)\n----\n0 0.5\nagain\nStep CPU\n1 0.5\n2 {}\n",
                       second);
  };
  for (const size_t block : {1, 7, 4096}) {
    EXPECT_TRUE(compared(log(0.5), log(9.5), kLooseCpu, {}, {2, block}).agree);
    const Comparison result = compared(log(0.5), log(9.5), {}, {}, {2, block});
    EXPECT_EQ(std::tuple(result.first->field, result.first->index), std::tuple("CPU", 2));
  }
}

TEST(TextTables, ATableEndsWhereItsRowsEnd) {
  const Reading hiding = {.steps = {{StepKind::kDropField, "CPU"}}};
  for (const std::string after : {"energy ", "\n1 ", "1 2 ", "done\n1 "}) {
    const std::string start = "Step CPU\n0 0.5\n" + after;
    EXPECT_FALSE(compared(start + "1.5", start + "1.6", kLooseCpu).agree) << after;
    EXPECT_FALSE(compared(start + "1.5", start + "1.6", {}, hiding).agree) << after;
  }
}

TEST(TextTables, CellsMayBeLabelsMasksOrNumbersThatFortranRanTogether) {
  const Reading hiding = {.steps = {{StepKind::kDropField, "a"}, {StepKind::kDropField, "CPU"}}};
  EXPECT_TRUE(
      compared("atom a x CPU\nH 1 1.0-2.0\n", "atom a x CPU\nH  2  1.0 3.0\n", {}, hiding).agree);
  EXPECT_FALSE(
      compared("atom a x CPU\nH 1 1.0-2.0\n", "atom a x CPU\nH 1 1.1-2.0\n", {}, hiding).agree);
}

TEST(FieldEntries, TheFirstThatAppliesReplacesThePolicysBoundsAndLines) {
  Policy policy = with_fields({{.match = R"(µ=(\S+))", .bounds = {.abs = 0.1}},
                               {.match = R"(=(\S+) end)", .bounds = {.abs = 50}}});
  policy.lines = {{"end", {.abs = 5}}};
  const auto agree = [&](const char* actual) {
    return compared("\xb5=1.0 b=1.0 c=1.0 end", actual, policy).agree;
  };
  EXPECT_TRUE(agree("\xb5=1.1 b=5.0 c=40.0 end"));
  EXPECT_FALSE(agree("\xb5=1.2 b=1.0 c=1.0 end"));
  EXPECT_FALSE(agree("\xb5=1.0 b=7.0 c=1.0 end"));
}

TEST(FieldEntries, InLimitsAnEntryToOneOutput) {
  const Policy policy = with_fields({{.in = "*.dat", .bounds = {.abs = 1}}});
  EXPECT_TRUE(compared("1.0", "1.5", policy, {.names = {"a.dat", "*.dat"}}).agree);
  EXPECT_FALSE(compared("1.0", "1.5", policy, {.names = {"stdout"}}).agree);
}

TEST(FieldEntries, ScaledGoesByTheLargestFiniteExpectedNumberOfEachField) {
  const Policy policy = with_fields({{.name = "*", .scaled = 1e-3}});
  const std::string expected = "u v\n0.0 0.0\ninf nan\n-1000.0 1.0\n";
  PipeSource left(expected);
  PipeSource right("u v\n0.9 0.0009\ninf nan\n-1000.0 1.0\n");
  EXPECT_TRUE(conclude({compare_output("out", left, right, {}, policy, {})}, policy).agree);
  EXPECT_FALSE(compared(expected, "u v\n1.1 0.0\ninf nan\n-1000.0 1.0\n", policy).agree);
  EXPECT_FALSE(compared(expected, "u v\n0.0 0.9\ninf nan\n-1000.0 1.0\n", policy).agree);
}

TEST(FieldEntries, AnySignNegatesAllOfAFieldOrNothing) {
  const Policy policy = with_fields({{.name = "*", .bounds = {.abs = 0.01}, .any_sign = true}});
  const std::string expected = "u v\n0.1 0.5\n0.0 0.5\n0.9 0.5\n";
  for (const size_t block : {4, 4096}) {
    EXPECT_TRUE(
        compared(expected, "u v\n-0.1 0.5\n0.0 0.5\n-0.901 0.5\n", policy, {}, {1, block}).agree);
    EXPECT_FALSE(
        compared(expected, "u v\n0.1 0.5\n0.0 0.5\n-0.9 0.5\n", policy, {}, {1, block}).agree);
    EXPECT_FALSE(
        compared(expected, "u v\n-0.1 0.5\n0.0 0.5\n0.9 0.5\n", policy, {}, {1, block}).agree);
  }
  const Reading raw = {.format = Format::kFloat64};
  EXPECT_TRUE(compared(packed<double>({1, 0, 2}), packed<double>({-1, 0, -2}), policy, raw).agree);
  EXPECT_FALSE(compared(packed<double>({1, 0, 2}), packed<double>({1, 0, -2}), policy, raw).agree);
}

TEST(Worst, IsThePairFurthestBeyondItsOwnBound) {
  const Policy policy =
      with_fields({{.name = "a", .bounds = {.abs = 1}}, {.name = "b", .bounds = {.abs = 0.01}}});
  const Comparison result = compared("a b\n1.0 1.0\n1.0 1.0\n", "a b\n5.0 1.0\n1.0 1.1\n", policy);
  EXPECT_EQ(result.first->field, "a");
  EXPECT_EQ(
      std::tuple(result.worst->field, result.worst->actual_line, result.worst->values->second),
      std::tuple("b", 3, "1.1"));
  EXPECT_EQ(result.fields.size(), 2);
  EXPECT_EQ(compared("1.0 1.0 1.0", "9.0 nan 2.0").worst->column, 5);
}

TEST(Absorbing, OffersNoRelThatOnlyNumbersNearZeroCallFor) {
  EXPECT_EQ(smallest_tolerance(compared("300.0 1e-17", "300.0 1.93e-17"))->rel, std::nullopt);
  EXPECT_EQ(smallest_tolerance(compared("300.0 1e-9", "300.0000000001 1.0001e-9"))->rel,
            std::nullopt);
  EXPECT_EQ(smallest_tolerance(compared("300.0 1e-17", "300.0003 1.000001e-17"))->rel, 1.1e-6);
}

TEST(Absorbing, ProposesBoundsFieldByField) {
  const auto fields = smallest_tolerance_by_field(
      compared("T err\n300.0 1e-17\nsum 2.0\n", "T err\n303.0 2e-17\nsum 2.2\n"));
  ASSERT_EQ(fields.size(), 3);
  EXPECT_EQ(std::tuple(fields[0].name, fields[0].tolerance.rel), std::tuple("", 0.11));
  EXPECT_EQ(std::tuple(fields[1].name, fields[1].tolerance.rel), std::tuple("T", 0.011));
  EXPECT_EQ(std::tuple(fields[2].tolerance.abs, fields[2].tolerance.rel),
            std::tuple(1.1e-17, std::nullopt));
}

TEST(TextTables, ATitleMayHoldABlankIfItStandsOverOneCell) {
  const auto field_of = [](const std::string& titles, const std::string& row,
                           const Reading& reading = {}) {
    const std::string expected = titles + "\n" + row + "\n";
    return compared(expected, replace_all(expected, "-2.5", "-2.6"), {}, reading).first->field;
  };
  const std::string titles = "#  Loop   Total Energy  T (K)   # Atoms";
  const std::string row = "      1           -2.5  300.0         8";
  EXPECT_EQ(field_of(titles, row), "Total Energy");
  EXPECT_EQ(field_of(titles, row, {.steps = {{StepKind::kDropField, "T (K)"}}}), "Total Energy");
  EXPECT_EQ(field_of(titles, row, {.steps = {{StepKind::kDropField, "Loop"}}}), "Total Energy");
  EXPECT_EQ(field_of("N\tWall time\tE", "1\t0.123456789012\t-2.5"), "E");
  EXPECT_EQ(field_of("N  Temp E", "1 300.0000000000 -2.5"), "E");
  EXPECT_EQ(field_of("Wall time   Energy   Memory", "     0.12     -2.5    12 MB"), "");
  EXPECT_EQ(field_of("   Energy   CPU time", "0    -2.5       0.12"), "");
  EXPECT_EQ(field_of("Loop Total Energy T N", "1 -2.5 300.0 8"), "");
  EXPECT_EQ(field_of("Total energy", "-2.5"), "");
  EXPECT_EQ(field_of("Step Energy   Time   Note", "   1   -2.5   0.31"), "");
  EXPECT_EQ(field_of("N   Change Energy   Time   Note", "1      0.5   -2.5   0.31"), "");
}

struct LaidOutTable {
  std::string titles;
  std::string row;    // with 77 where a step may hide something, and -2.5 where a result differs
  std::string field;  // of that result
};

// A mask takes blanks along, and other steps move lines from one block to another.
TEST(TextTables, NamesGoByWhereTheCellsStoodWhenTheyWerePrinted) {
  const std::vector<LaidOutTable> tables = {
      {"  Loop   Total Energy   CPU time", "    77           -2.5       0.12", "Total Energy"},
      {"  N   Wall time   Energy   Memory", " 77        0.12     -2.5    12 MB", ""},
      {"  N   Change Energy   Time   Note", " 77      0.5   -2.5   0.31", ""},
      {"  N   Memory   Energy   Note", " 77    12 MB     -2.5", ""},
      {"  N   Energy   Memory", " 77     -2.5    12 MB", ""},
      {"  N   \u0394\u0394\u0394\u0394   Total E", " 77    1.0   -2.5", "Total E"},
      {"N\tWall time\tTotal Energy", "77\t 0.123456789012345678\t               -2.5",
       "Total Energy"},
      {"N\tWall time\tEnergy\tMemory", "77\t0.12\t-2.5\t12 MB", ""},
      {"N\tMemory\tEnergy\tNote\tT", "77\t12 MB\t-2.5\t\t3", ""},
      {"N\tChange  Energy\tTime Left\tNote", "77\t0.5\t-2.5\t0.1 0.3", ""},
      {"N\tWall time\tE", "77\t0.12\t\t-2.5", "E"},
      {"N\t\tTotal Energy\t\tWall time", "77\t-2.5\t0.31", "Total Energy"},
      {"#\tN\tWall time\tTotal Energy", "77\t\t300.0000\t\t-2.5\t", "Total Energy"},
      {"N\tx y z\tE", "77\t0.1234 0.2345 0.3456\t-2.5", "E"},
      {"N\tMemory\tEnergy\tNote", "77\t1234.5 MB\t-2.5\t", ""},
      {"#   N      Memory     Energy     Time", "77         12 MB       -2.5", ""},
      {"  N   \u0394\u0394\u0394\u0394\u0394\u0394\u0394\u0394   Total E",
       " 77                1.0      -2.5", "Total E"},
      {"N    dt     Memory    Press", "77     11.25 12.123456    -2.5", "Press"},
      {"N Temp E", "77 300.0000000000 -2.5", "E"},
  };
  const Step mask = {StepKind::kMask, "(77)"};
  const Scope rows = {.from = "-2"};
  const std::vector<std::vector<Step>> readings = {
      {},
      {mask},
      {{StepKind::kMask, "(7)7"}, {StepKind::kMask, "^\\s*(.7)"}},
      {mask, {StepKind::kDrop, "^start"}},
      {mask, {.kind = StepKind::kSort, .scope = rows}},
      {mask, {.kind = StepKind::kKeep, .pattern = "2", .scope = rows, .last = 1}}};
  for (const auto& [titles, row, field] : tables) {
    const std::string log = fmt::format("start 77\n{}\n{}\n", titles, row);
    for (size_t i = 0; i < readings.size(); ++i) {
      for (const size_t block : {7, 4096}) {
        const Comparison result =
            compared(log, replace_all(log, "-2.5", "-2.6"), {}, {.steps = readings[i]}, {2, block});
        EXPECT_EQ(result.first->field, field) << log << "with the steps at " << i;
      }
    }
  }
}

TEST(TextTables, TheWidthOfAMaskedValueDoesNotMatter) {
  const auto log = [](size_t width, double energy, double time) {
    return fmt::format("Host       Total Energy   Wall time\n{:<8} {:>14} {:>11}\n",
                       std::string(width, 'h'), energy, time);
  };
  const Reading hiding = {
      .steps = {{StepKind::kMask, "^(h+)"}, {StepKind::kDropField, "Wall time"}}};
  for (size_t width = 1; width < 40; ++width) {
    EXPECT_TRUE(compared(log(5, -2.5, 0.31), log(width, -2.5, 0.35), {}, hiding).agree) << width;
    EXPECT_EQ(compared(log(width, -2.5, 0.31), log(5, -2.6, 0.31), {}, hiding).first->field,
              "Total Energy");
  }
}

TEST(TextTables, ATableInDoubtIsRefusedIfItsColumnWouldGetLooserBounds) {
  const auto compare_with = [](double rel, const std::string& second_table) {
    Policy policy = with_fields({{.name = "Total Energy", .bounds = {.rel = rel}}});
    policy.bounds.rel = 0.1;
    const std::string log =
        "N   Total Energy   Memory\n1           -1.5       12\n\n" + second_table;
    return compared(log, replace_all(log, "-2.5", "-2.6"), policy).agree;
  };
  for (const char* row : {"2           -2.5    12 MB\n", "2           -2.5\n",
                          "H        -2.5 eV    12 MB\n", "            -2.5\n"}) {
    const std::string table = std::string("N   Total Energy   Memory\n") + row;
    EXPECT_THAT([&] { compare_with(1e-9, table); },
                ::testing::ThrowsMessage<Error>(
                    ::testing::HasSubstr("line 5 belongs to the title 'Total Energy'")));
    EXPECT_TRUE(compare_with(0.5, table));
  }
  EXPECT_TRUE(compare_with(1e-9, "[INFO]  Total Energy has converged\n1.0 -2.5\n"));
  EXPECT_TRUE(compare_with(1e-9, "N   Total Energy   Memory\nnone of it was computed, see -2.5\n"));
  EXPECT_TRUE(compare_with(1e-9, "The Total Energy is made of\n1.0 -2.5\n"));
  EXPECT_TRUE(compare_with(1e-9, "N   Heat Flux   Memory\n2        -2.5    12 MB\n"));
}

TEST(TextTables, AGreatSortLeavesTheNamesOfALaterTable) {
  std::string log;
  for (int i = 0; i < 2000; ++i) log += "row " + std::string(10'000, 'x') + "\n";
  log += "end\n  N   Total Energy\n xx           -2.5\n";
  const Reading reading = {
      .steps = {{StepKind::kMask, "(x+)"},
                {.kind = StepKind::kSort, .scope = {.from = "^row", .until = "^end"}}}};
  EXPECT_EQ(compared(log, replace_all(log, "-2.5", "-2.6"), {}, reading).first->field,
            "Total Energy");
}

TEST(TextTables, AJoinedRowIsNamedOnlyByTitlesThatAreSpacedAlike) {
  const Reading joining = {
      .steps = {{StepKind::kMask, "(77)"}, {.kind = StepKind::kJoin, .scope = {.from = "0.5"}}}};
  const auto field_of = [&](const std::string& titles) {
    return compared(titles + "\n77 0.5\n-2.5 1\n", titles + "\n77 0.5\n-2.6 1\n", {}, joining)
        .first->field;
  };
  EXPECT_EQ(field_of("N T E P"), "E");
  EXPECT_EQ(field_of("N   T   E   P"), "E");
  EXPECT_EQ(field_of("N   Wall time   E"), "");
}

TEST(TextTables, AMaskThatMakesOneCellOfAValueAndItsUnitGivesTheTableItsNames) {
  const std::string log = "  Wall time   Memory   Energy\n       0.12    12 MB     -2.5\n";
  const Reading hiding = {
      .steps = {{StepKind::kMask, R"((\d+ MB))"}, {StepKind::kDropField, "Wall time"}}};
  EXPECT_TRUE(compared(log, replace_all(log, "0.12", "0.13"), {}, hiding).agree);
  EXPECT_EQ(compared(log, replace_all(log, "-2.5", "-2.6"), {}, hiding).first->field, "Energy");
}

TEST(TextTables, ATableGoesOnAfterAWarning) {
  Policy policy = with_fields({{.name = "Mass", .bounds = {.rel = 1e-12}}});
  policy.bounds.rel = 0.1;
  const std::string start = "Step Mass\n1 2.0\nWARNING: dt reduced\nWarning: again\n2 ";
  const Comparison result = compared(start + "2.0\n", start + "2.1\n", policy);
  EXPECT_FALSE(result.agree);
  EXPECT_EQ(std::tuple(result.first->field, result.first->index), std::tuple("Mass", 1));
}

}  // namespace
}  // namespace assay::testing
