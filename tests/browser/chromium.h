// Opens a page in headless Chromium, and acts on it with a script.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <string>
#include <vector>

#include "base/json.h"

namespace assay::testing {

struct Visit {
  Json answer;                       // what the script returned
  std::vector<std::string> console;  // every message, uncaught error and refused request
};

// Empty if there is none on the PATH.
std::string find_chromium();

// Skips the test without Chromium. CI must have everything, so there it fails.
#define SKIP_WITHOUT_CHROMIUM()                                             \
  if (find_chromium().empty()) {                                            \
    ASSERT_EQ(std::getenv("CI"), nullptr) << "chromium is not on the PATH"; \
    GTEST_SKIP() << "chromium is not on the PATH";                          \
  }

// `script` is the body of an async function, run once the page has loaded. It may use
// `$(selector)`; `shown(selector)` for the matching elements that are displayed, and
// `texts(selector)` for their texts; `cell(label, candidate)`; `type(text)` into the filter; and
// `await back()`. `fragment` ends the address.
Visit visit_page(const std::string& page, const std::string& script,
                 const std::string& fragment = "");

// The same, and expects nothing on the console.
Json act_on(const std::string& page, const std::string& script, const std::string& fragment = "");

}  // namespace assay::testing
