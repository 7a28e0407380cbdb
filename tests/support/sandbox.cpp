#include "support/sandbox.h"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "base/error.h"
#include "base/text.h"

namespace assay::testing {

namespace fs = std::filesystem;

fs::path program_path() {
  const char* other = std::getenv("ASSAY_UNDER_TEST");
  return other ? fs::canonical(other) : fs::path(ASSAY_PROGRAM);
}

fs::path source_folder() { return ASSAY_SOURCE_DIR; }

Sandbox::Sandbox() {
  std::string pattern = (fs::temp_directory_path() / "assay-test-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) fail("cannot make {}", pattern);
  folder_ = fs::canonical(pattern);
  root_ = folder_ / "project";
  fs::create_directory(root_);
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

void Sandbox::write(const std::string& name, const std::string& content) const {
  fs::create_directories((root_ / name).parent_path());
  std::ofstream(root_ / name, std::ios::binary) << content;
}

std::string Sandbox::read(const std::string& name) const {
  std::ostringstream content;
  content << std::ifstream(root_ / name, std::ios::binary).rdbuf();
  return content.str();
}

Outcome Sandbox::shell(const std::string& script) const {
  const std::string command =
      fmt::format("cd {} && PATH={}:\"$PATH\" bash -c {} </dev/null >../out 2>../err",
                  shell_quote(root_.string()), shell_quote(program_path().parent_path().string()),
                  shell_quote(script));
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read("../out"),
          read("../err")};
}

}  // namespace assay::testing
