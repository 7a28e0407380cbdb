#include <fmt/format.h>

#include "support/two_sides.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class FieldReports : public TwoSides {
 protected:
  void SetUp() override {
    rule(
        "run: cp \"$ASSAY_PROJECT/$SIDE.csv\" out.csv\noutputs: [{file: out.csv, format: csv}]\n"
        "normalize: [{drop_field: cpu}]\n");
    write("ref.csv", "temp,<err>,cpu\n300.0,1e-17,1\n310.0,1e-17,2\n");
    write("new.csv", "cpu,temp,<err>\n7,300.3,1e-17\n8,341.0,2e-17\n");
  }
};

TEST_F(FieldReports, GiveARowToEachFieldThatDiffers) {
  const Outcome outcome = assay("run --html page.html --markdown page.md");
  EXPECT_EQ(outcome.status, 1);
  for (const std::string& text : {outcome.out, read("page.md")})
    EXPECT_THAT(text, ::testing::ContainsRegex("temp +2 +2 +31 +10.0% +line 3: 310.0 -> 341.0"));
  EXPECT_THAT(read("page.html"), HasSubstr("<td>&lt;err&gt;</td>"));
  EXPECT_THAT(read("page.html"), HasSubstr("Where the relative error lies in temp"));
}

TEST_F(FieldReports, ReviewProposesBoundsThatAbsorbTheDrift) {
  shell("cp new.csv moved.csv; cp ref.csv new.csv");
  save_baselines();
  shell("cp moved.csv ref.csv; cp moved.csv new.csv");
  ASSERT_EQ(verdicts(), "baseline-drift");
  const std::string review = assay("baseline review").out;
  EXPECT_THAT(review, ::testing::ContainsRegex("or, under fields: .*and under fields: "));
  std::string entries;
  for (size_t at = 0; (at = review.find("{name:", at)) != std::string::npos; ++at)
    entries += review.substr(at, review.find('}', at) + 1 - at) + ",";
  EXPECT_THAT(entries, ::testing::AllOf(HasSubstr("abs: 1.1e-17"), HasSubstr("rel: 0.11")));
  rule(read("rules/b.yaml") + "baseline: {policy: tolerance, fields: [" + entries + "]}\n");
  EXPECT_EQ(verdicts(), "pass");
  EXPECT_THAT(assay("baseline review").out, HasSubstr("no baseline would change, by the run 2"));
}

TEST_F(FieldReports, ExplainListsTheFieldsAndWhichAreHidden) {
  assay("run");
  EXPECT_THAT(assay("explain b").out, ::testing::ContainsRegex("drop 1 \\| cpu"));
}

// The files are written by the libraries' own tools.
class LibraryFormats : public Sandbox {
 protected:
  void SetUp() override {
    const auto helpers = program_path().parent_path() / "lib/assay";
    if (!std::filesystem::exists(helpers / "assay-hdf5") ||
        !std::filesystem::exists(helpers / "assay-netcdf"))
      GTEST_SKIP() << "built without libhdf5-dev or libnetcdf-dev";
    if (shell("command -v ncgen && /usr/bin/python3 -c 'import h5py'").status != 0)
      GTEST_SKIP() << "needs netcdf-bin and python3-h5py";
  }

  // Runs `statements` with the file `f`, for NAME.h5 of each name, which they see as `n`.
  void make_hdf5(const std::string& names, const std::string& statements) const {
    write("make.py",
          "import h5py, sys, numpy as np\ndef fill(f, n):" + statements +
              "\nfor n in sys.argv[1:]:\n  with h5py.File(n + '.h5', 'w') as f: fill(f, n)\n");
    const Outcome outcome = shell("/usr/bin/python3 make.py " + names);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }

  void make_netcdf(const std::string& name, const std::string& kind, const std::string& cdl) const {
    write("in.cdl", "netcdf x {" + cdl + "}");
    const Outcome outcome = shell("ncgen -k " + kind + " -o " + name + " in.cdl");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }

