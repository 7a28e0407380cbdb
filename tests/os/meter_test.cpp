#include "os/meter.h"

#include <gtest/gtest.h>

#include <csignal>

#include "os/host.h"

namespace assay {
namespace {

Process metered_script(const std::string& script) {
  return {.arguments = {"bash", "-c", script},
          .env = caller_environment(),
          .stdout_file = "/dev/null",
          .stderr_file = "/dev/null"};
}

// It fills a buffer of that many megabytes.
std::string filling(int megabytes) {
  return "dd if=/dev/zero of=/dev/null count=1 bs=" + std::to_string(megabytes) + "M";
}

TEST(Meter, MemoryIsThatOfTheLargestProcessAndNotOfTheCaller) {
  const std::string ballast(size_t{200} << 20, 'x');
  EXPECT_LT(run_under_meter(metered_script(":")).usage.memory_bytes, ballast.size() / 10);
  const double two = run_under_meter(metered_script(filling(40) + " & " + filling(50) + "; wait"))
                         .usage.memory_bytes;
  EXPECT_NEAR(two, 53e6, 5e6);
}

TEST(Meter, AnOrphanCounts) {
  EXPECT_GT(
      run_under_meter(metered_script("(" + filling(50) + " &) | cat; sleep .3")).usage.memory_bytes,
      50e6);
}

TEST(Meter, ItEndsAsTheProgramDoes) {
  EXPECT_TRUE(run_under_meter(metered_script("exit 127")).exited_with(127));
  const Exit died = run_under_meter(metered_script("kill -SEGV $$"));
  EXPECT_EQ(std::pair(died.kind, died.code), std::pair(Exit::Kind::kSignalled, SIGSEGV));
  EXPECT_EQ(run_under_meter({.arguments = {"/no/such/program"}}).kind, Exit::Kind::kNotStarted);
}

TEST(Meter, TheProgramLeadsItsGroupAndEndsWithItsTime) {
  EXPECT_TRUE(run_under_meter(metered_script("kill -0 -- -$$")).exited_with(0));
  Process endless = metered_script("trap '' TERM; exec sleep 98.76");
  endless.timeout = 0.1;
  EXPECT_EQ(run_under_meter(endless).kind, Exit::Kind::kTimedOut);
  EXPECT_FALSE(
      run_process(metered_script("grep -qsa 'sleep.98[.]76' /proc/[0-9]*/cmdline")).exited_with(0));
}

// Virtual machines mostly have no counter of instructions, so page faults stand in for them.
TEST(Meter, APerfEventIsCountedInAllProcesses) {
  const auto faults = [](const std::string& script) {
    return run_under_meter(metered_script(script), "1:2").usage.instructions;
  };
  const double one = faults("bash -c :; :");
  if (one == 0) GTEST_SKIP() << "perf_event_open is not allowed here";
  EXPECT_GT(faults("for i in {1..10}; do bash -c :; done"), 4 * one);
}

}  // namespace
}  // namespace assay
