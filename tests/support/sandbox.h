// A scratch project, in which end-to-end tests run the built program as a user would.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>

namespace assay::testing {

// The `assay` of this build, or the one that $ASSAY_UNDER_TEST names.
std::filesystem::path program_path();
std::filesystem::path source_folder();

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;

  nlohmann::json json() const { return nlohmann::json::parse(out); }
};

// Skips the test unless a shell command succeeds. CI must have everything, so there it fails.
#define SKIP_UNLESS(command, reason)                   \
  if (shell(command).status != 0) {                    \
    ASSERT_EQ(std::getenv("CI"), nullptr) << (reason); \
    GTEST_SKIP() << (reason);                          \
  }

class Sandbox : public ::testing::Test {
 protected:
  Sandbox();
  ~Sandbox() override;

  const std::filesystem::path& root() const { return root_; }
  void write(const std::string& name, const std::string& content) const;
  std::string read(const std::string& name) const;
  bool exists(const std::string& name) const { return std::filesystem::exists(root_ / name); }

  // Runs a bash script in the project, with the built `assay` first on the PATH.
  Outcome shell(const std::string& script) const;
  Outcome assay(const std::string& arguments) const { return shell("assay " + arguments); }

 private:
  std::filesystem::path folder_;
  std::filesystem::path root_;
};

}  // namespace assay::testing
