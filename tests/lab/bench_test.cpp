#include "lab/bench.h"

#include <atomic>
#include <thread>

#include "base/parallel.h"
#include "lab/expectation.h"
#include "lab/sample.h"
#include "support/fake_commands.h"

namespace assay::testing {
namespace {

using namespace std::chrono_literals;

// Every run appends its command to the file `log` in its folder, and prints that file.
Answer append_to_log(const Call& call) {
  const fs::path log = call.process.folder / "log";
  const std::string text = (is_present(log) ? read_file(log, 1000) : "") + call.command + " ";
  write_file(log, text);
  return {text};
}

class BenchTest : public FakeCommands {
 protected:
  BenchTest() { answer(append_to_log); }

  void open(const std::string& text, const ScratchUse& use = {}, size_t jobs = 1) {
    bench_.reset();
    lab_.reset();
    rule(text);
    plan_ = make_plan(project(), {.jobs = jobs});
    lab_.emplace(plan_, LabOptions{.runner = &runner()}, use);
    bench_.emplace(*lab_, 0);
    forget_calls();
  }

  Bench& bench() { return *bench_; }
  Lab& lab() { return *lab_; }
  const Plan& plan() const { return plan_; }
  const Mode& mode(const std::string& name) const { return *plan_.benchmarks[0].find_mode(name); }

  Capture capture(const std::string& name, const HowToRun& how = {}, size_t side = 0) {
    return bench().run(bench().build(mode(name), plan_.sides[side]), mode(name), how);
  }
  std::string printed(const std::string& name, const HowToRun& how = {}, size_t side = 0) {
    return read_file(capture(name, how, side).folder / kStdout, 1000);
  }

  // Each of the plan's benchmarks runs once on the reference, all at the same time.
  void run_all_cases() {
    bench_.reset();
    lab_.emplace(plan_, LabOptions{.runner = &runner()});
    parallel_for(plan_.benchmarks.size(), plan_.request.jobs, [&](size_t index) {
      Bench own(*lab_, index);
      const Mode& only = own.benchmark().modes[0];
      EXPECT_FALSE(own.run(own.build(only, plan_.reference()), only).failure);
    });
  }