  // The variants a and b each give a copy of `file` as their output, out.h5.
  Outcome run_on_copies_of(const std::string& file) const {
    write("rules/suite.yaml",
          "reference: a\ncandidates: [b]\nvariants: {a: {}, b: {env: {B: 1}}}\n");
    write("rules/b.yaml", "run: cp \"$ASSAY_PROJECT/" + file + "\" out.h5\noutputs: [out.h5]\n");
    return assay("run");
  }

  std::string first_field(const std::string& arguments) const {
    const Outcome outcome = assay("compare --json - " + arguments);
    if (outcome.status != 1) return outcome.status == 0 ? "agree" : outcome.err;
    return outcome.json()["first"]["field"];
  }
};

TEST_F(LibraryFormats, EveryKindOfHdf5ObjectIsCompared) {
  const std::vector<std::string> fields = {
      "scalar",    "half", "fixed",      "varying",      "table.id",  "table.at.xy",
      "table.tag", "z",    "flags",      "soft",         "pointer",   "blob",
      "empty",     "null", "group@size", "group/deep/x", "group/loop"};
  std::string names = "same";
  for (size_t i = 0; i < fields.size(); ++i) names += " " + std::to_string(i);
  make_hdf5(names, R"(
  d = [int(n == str(i)) for i in range(17)]
  f['scalar'] = 1.0 + d[0]
  f['half'] = np.float16([1, 2 + d[1]])
  f['fixed'] = np.array([b'a', b'b' * (1 + d[2])], 'S4')
  f['varying'] = ['a\nb', 'c' * (1 + d[3])]
  f['table'] = np.array([(d[4], ([0, d[5]],), 'x' * d[6])], [('id', 'i8'), ('at', [('xy', 'f4', 2)]), ('tag', h5py.string_dtype())])
  f['z'] = [1 + d[7] * 1j]
  f['flags'] = [True, bool(d[8])]
  f['soft'] = h5py.SoftLink(['/scalar', '/nowhere'][d[9]])
  f['pointer'] = f[['z', 'half'][d[10]]].ref
  f['blob'] = np.void(bytes([1, d[11]]))
  f['empty'] = np.zeros((0, 3 + d[12]))
  f['null'] = h5py.Empty(['f4', 'i4'][d[13]])
  f['group/deep/x'] = [d[15]]
  f['group'].attrs['size'] = d[14]
  f['group/loop'] = f[['/', 'group'][d[16]]]
  f.create_group('nothing'))");
  EXPECT_EQ(first_field("same.h5 <(cat same.h5) --rel 1e-9"), "agree");
  for (size_t i = 0; i < fields.size(); ++i)
    EXPECT_EQ(first_field("same.h5 " + std::to_string(i) + ".h5 --rel 1e-9"), fields[i]);
}

TEST_F(LibraryFormats, StorageDoesNotCountAndAnElementIsNamedByItsCoordinates) {
  make_hdf5("plain packed wrong", R"(
  x = np.arange(3 * 300 * 500.0).reshape(3, 300, 500)
  x[2, 170, 4] += n == 'wrong'
  f.create_dataset('g/x', data=x, **({} if n == 'plain' else dict(dtype='>f8', chunks=(2, 64, 64), compression='gzip'))))");
  EXPECT_EQ(first_field("plain.h5 packed.h5"), "agree");
  EXPECT_THAT(assay("compare plain.h5 wrong.h5").out, HasSubstr("g/x[2, 170, 4]"));
  EXPECT_EQ(assay("compare plain.h5 wrong.h5 --drop-field /g/x --allow-empty").status, 0);
}

TEST_F(LibraryFormats, WhatCannotBeComparedIsRefusedByNameUnlessItIsDropped) {
  make_hdf5("link outside huge lists wide", R"(
  f['x'] = 1.5
  if n == 'link': f['odd'] = h5py.ExternalLink('lists.h5', '/x')
  if n == 'outside': f.create_dataset('odd', (1,), 'f8', external=[('raw', 0, 8)])
  if n == 'huge': f.create_dataset('odd', (2**25, 2**25), 'f8', chunks=(8, 8))
  if n == 'lists': f.create_dataset('odd', (1,), h5py.vlen_dtype('f8'))
  if n == 'wide': f['odd'] = np.longdouble([1]))");
  for (const std::string name : {"link", "outside", "huge", "lists", "wide"}) {
    const std::string both = fmt::format("{0}.h5 {0}.h5 ", name);
    EXPECT_THAT(first_field(both + "--format hdf5"), HasSubstr("the field 'odd'")) << name;
    EXPECT_EQ(first_field(both + "--format hdf5 --drop-field odd"), "agree") << name;
    const bool lies_in_the_file = name == "lists" || name == "wide";
    EXPECT_THAT(first_field(both + "--rel 1e-9"),
                HasSubstr(lies_in_the_file ? "agree" : "the field 'odd'"))
        << name;
  }
}

