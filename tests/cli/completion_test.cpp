#include "base/text.h"
#include "support/two_sides.h"

namespace assay::testing {
namespace {

class Completion : public TwoSides {
 protected:
  // `call` prints the completions of the last of COMP_WORDS.
  void check(const std::string& interpreter, const std::string& start,
             const std::string& call) const {
    rule("run: echo 1\n", "heat");
    ASSERT_EQ(assay("generate bash completion").status, 0);
    const std::pair<std::string, std::string> cases[] = {
        {"baseline ac", "accept"},
        {"run he", "heat"},
        {"compare --pol", "--policy"},
        {"compare --policy ex", "exact"},
    };
    for (const auto& [typed, completed] : cases) {
      write("script", start + "\n. ./completion\nCOMP_WORDS=(assay " + typed + ")\nCOMP_CWORD=" +
                          std::to_string(split(typed, ' ').size()) + "\n" + call);
      const Outcome outcome = shell(interpreter + " script");
      EXPECT_EQ(outcome.out, completed + "\n") << typed;
      EXPECT_EQ(outcome.err, "") << typed;
    }
  }
};

TEST_F(Completion, WorksInBash) { check("bash", "", "_assay; echo \"${COMPREPLY[@]}\""); }

TEST_F(Completion, WorksInZsh) {
  SKIP_UNLESS("command -v zsh", "zsh is not installed");
  check("zsh -f", "autoload compinit bashcompinit; compinit -u -D; bashcompinit",
        "compgen -F _assay");
}

}  // namespace
}  // namespace assay::testing