 private:
  Plan plan_;
  std::optional<Lab> lab_;
  std::optional<Bench> bench_;
};

constexpr const char* kThreeModes = "{build: make, modes: {a: {run: a}, b: {run: b}, c: {run: c}}}";

TEST_F(BenchTest, ARunFindsTheBuildAndTheEarlierModesWhateverRanBefore) {
  for (const bool repeats : {true, false}) {
    open(kThreeModes, {.repeats = repeats});
    for (const auto& [name, expected] : {std::pair("c", "make a b c "),
                                         {"c", "make a b c "},
                                         {"a", "make a "},
                                         {"c", "make a b c "},
                                         {"b", "make a b "}})
      EXPECT_EQ(printed(name), expected) << repeats;
    EXPECT_EQ(count("make:ref"), repeats ? 1 : 2);
  }
}

TEST_F(BenchTest, ModesInTheirOrderRunOnceEach) {
  open(kThreeModes);
  for (const char* name : {"a", "b", "c"}) capture(name);
  EXPECT_EQ(order(), "make:ref a:ref b:ref c:ref");
}

TEST_F(BenchTest, OnlyModesOfTheSameBuildAndSideComeEarlier) {
  open(
      "{build: make, modes: {slow: {run: slow, purpose: performance}, other: {run: other, build: "
      "cc}, skipped: {run: skipped, skip: why}, theirs: {run: theirs, variants: [ref, other]}, a: "
      "{run: a}}}");
  EXPECT_EQ(printed("a", {}, 1), "make a ");
  EXPECT_EQ(printed("slow", {}, 1), "make a slow ");
}

TEST_F(BenchTest, TimedRunsDoNotRunTheEarlierModesEachTime) {
  open(kThreeModes);
  for (int run = 0; run < 6; ++run) EXPECT_EQ(printed("b", {.is_timed = true}), "make a b ");
  EXPECT_EQ(count("a:ref"), 2);
}

TEST_F(BenchTest, NoModeReadsWhatARunUnderAPreloadWrote) {
  open(kThreeModes);
  capture("a", {.preload = Preload{"no-such-library.so"}});
  EXPECT_EQ(printed("b"), "make a b ");
}

TEST_F(BenchTest, OnlyTimedRunsKeepTheirTemporaryFiles) {
  open("{build: make, run: go}");
  answer([](const Call& call) {
    const fs::path folder = call.process.env.at("TMPDIR");
    const size_t found = list_folder(folder).size();
    write_file(folder / std::to_string(found), "");
    return Answer{std::to_string(found)};
  });
  EXPECT_EQ(printed("default") + printed("default") + printed("default", {}, 1), "000");
  EXPECT_EQ(printed("default", {.is_timed = true}), "1");
}

TEST_F(BenchTest, AnOwnBuildHasItsVariantAndItsEditAndGoesWithItsFiles) {
  open("{build: make, run: go}");
  BuildRef build = bench().build(
      mode("default"), {.side = &plan().reference(),
                        .variant = [](const fs::path&) { return Variant{.name = "made-up"}; },
                        .edit = [](const fs::path& copy) { write_file(copy / "log", "edited "); }});
  const Capture run = bench().run(build, mode("default"));
  EXPECT_EQ(read_file(run.folder / kStdout, 100), "edited make go ");
  EXPECT_EQ(order(), "make:made-up go:made-up");
  const Build made = build->made();
  build.reset();
  EXPECT_FALSE(fs::exists(made.parent) || fs::exists(run.folder));
}

TEST_F(BenchTest, AFailedBuildIsEveryRunsFailure) {
  open(kThreeModes);
  answer([](const Call&) { return Answer{"error: no", 2}; });
  EXPECT_EQ(capture("b").failure->stage, Stage::kBuild);
  EXPECT_THROW(expectation_from(bench(), mode("b"), capture("b")), ReferenceFailed);
  EXPECT_EQ(order(), "make:ref");
}

class SharedBuildTest : public BenchTest {
 protected:
  // Returns the folders in which the cases ran.
  std::set<fs::path> run_cases(bool holds_its_path, std::chrono::milliseconds building,
                               std::chrono::milliseconds running) {
    open("{each: {N: 1..4}, build: make, run: go $N}", {}, 4);
    std::mutex mutex;
    std::set<fs::path> folders;
    answer([&](const Call& call) {
      const fs::path& folder = call.process.folder;
      const std::string content = holds_its_path ? folder.native() : "anywhere";
      if (call.command == "make") {
        write_file(folder / "made", content);
      } else {
        EXPECT_EQ(list_folder(folder), std::vector<std::string>{"made"});
        EXPECT_EQ(read_file(folder / "made", 1000), content);
        write_file(folder / "made", "spoiled");
        write_file(folder / "left", "");
        const std::lock_guard lock(mutex);
        folders.insert(folder);
      }
      std::this_thread::sleep_for(call.command == "make" ? building : running);
      return Answer();
    });
    run_all_cases();
    return folders;
  }
};

TEST_F(SharedBuildTest, OneThatDoesNotHoldItsPathIsMadeOnceAndCopied) {
  EXPECT_GT(run_cases(false, 0ms, 500ms).size(), 1);
  EXPECT_EQ(count("make:ref"), 1);
}

TEST_F(SharedBuildTest, ShortRunsTakeTurnsAtThePathThatASlowBuildHolds) {
  EXPECT_EQ(run_cases(true, 2000ms, 0ms).size(), 1);
  EXPECT_EQ(count("make:ref"), 1);
}

TEST_F(SharedBuildTest, AQuickBuildThatHoldsItsPathIsMadeAgainForLongRuns) {
  const size_t folders = run_cases(true, 0ms, 1000ms).size();
  EXPECT_GT(folders, 1);
  EXPECT_EQ(count("make:ref"), folders);
}

TEST_F(BenchTest, ASampleHasTheTimerOfWhatTheProgramItselfPrinted) {
  open(
      "{run: go, outputs: [{file: stdout, through: filter}], timer: {match: 'time (.*)', unit: "
      "s}}");
  answer([](const Call& call) {
    return Answer{call.command == "go" && call.count == 1 ? "time 7\n" : "1.5\n"};
  });
  Capture timed = capture("default");
  EXPECT_EQ(take_sample(timed, mode("default"))->timer->matches, 1);
  Capture silent = capture("default");
  EXPECT_FALSE(take_sample(silent, mode("default")));
  EXPECT_THAT(silent.failure->reason, ::testing::HasSubstr("matches the timer"));
}

}  // namespace
}  // namespace assay::testing
