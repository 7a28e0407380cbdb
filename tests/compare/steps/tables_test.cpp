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

TEST(TextTables, OnlyRowsThatFitAreLoosenedOrHidden) {
  const Reading hiding = {.steps = {{StepKind::kDropField, "CPU"}}};
  for (const std::string after : {"energy ", "\nenergy ", "1 2 ", "", "Step Energy\n1 "}) {
    const std::string start = "Step CPU\n0 0.5\n" + after;
    EXPECT_FALSE(compared(start + "1.5", start + "1.6", kLooseCpu).agree) << after;
    EXPECT_FALSE(compared(start + "1.5", start + "1.6", {}, hiding).agree) << after;
  }
}

TEST(TextTables, PrintedBytesThatLookLikeAMarkAreNone) {
  const Reading reading = {.steps = {{StepKind::kMask, "host\\d"}, {StepKind::kDropField, "CPU"}}};
  const auto log = [](double energy, double cpu) {
    return fmt::format("host1  E\x1a\x01g  CPU\n    1  {}  {}\n", energy, cpu);
  };
  EXPECT_TRUE(compared(log(1.5, 0.5), log(1.5, 0.7), {}, reading).agree);
  EXPECT_FALSE(compared(log(1.5, 0.5), log(1.6, 0.5), {}, reading).agree);
}

TEST(TextTables, ABlockUnderACaptionOrInANewParagraphIsNotHidden) {
  const Reading hiding = {.steps = {{StepKind::kDropField, "CPU"}}};
  for (const std::string start : {"Step CPU\n0 0.5\nEigenvalues:\n1 ",
                                  "phase   CPU\nsolve   0.5\n\nThe run has ended\nenergy  "})
    EXPECT_FALSE(compared(start + "1.5", start + "1.6", {}, hiding).agree) << start;
}

TEST(TextTables, ATightColumnHoldsAfterWideWordsAnotherTableAndBeforeARemark) {
  Policy policy = with_fields({{.name = "Energy", .bounds = {.rel = 1e-12}}});
  policy.bounds.rel = 1e-2;
  const std::string table = "Step     Energy    Press\n   1   -100.000    2.500\n";
  const std::string row = "   2   -100.500    2.500\n";
  for (const std::string& rest :
       {"Wrote  restart  OK\n" + row, "INFO\tcheckpoint\twritten\n" + row,
        "\nAtom    Fx    Fy\n   1   0.5   0.5\n   2   0.5   0.5\nResuming dynamics now please\n" +
            row,
        std::string("   2   -100.500   not converged here\n")}) {
    EXPECT_FALSE(
        compared(table + rest, table + replace_all(rest, "100.500", "100.600"), policy).agree)
        << rest;
  }
}