TEST_F(LibraryFormats, AFieldThatCountsOnlyAsBytesHidesNothingElse) {
  make_hdf5("plain other link nan", R"(
  f['a'] = np.longdouble([1 + (n == 'other')])
  f['z'] = h5py.ExternalLink('plain.h5', '/a') if n == 'link' else np.nan if n == 'nan' else 1.5)");
  EXPECT_EQ(first_field("plain.h5 plain.h5"), "agree");
  EXPECT_THAT(first_field("plain.h5 other.h5"), HasSubstr("the field 'a'"));
  EXPECT_THAT(first_field("link.h5 link.h5"), HasSubstr("the field 'z'"));
  const Outcome outcome = run_on_copies_of("nan.h5");
  EXPECT_NE(outcome.status, 0);
  EXPECT_THAT(outcome.out, HasSubstr("element 0 of 'z'"));
}

TEST_F(LibraryFormats, AFieldThatCannotBeComparedBlamesNobody) {
  make_hdf5("a b", " f['wide'] = np.longdouble([ord(n)])");
  const Outcome outcome = run_on_copies_of("$ASSAY_VARIANT.h5");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out, HasSubstr("cannot compare 'out.h5': the field 'wide'"));
}

TEST_F(LibraryFormats, DataThatNeedAMissingPluginCountAsBytes) {
  make_hdf5("hdf5 netcdf", R"(
  f.create_dataset('x', data=np.ones(1000), compression='lzf')
  if n == 'netcdf': f.attrs['_NCProperties'] = np.bytes_('version=2'))");
  for (const std::string name : {"hdf5", "netcdf"}) {
    const std::string both = fmt::format("{0}.h5 {0}.h5", name);
    EXPECT_EQ(first_field(both), "agree") << name;
    EXPECT_THAT(first_field(both + " --format " + name), HasSubstr("'x' needs a plugin")) << name;
  }
}

TEST_F(LibraryFormats, AFillValueWidensNoBound) {
  const std::string start = "dimensions: n = 3; variables: float v(n); data: v = ";
  make_netcdf("a.nc", "classic", start + "1, 2, _;");
  make_netcdf("near.nc", "nc4", start + "1.001, 2, _;");
  make_netcdf("far.nc", "nc4", start + "1.1, 2, _;");
  write("rule.yaml", "current: {policy: tolerance, why: x, fields: [{name: v, scaled: 1e-3}]}");
  EXPECT_EQ(first_field("a.nc near.nc --rule rule.yaml"), "agree");
  EXPECT_EQ(first_field("a.nc far.nc --rule rule.yaml"), "v");
}

TEST_F(LibraryFormats, NoMissingValueOfAnyTypeWidensABound) {
  write("rule.yaml", "current: {policy: tolerance, why: x, fields: [{name: v, scaled: 1e-6}]}");
  for (const auto& [variable, last] :
       {std::pair("float v(n); v:missing_value = 1e15;", "1e15"),
        {"double v(n); v:missing_value = 1e15f;", "1e15"},
        {"float v(n); v:missing_value = -999.f;", "_"},
        {"float v(n); v:_FillValue = -1.f; v:missing_value = -2., 1e15;", "1e15"},
        {"float v(n); v:missing_value = \"1e15\";", "1e15"}}) {
    for (const auto& [name, value] : {std::pair("a", "281"), {"near", "281.0001"}, {"far", "331"}})
      make_netcdf(
          name, "nc4",
          fmt::format("dimensions: n = 2; variables: {} data: v = {}, {};", variable, value, last));
    EXPECT_EQ(first_field("a near --rule rule.yaml"), "agree") << variable;
    EXPECT_EQ(first_field("a far --rule rule.yaml"), "v") << variable;
    // Only libnetcdf knows the fill value that no attribute declares.
    if (last == std::string("_")) continue;
    EXPECT_EQ(first_field("a far --rule rule.yaml --format hdf5"), "v") << variable;
  }
}

