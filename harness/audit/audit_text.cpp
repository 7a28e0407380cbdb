#include "audit/audit_text.h"

#include "report/terminal/layout.h"

namespace assay {
namespace {

constexpr size_t kAuditWordWidth = 7;

std::string audit_word(const BenchmarkAudit& audit, const Palette& palette) {
  if (audit.skipped) return palette.faint(padded("skipped", kAuditWordWidth));
  if (audit.error) return palette.bad(padded("error", kAuditWordWidth));
  return audit.open_ids().empty() ? palette.good(padded("clean", kAuditWordWidth))
                                  : palette.bad(padded("weak", kAuditWordWidth));
}

std::string audit_figures(const BenchmarkAudit& audit) {
  if (audit.skipped) return one_line(*audit.skipped);
  if (audit.error) return "could not be audited";
  const size_t accepted = audit.findings.size() + audit.survivors.size() - audit.open_ids().size();
  return fmt::format(
      "{}; {}{}",
      audit.findings.empty() ? "no findings" : count_of(audit.findings.size(), "finding"),
      audit.mutated ? fmt::format("{} of {} killed", audit.killed,
                                  count_of(audit.killed + audit.survivors.size(), "mutant"))
                    : "no mutants were tried",
      accepted > 0 ? fmt::format("; {} accepted", accepted) : "");
}

}  // namespace

std::string render_audit(const BenchmarkAudit& audit, size_t width, const Palette& palette) {
  std::string text;
  add_line(text, 2,
           fmt::format("{}  {}  {}", audit_word(audit, palette),
                       padded(one_line(audit.benchmark), width), audit_figures(audit)));
  for (const AuditFinding& finding : audit.findings) {
    if (finding.accepted) continue;
    add_line(text, 6, fmt::format("{}  {}", finding.id, palette.strong(name_of(finding.kind))));
    add_line(text, 10, one_line(finding.message, 600));
  }
  for (const Survivor& survivor : audit.survivors) {
    if (survivor.accepted) continue;
    add_line(
        text, 6,
        fmt::format("{}  {}  {}", survivor.id,
                    palette.strong(fmt::format("{}:{}", one_line(survivor.file), survivor.line)),
                    survivor.change));
    add_line(text, 10, one_line(survivor.reason, 400));
  }
  for (const Acceptance& entry : audit.stale) {
    add_line(
        text, 6,
        palette.caution(one_line(fmt::format("{}: the accepted '{}' matches nothing now; remove it",
                                             to_string(entry.where), entry.id))));
  }
  if (const std::vector<std::string> open = audit.open_ids(); !open.empty()) {
    add_line(text, 6,
             palette.faint(fmt::format(
                 "next: fix {}, or add under its 'audit': accept: [{{id: {}, why: REASON}}]",
                 one_line(audit.rule_file), open[0])));
  }
  return text;
}

std::string render_audit_summary(const std::vector<BenchmarkAudit>& audits) {
  uint64_t audited = 0;
  uint64_t clean = 0;
  uint64_t killed = 0;
  uint64_t survived = 0;
  for (const BenchmarkAudit& audit : audits) {
    if (audit.skipped) continue;
    ++audited;
    clean += !audit.error && audit.open_ids().empty();
    killed += audit.killed;
    survived += audit.survivors.size();
  }
  std::string text = fmt::format("\n{} of {} clean", clean, audited);
  if (killed + survived > 0) {
    text += fmt::format("; {} of {} killed", killed, count_of(killed + survived, "mutant"));
  }
  return text + "\n";
}

}  // namespace assay
