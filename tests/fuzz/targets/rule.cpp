// A suite.yaml, then a rule. The steps of a rule that is accepted must be usable.
#include "compare/steps/normalizer.h"
#include "fuzz/target.h"
#include "rules/rule_yaml.h"

namespace assay::fuzz {

void try_input(std::string_view bytes) {
  Mistakes mistakes;
  const auto suite = parse_suite(take_file(bytes), "suite.yaml", mistakes);
  const Benchmark benchmark =
      parse_rule(bytes, "a.yaml", "a", {suite ? &*suite : nullptr}, mistakes);
  mistakes.throw_if_any();
  require(suite && !benchmark.modes.empty(), "what has no mistake has a suite and a mode");
  for (const Mode& mode : benchmark.modes) {
    require(!mode.check.outputs.empty(), "each mode has an output");
    for (const Step& step : mode.check.normalize) {
      require(step.pattern.empty() || !pattern_problem(step.pattern), "each pattern compiles");
    }
    Lines lines;
    Normalizer(mode.check.normalize).feed(bytes, true, lines);
  }
}

}  // namespace assay::fuzz