TEST_F(LibraryFormats, NoToleranceLetsAValueBecomeAMissingOneInALongArray) {
  make_hdf5("a b", R"(
  x = np.full(600000, 5.5 + (n == 'b') * 1e-6)
  x[590000] = -999 if n == 'b' else -998.9
  f['x'] = x
  f['x'].attrs['_FillValue'] = -1.0
  f['x'].attrs['missing_value'] = -999)");
  EXPECT_EQ(first_field("a.h5 b.h5 --rel 1e-2"), "x");
}

TEST_F(LibraryFormats, AUserBlockIsPassedOverButATarArchiveIsNone) {
  write("make.py", R"(import h5py
for name, value, size in (('a', 1.5, 512), ('near', 1.5 + 1e-13, 4096), ('far', 2.5, 512)):
  with h5py.File(name, 'w', userblock_size=size) as f: f['x'] = [value]
  open(name, 'r+b').write(name.encode()))");
  ASSERT_EQ(shell("/usr/bin/python3 make.py").status, 0);
  EXPECT_EQ(first_field("a <(cat near) --rel 1e-9"), "agree");
  EXPECT_EQ(first_field("a far --rel 1e-9"), "x");
  make_hdf5("plain", " f['x'] = 1.5");
  shell("for n in 1 2; do echo $n > more; tar cf $n.tar plain.h5 more; done");
  EXPECT_EQ(assay("compare 1.tar 2.tar").status, 1);
}

TEST_F(LibraryFormats, WhatLibnetcdfLeavesOutIsRefusedByName) {
  make_netcdf("plain.nc", "nc4", R"(dimensions: x = 2; y = 1; z = 1;
      variables: double x(x); double y(x); data: x = 1, 2; y = 3, 4; group: g { variables: int i; })");
  EXPECT_EQ(first_field("plain.nc plain.nc --format netcdf"), "agree");
  write("add.py", R"(import h5py, sys
with h5py.File(sys.argv[1], 'a') as f:
  f['g/psi'] = [float(sys.argv[2]) + 1j]
  f['g/psi'].attrs['units'] = 1)");
  shell("for n in 1 2; do cp plain.nc $n.nc; /usr/bin/python3 add.py $n.nc $n; done");
  for (const std::string files : {"1.nc 2.nc", "plain.nc 2.nc", "1.nc 2.nc --format netcdf"}) {
    EXPECT_THAT(first_field(files), HasSubstr("'g/psi' is one that libnetcdf leaves out"));
    EXPECT_EQ(first_field(files + " --drop-field g/psi"), "agree");
  }
  EXPECT_EQ(first_field("1.nc 2.nc --format hdf5"), "g/psi");
  EXPECT_EQ(first_field("1.nc 1.nc"), "agree");
  write("link.py",
        "import h5py\nwith h5py.File('plain.nc', 'a') as f: f['far'] = h5py.ExternalLink('1.nc', "
        "'x')");
  shell("/usr/bin/python3 link.py");
  EXPECT_THAT(first_field("plain.nc plain.nc"), HasSubstr("'far' is a link to another file"));
}

TEST_F(LibraryFormats, NoAbsoluteBoundCoversAScaleFactor) {
  for (const std::string attribute : {"add_offset", "scale_factor"}) {
    const std::string start = "variables: short v; v:" + attribute;
    make_netcdf("a.nc", "classic", start + " = 0.0001; data: v = 7;");
    make_netcdf("b.nc", "classic", start + " = 0.0009; data: v = 7;");
    EXPECT_EQ(first_field("a.nc b.nc --abs 1e-3"),
              attribute == "add_offset" ? "agree" : "v@scale_factor");
  }
}