TEST(TextTables, CellsMayBeLabelsMasksOrNumbersThatFortranRanTogether) {
  const Reading hiding = {.steps = {{StepKind::kDropField, "a"}, {StepKind::kDropField, "CPU"}}};
  EXPECT_TRUE(
      compared("atom a x CPU\nH 1 1.0-2.0\n", "atom a x CPU\nH  2  1.0 3.0\n", {}, hiding).agree);
  EXPECT_FALSE(
      compared("atom a x CPU\nH 1 1.0-2.0\n", "atom a x CPU\nH 1 1.1-2.0\n", {}, hiding).agree);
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

// In `log`, {} is a number that moves by 0.4%. The general bounds allow that, and those of `name`
// do not.
bool passes_beside_tight(const std::string& name, const std::string& log) {
  Policy policy = with_fields({{.name = name, .bounds = {.rel = 1e-12}}});
  policy.bounds.rel = 0.01;
  return compared(replace_all(log, "{}", "2.50"), replace_all(log, "{}", "2.51"), policy).agree;
}

bool is_hidden_as(const std::string& name, const std::string& log) {
  return compared(replace_all(log, "{}", "2.50"), replace_all(log, "{}", "7.75"), {},
                  {.steps = {{StepKind::kDropField, name}}})
      .agree;
}

const std::string kTableStart = "Step   Energy   Press\n   1     1.00    1.00\n";

TEST(TextTables, RowsThatFitKeepTheirNamesAfterAnyBreak) {
  for (const char* between :
       {"", "Writing checkpoint", "Writing checkpoint file", "WARNING: dt reduced", "-----",
        "***  restart  ***", "saved step 2 in 0.5 s", "   2     1.00     n/a", "   2     1.00",
        "   2     1.00    1.00  *", "Writing checkpoint\n   2     1.00"}) {
    const std::string start = kTableStart + between + "\n";
    EXPECT_FALSE(passes_beside_tight("Energy", start + "   3     {}    1.00")) << between;
    EXPECT_TRUE(passes_beside_tight("Energy", start + "   3     1.00    {}")) << between;
    EXPECT_TRUE(is_hidden_as("Press", start + "   3     1.00    {}")) << between;
    EXPECT_FALSE(is_hidden_as("Press", start + "   3     {}    1.00")) << between;
  }
}

TEST(TextTables, ARowThatDoesNotFitGetsTheTightestBoundsAndIsNotHidden) {
  for (const char* row :
       {"2 1.00 {} *", "2 {}", "{}", "2 {} failed", "2 1.00 {} (it was taken again)",
        "Flushing all the buffers... 2 1.00 {}", "\nsaved\n2 1.00 1.00 {}"}) {
    EXPECT_FALSE(passes_beside_tight("Energy", kTableStart + row)) << row;
    EXPECT_FALSE(is_hidden_as("Press", kTableStart + row)) << row;
  }
  EXPECT_FALSE(passes_beside_tight("Value", "Term   Value\nbond    1.00\nvan der Waals    {}"));
  for (const char* row : {"Fe {}", "Fe {} 1.00 (it was taken again)"})
    EXPECT_FALSE(passes_beside_tight("q", std::string("Atom q m\nH 1.00 1.00\nsaved\n") + row))
        << row;
}

TEST(TextTables, AMessageHasTheGeneralBounds) {
  for (const char* message :
       {"the force is {} now", "force {}", "force = {}", "\nstep 2 took {} s"})
    EXPECT_TRUE(passes_beside_tight("Energy", kTableStart + message)) << message;
}

TEST(TextTables, AFirstRowThatLacksACellDoesNotCostTheOthersTheirNames) {
  const std::string start = "Step   Energy   Change\n";
  EXPECT_FALSE(passes_beside_tight("Energy", start + "   1     {}\n   2     1.00     1.00"));
  EXPECT_TRUE(passes_beside_tight("Energy", start + "   1     1.00\n   2     1.00     {}"));
  EXPECT_TRUE(is_hidden_as("Change", start + "   1     1.00        -\n   2     1.00     {}"));
}

TEST(TextTables, AlignedTitlesStartANewTable) {
  const std::string log = kTableStart + "Atom    Force  Charge\n   1     {}    1.00\n";
  EXPECT_TRUE(passes_beside_tight("Energy", log));
  EXPECT_FALSE(passes_beside_tight("Force", log));
  EXPECT_FALSE(is_hidden_as("Energy", log));
}

TEST(TextTables, UnderWordsThatMayBeTitlesACellMustPassByBothNames) {
  const std::string log = "Step Energy CPU\n1 1.00 1.00\nAtom Force CPU\n1 {} 1.00\n";
  EXPECT_FALSE(is_hidden_as("Energy", log));
  const std::string other = "Step Energy CPU\n1 1.00 1.00\nsome more words\n";
  EXPECT_FALSE(passes_beside_tight("Energy", other + "1 {} 1.00"));
  EXPECT_FALSE(passes_beside_tight("more", other + "1 {} 1.00"));
  EXPECT_TRUE(passes_beside_tight("Energy", other + "1 1.00 {}"));
  EXPECT_FALSE(is_hidden_as("CPU", other + "1 1.00 {}"));
}

TEST(TextTables, NumbersThatAreLaidOutInAnotherWayAfterABreakAreNotHidden) {
  EXPECT_FALSE(is_hidden_as("Press", kTableStart + "Eigenvalues:\n1 1.00 {}"));
}

TEST(TextTables, RowsKeepTightBoundsWhenTheyGoOnAfterAnotherTable) {
  const std::string start = kTableStart + "Atom   Force\n   1    1.00\nand so on\n";
  EXPECT_FALSE(passes_beside_tight("Energy", start + "   2     {}    1.00"));
  EXPECT_TRUE(passes_beside_tight("Energy", start + "   2     1.00    {}"));
}

TEST(TextTables, TitlesThatCannotBeReadStillBoundTheRowsUnderThem) {
  for (const char* table :
       {"N   Total Energy   Memory\n2           {}    12 MB",
        "N   Total Energy   Memory\n            {}",
        "N   Total Energy   Memory\nH        {} eV    12 MB", "Loop Total Energy T\n1 {} 300.0",
        "Loop Total Energy\n1 {} *", "N\tTotal Energy\n1\t{} *",
        "N   Total Energy   95%\n1           {}   1.0",
        "N   Total Energy\n-             eV\n1           {}",
        "Loop Total Energy T\nStarting the run\n1 {} 300.0"})
    EXPECT_FALSE(passes_beside_tight("Total Energy", table)) << table;
  EXPECT_TRUE(passes_beside_tight(
      "Total Energy", "   Mass   Total Energy\nstep:   0   1.0   2.0\n\nWall clock    {}"));
  EXPECT_TRUE(passes_beside_tight("Total Energy", "N   Heat Flux   Memory\n2        {}    12 MB"));
}

TEST(TextTables, AMaskedStampBeforeEachLineLeavesTheNames) {
  const Reading reading = {
      .steps = {{StepKind::kMask, R"(^(\S+) (\S+))"}, {StepKind::kDropField, "CPU"}}};
  const std::string log = "Mon 12:00:01 Step CPU\nMon 12:00:02 1 0.25\nMon 12:00:03 sum 1.5\n";
  EXPECT_TRUE(compared(log, replace_all(log, "0.25", "0.75"), {}, reading).agree);
  EXPECT_FALSE(compared(log, replace_all(log, "1.5", "1.6"), {}, reading).agree);
}

TEST(TextTables, AFailureInDoubtSaysSo) {
  Policy policy = with_fields({{.name = "Energy"}});
  policy.bounds.rel = 0.1;
  EXPECT_THAT(compared(kTableStart + "2 1.0 2.5 *", kTableStart + "2 1.0 2.6 *", policy).note,
              ::testing::HasSubstr("in doubt which column 1 number belongs to"));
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
