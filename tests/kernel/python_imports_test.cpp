#include "kernel/definition/python_imports.h"

#include <gmock/gmock.h>

namespace assay::kernel {
namespace {

using testing::ElementsAre;

TEST(PythonImports, AreFoundInEveryFormOfTheStatement) {
  EXPECT_THAT(python_imports("import a.b as c, \\\r\n  d\r\nfrom e.f import (g,\n h)\n"
                             "def run():\n\ttry: import i; import j\nfrom . import k\n"),
              ElementsAre("a", "d", "e", "i", "j"));
}

TEST(PythonImports, AreNotFoundInCommentsOrStrings) {
  EXPECT_THAT(python_imports("# import torch\n'''\nimport triton\n'''\nx = \"\\\"; import a\"\n"
                             "import torchless\n'unclosed"),
              ElementsAre("torchless"));
}

TEST(PythonImports, AreNeverPaths) {
  EXPECT_THAT(python_imports("import /usr, a, " + std::string(300, 'b')), ElementsAre("a"));
}

}  // namespace
}  // namespace assay::kernel
