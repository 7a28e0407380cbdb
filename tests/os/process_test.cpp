#include "os/process.h"

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <future>

#include "base/parallel.h"
#include "model/command.h"
#include "os/host.h"
#include "os/interrupt.h"
#include "os/process_table.h"
#include "os/scratch.h"

namespace assay::testing {
namespace {

class Running : public Scratch {
 protected:
  Process script(const std::string& text) const {
    return {.arguments = arguments_of({.script = text}),
            .env = caller_environment(),
            .folder = at(""),
            .stdout_file = at("out"),
            .stderr_file = at("err"),
            .timeout = 60};
  }

  // Script text that starts a process through `starter`, and waits until it has noted its id.
  static std::string start_sleeper(const std::string& starter, const std::string& name) {
    return fmt::format(
        "({0} sh -c 'echo $$ > {1}; exec sleep 600' &); until [ -s {1} ]; do sleep 0.01; done; ",
        starter, name);
  }

  bool is_alive(const std::string& name) const {
    pid_t id = 0;
    std::ifstream(at(name)) >> id;
    return ::kill(id, 0) == 0;
  }
};

TEST_F(Running, KeepsTheStreamsApartAndGivesTheStatus) {
  write_file(at("in"), "input\n");
  Process process = script("cat; echo one >&2; echo two > /dev/stderr; exit 3");
  process.stdin_file = at("in");
  EXPECT_TRUE(run_process(process).exited_with(3));
  EXPECT_EQ(content_of("out"), "input\n");
  EXPECT_EQ(content_of("err"), "one\ntwo\n");
}

TEST_F(Running, LosesNothingOfALargeOutput) {
  EXPECT_TRUE(run_process(script("head -c 5000000 /dev/zero")).exited_with(0));
  EXPECT_EQ(fs::file_size(at("out")), 5'000'000);
  EXPECT_FALSE(fs::exists(at("err")));
}

TEST_F(Running, AnEarlierOutputDoesNotPassForThatOfASilentCommand) {
  run_process(script("echo 1"));
  run_process(script("true"));
  EXPECT_EQ(content_of("out"), "");
}

TEST_F(Running, ACrashCountsEvenInsideAPipeline) {
  EXPECT_EQ(run_process(script("kill -KILL $$")).description, "died of SIGKILL");
  EXPECT_EQ(run_process(script("sh -c 'kill -KILL $$' | cat")).description,
            "exited with status 137 (SIGKILL)");
}

TEST_F(Running, WhatCannotStartIsAValueThatNamesTheCause) {
  Process process = script("true");
  for (const std::string name : {"absent", ""}) {
    process.stdin_file = at(name);
    EXPECT_THAT(run_process(process).description,
                ::testing::StartsWith("could not read its stdin"));
  }
  for (const std::string program : {"no-such-program", "./absent"}) {
    const Exit exit = capture_process({program}, caller_environment()).exit;
    EXPECT_EQ(exit.description, "could not start " + program + ": No such file or directory");
  }
}

TEST_F(Running, AFifoWithNoWriterIsAnEmptyInput) {
  Process process = script("wc -c");
  process.stdin_file = at("fifo");
  ASSERT_EQ(::mkfifo(process.stdin_file.c_str(), 0600), 0);
  EXPECT_TRUE(run_process(process).exited_with(0));
  EXPECT_EQ(content_of("out"), "0\n");
}

TEST_F(Running, NothingOutlivesItsCommandHoweverItDetached) {
  const std::vector<std::string> starters = {"", "setsid", "timeout 600", "setsid env -i"};
  for (size_t i = 0; i < starters.size(); ++i) {
    const std::string name = fmt::format("pid{}", i);
    EXPECT_TRUE(run_process(script(start_sleeper(starters[i], name))).exited_with(0));
    EXPECT_FALSE(is_alive(name)) << starters[i];
  }
}

TEST_F(Running, ATimeoutEndsAGroupThatIgnoresSigterm) {
  Process process = script("trap '' TERM; " + start_sleeper("setsid", "daemon") + "sleep 600");
  // The time runs out only once the daemon is there, however busy the machine is.
  process.other_output = [&] {
    if (fs::exists(at("daemon")) && !content_of("daemon").empty()) process.timeout = 0;
    return 0;
  };
  EXPECT_EQ(run_process(process).kind, Exit::Kind::kTimedOut);
  EXPECT_FALSE(is_alive("daemon"));
}

TEST_F(Running, EndingOneCommandSparesTheChildrenOfAnother) {
  auto other = std::async(std::launch::async, [&] {
    return run_process(script(start_sleeper("setsid", "kept") +
                              start_sleeper("setsid env -i", "unmarked") +
                              "touch ready; until [ -e done ]; do sleep 0.01; done"));
  });
  run_process(
      script("until [ -e ready ]; do sleep 0.01; done; " + start_sleeper("setsid", "ended")));
  EXPECT_FALSE(is_alive("ended"));
  EXPECT_TRUE(is_alive("kept"));
  EXPECT_TRUE(is_alive("unmarked"));
  write_file(at("done"), "");
  EXPECT_TRUE(other.get().exited_with(0));
  EXPECT_FALSE(is_alive("kept"));
  EXPECT_FALSE(is_alive("unmarked"));
}

TEST_F(Running, CommandsOnManyThreadsEachGetTheirOwnResult) {
  parallel_for(100, 8, [](size_t index) {
    const Captured captured = capture_process(
        {"sh", "-c", fmt::format("echo {0}; exit {0}", index)}, caller_environment());
    EXPECT_TRUE(captured.exit.exited_with(static_cast<int>(index))) << captured.exit.description;
    EXPECT_EQ(captured.output, fmt::format("{}\n", index));
  });
}

TEST_F(Running, MaxOutputCountsBothStreamsAndIncludesItsEnd) {
  const auto kind_of = [&](const std::string& text) {
    Process process = script(text);
    process.max_output = 4;
    return run_process(process).kind;
  };
  EXPECT_EQ(kind_of("echo 1; echo 2 >&2"), Exit::Kind::kExited);
  EXPECT_EQ(kind_of("echo 1; echo 22 >&2"), Exit::Kind::kTooMuchOutput);
  EXPECT_EQ(kind_of("yes"), Exit::Kind::kTooMuchOutput);
}

TEST_F(Running, MaxOutputCountsFilesDuringAndAfterTheRun) {
  for (const char* text : {"true", "sleep 600"}) {
    Process process = script(text);
    process.max_output = 10;
    process.other_output = [] { return 11; };
    EXPECT_EQ(run_process(process).description, "wrote more than max_output (10 B)");
  }
}

TEST_F(Running, AFullDiskIsAnErrorAndEndsTheCommand) {
  Process process = script("echo $$ > leader; echo 1; sleep 600");
  process.stdout_file = "/dev/full";
  EXPECT_THAT([&] { run_process(process); }, fails_with("No space left"));
  EXPECT_FALSE(is_alive("leader"));
}

TEST_F(Running, SigtermEndsTheCommandAndThenTheProcess) {
  const auto interrupted_run = [&] {
    try {
      run_process(script("echo $$ > leader; kill $PPID; sleep 600"));
    } catch (const Interrupted& interrupted) {
      if (is_alive("leader")) return;
      remove_tree(at(""));
      interrupted.end_process();
    }
  };
  // A plain fork would share the descriptor that signals an interrupt with the other tests.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(interrupted_run(), ::testing::KilledBySignal(SIGTERM), "");
}

TEST_F(Running, AHelperThatForwardsTheOutputMayFinish) {
  const std::string slow_tee =
      "{ text=$(cat); for ((i = 0; i < 2000; i++)); do :; done; echo $text; }";
  EXPECT_TRUE(run_process(script("exec > >(" + slow_tee + "); echo last")).exited_with(0));
  EXPECT_EQ(content_of("out"), "last\n");
}

TEST(ProcessTable, ListsAChildUntilItIsReaped) {
  const pid_t child = ::fork();
  if (child == 0) ::_exit(0);
  ASSERT_GT(child, 0);
  EXPECT_EQ(std::ranges::count(own_children(), child), 1);
  EXPECT_EQ(std::ranges::count(own_children(), ::getpid()), 0);
  ASSERT_EQ(::waitpid(child, nullptr, 0), child);
  EXPECT_EQ(std::ranges::count(own_children(), child), 0);
}

}  // namespace
}  // namespace assay::testing
