#include "report/ci/case_text.h"

#include "model/rule.h"
#include "model/run_status.h"
#include "report/order.h"
#include "report/remarks.h"
#include "report/terminal/terminal.h"
#include "report/wording.h"

namespace assay {

std::vector<std::string> case_texts(const Report& report) {
  // GitLab refuses a file of 30 MB, and escaping can multiply the size.
  constexpr size_t kEvidenceBytes = 3'000'000;
  std::vector<std::string> texts(report.results.size());
  size_t spent = 0;
  for (const size_t i : by_urgency(report, News())) {
    const Result& result = report.results[i];
    std::string text = fmt::format("{}: {}\n", verdict_word(result), describe_outcome(result));
    if (spent < kEvidenceBytes) {
      text += render_evidence(result, Palette(), 0);
    } else {
      for (const auto& remarks : {blame_for(result), caveats_of(result)}) {
        for (const Remark& remark : remarks) text += remark.label + ": " + remark.text + "\n";
      }
      if (needs_evidence(result) && report.is_of_a_run())
        text += "evidence: " + report_command(report, result) + "\n";
    }
    spent += text.size();
    texts[i] = std::move(text);
  }
  return texts;
}

std::optional<Result> result_for_trouble(const Report& report) {
  const auto trouble = trouble_with_run(report);
  if (!trouble) return std::nullopt;
  return Result{.benchmark = "(the run as a whole)",
                .mode = kDefaultMode,
                .verdict = Verdict::kError,
                .status = kStatusTrouble,
                .reason = printable(*trouble)};
}

}  // namespace assay
