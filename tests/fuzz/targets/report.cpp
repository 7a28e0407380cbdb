// A shard's JSON. One that is accepted must render in every format, and read back the same.
#include "base/json.h"
#include "fuzz/target.h"
#include "report/ci/junit.h"
#include "report/ci/lit.h"
#include "report/html/html.h"
#include "report/markdown/markdown.h"
#include "report/terminal/terminal.h"
#include "store/formats/report_json.h"

namespace assay::fuzz {

void try_input(std::string_view bytes) {
  const Report report = parse_report(bytes, "shard.json");
  const std::string shown = render_terminal(report, Palette());
  require(!contains(shown, "\x1b"), "nothing steers the terminal");
  render_html(report, {});
  render_junit(report);
  render_lit(report);
  render_markdown(report, {});
  const std::string written = json_text(to_json(report));
  require_round_trip([&] { return json_text(to_json(parse_report(written, "shard.json"))); },
                     written);
}

}  // namespace assay::fuzz
