// A project whose commands are never started: a fake notes each, and answers for it.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "base/text.h"
#include "execute/command_runner.h"
#include "model/run_status.h"
#include "os/files.h"
#include "rules/project.h"

namespace assay::testing {

struct Call {
  std::string command;
  std::string variant;
  int count = 0;  // of this command for this variant, from 1
  const Process& process;
};

struct Answer {
  std::string output = "1.5\n";
  int status = 0;
};

class FakeCommands : public ::testing::Test, private CommandRunner {
 protected:
  FakeCommands() { suite("[new]"); }

  void suite(const std::string& candidates) const {
    write("rules/suite.yaml", "reference: ref\ncandidates: " + candidates +
                                  "\nvariants: {ref: {}, new: {}, other: {}}\n");
  }
  void write(const std::string& name, const std::string& text) const {
    replace_file(root() / name, text);
  }
  void rule(const std::string& text, const std::string& name = "b") const {
    write("rules/" + name + ".yaml", text);
  }
  const fs::path& root() const { return folder_.path(); }

  Project project() const { return {root(), root() / ".assay"}; }
  CommandRunner& runner() { return *this; }
  void forget_calls() { calls_.clear(); }

  // "make:ref make:new go:ref go:new wait go:ref".
  std::string order() const { return join(calls_, " "); }
  int count(const std::string& call) const {
    return static_cast<int>(std::ranges::count(calls_, call));
  }

  void answer(std::function<Answer(const Call&)> how) { answer_ = std::move(how); }

 private:
  Exit run(const Process& process) override {
    Call call = {process.arguments.back(), process.env.at("ASSAY_VARIANT"), 0, process};
    {
      const std::lock_guard lock(mutex_);
      calls_.push_back(call.command + ":" + call.variant);
      call.count = count(calls_.back());
    }
    const Answer given = answer_(call);
    write_file(process.stdout_file, given.output);
    return {Exit::Kind::kExited, given.status, 0.1, describe_exit_status(given.status)};
  }

  void wait_until(std::chrono::steady_clock::time_point /*time*/) override {
    const std::lock_guard lock(mutex_);
    if (calls_.empty() || calls_.back() != "wait") calls_.emplace_back("wait");
  }

  TemporaryFolder folder_;
  std::function<Answer(const Call&)> answer_ = [](const Call&) { return Answer(); };
  std::mutex mutex_;
  std::vector<std::string> calls_;
};

}  // namespace assay::testing