TEST_F(LibraryFormats, EveryKindOfNetcdfVariableIsCompared) {
  const std::string cdl = R"(
    types: compound pair { int id; double at(2); }; byte enum sky { clear = 0, dull = 1 };
    dimensions: x = 2; y = 2;
    variables: char name(x, y); string word; pair p; sky s; short grid(x, y); grid:units = "K";
    data: name = "a", "bc"; word = "one"; p = {7, {1.5, 2.5}}; s = clear; grid = 1, 2, 3, 4;
    group: inner { variables: double t; data: t = 9.5; })";
  make_netcdf("a.nc", "nc4", cdl);
  const std::vector<std::array<std::string, 3>> changes = {{"bc", "bd", "name"},
                                                           {"one", "two", "word"},
                                                           {"2.5", "3.5", "p.at"},
                                                           {"s = clear", "s = dull", "s"},
                                                           {"grid(x, y)", "grid(y, x)", "grid"},
                                                           {"\"K\"", "\"C\"", "grid@units"},
                                                           {"9.5", "8.5", "inner/t"}};
  for (const auto& [from, to, field] : changes) {
    make_netcdf("b.nc", "nc4", std::string(cdl).replace(cdl.find(from), from.size(), to));
    EXPECT_EQ(first_field("a.nc b.nc --rel 1e-9"), field);
  }
  EXPECT_EQ(first_field("a.nc a.nc --format hdf5"), "agree");
}

TEST_F(LibraryFormats, AClassicFileThatIsCutShortIsRefusedThoughItEndedInZeros) {
  for (const char* kind : {"classic", "nc6"}) {
    make_netcdf("a.nc", kind,
                "dimensions: n = 2; variables: double v(n); v:units = \"K\"; data: v = 1, 0;");
    EXPECT_EQ(first_field("a.nc a.nc"), "agree");
    EXPECT_THAT(first_field("a.nc <(head -c -1 a.nc)"), HasSubstr("cut short"));
  }
}

// A copy of assay finds its helpers beside itself.
TEST_F(LibraryFormats, AMissingOrCrashingLibraryIsNamedAndNeverAPass) {
  make_hdf5("a", " f['x'] = 1.5");
  shell("mkdir -p own/lib/assay; cp \"$(command -v assay)\" own/");
  const std::string compare = "own/assay compare a.h5 a.h5";
  EXPECT_EQ(shell(compare).status, 0);
  EXPECT_THAT(shell(compare + " --rel 1e-9").err, HasSubstr("libhdf5-dev"));
  for (const auto& [script, message] :
       {std::pair("exit 127", "libhdf5-dev"), std::pair("kill -SEGV $$", "SIGSEGV"),
        std::pair("kill -PROF $$", "stopped making progress")}) {
    write("own/lib/assay/assay-hdf5", std::string("#!/bin/sh\n") + script);
    const Outcome outcome = shell("chmod +x own/lib/assay/*; " + compare + " --rel 1e-9");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

TEST_F(FieldReports, AToleranceForFortranRecordsNeedsTheirType) {
  const std::string start = "run: echo\noutputs: [{file: fort.10, format: fortran}]\n";
  rule(start);
  EXPECT_EQ(assay("list").status, 0);
  for (const char* policy : {"current: {policy: rounding, why: x}", "baseline: {policy: tolerance}",
                             "current: [{policy: tolerance, why: x, candidates: [new]}]"}) {
    rule(start + policy);
    EXPECT_THAT(assay("list").err, ::testing::ContainsRegex("b.yaml:2: .*dtype")) << policy;
  }
  const Outcome outcome = assay("compare ref.csv new.csv --format fortran --rel 1e-6");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("--dtype"));
}

TEST_F(FieldReports, LinesThatCannotMeanWhatTheySayGetAWarning) {
  const std::string bounds =
      "current: {policy: tolerance, why: x, lines: [{match: '^t', rel: 0.5}]}\n";
  rule(read("rules/b.yaml") + bounds);
  shell("cp ref.csv new.csv");
  EXPECT_THAT(assay("run").out, HasSubstr("'lines' applies only to text"));
  rule("run: echo t 1.0; echo E 2.0\nnormalize: [{join: true}]\n" + bounds);
  EXPECT_THAT(assay("run").out, HasSubstr("loosens every number that was joined"));
}

}  // namespace
}  // namespace assay::testing
