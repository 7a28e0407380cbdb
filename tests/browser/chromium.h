// Opens a page in headless Chromium, and acts on it with a script.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "base/json.h"

namespace assay::testing {

struct Visit {
  Json answer;                       // what the script returned
  std::vector<std::string> console;  // every message, uncaught error and refused request
};

// Skips if there is no Chromium on the PATH, or fails if CI is set.
class Chromium : public ::testing::Test {
 protected:
  void SetUp() override;

  // `script` is the body of a function, run after the page's own scripts. It may use `$(selector)`,
  // and `shown(selector)` for the matching elements that are displayed. `fragment` ends the
  // address.
  Visit visit(const std::string& page, const std::string& script,
              const std::string& fragment = "") const;

 private:
  std::string program_;
};

}  // namespace assay::testing
