// A folder for one test's files.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/error.h"
#include "os/files.h"

namespace assay::testing {

class Scratch : public ::testing::Test {
 protected:
  fs::path at(const std::string& name) const { return folder_.path() / name; }
  std::string content_of(const std::string& name) const { return read_file(at(name), UINT32_MAX); }

 private:
  TemporaryFolder folder_;
};

inline auto fails_with(const std::string& words) {
  return ::testing::ThrowsMessage<Error>(::testing::HasSubstr(words));
}

}  // namespace assay::testing
