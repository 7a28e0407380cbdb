#include <memory>

#include "base/json.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "fuzz/campaign_text.h"
#include "os/interrupt.h"

namespace assay {
namespace {

struct FuzzArguments {
  fuzz::CampaignRequest request;
  std::vector<std::string> candidates;
  std::optional<std::string> duration;
  std::optional<int> jobs;
  bool reduce = false;
  std::optional<std::string> reduce_for;
};

fuzz::CampaignRequest campaign_request_of(const FuzzArguments& arguments) {
  fuzz::CampaignRequest request = arguments.request;
  if (!arguments.duration && !request.count)
    fail("say when to stop, as in --for 10m or --count 1000");
  if (request.count.value_or(1) < 1) fail("--count must be 1 or more");
  if (request.first_seed.value_or(0) < 0) fail("--seed must be from 0 to 2147483647");
  if (request.out.empty()) fail("--out needs a folder");
  if (arguments.reduce_for && !arguments.reduce) fail("--reduce-for goes only with --reduce");
  if (arguments.duration) request.seconds = parse_duration("--for", *arguments.duration);
  if (arguments.reduce)
    request.seconds_to_reduce =
        parse_duration("--reduce-for", arguments.reduce_for.value_or("30m"));
  if (!arguments.candidates.empty()) request.run.candidates = arguments.candidates;
  request.run.jobs = job_count(arguments.jobs);
  request.run.no_timing = true;
  return request;
}

int fuzz_action(const FuzzArguments& arguments, const Globals& globals) {
  Console console(globals);
  const fuzz::CampaignRequest request = campaign_request_of(arguments);
  const fuzz::CampaignOutcome outcome =
      fuzz::run_campaign(find_project(globals.state), request,
                         {[&](const std::string& text) { console.print(text); },
                          [&](const std::string& text) { console.show_progress(text); }});
  console.show_progress("");
  console.print(fuzz::render_outcome(outcome));
  console.write_json(fuzz::to_json(outcome));
  throw_if_interrupted();
  const int status = fuzz::status_of(outcome);
  if (status == kStatusTrouble)
    console.note("assay: over half the seeds were discarded, so this has shown little");
  return status;
}

}  // namespace

Subcommand fuzz_command() {
  const auto arguments = std::make_shared<FuzzArguments>();
  fuzz::CampaignRequest& request = arguments->request;
  return {
      "fuzz",
      "Give a rule ever new seeds, and keep each distinct bug",
      {{"RULE", "", "One whose 'each' has one variable, with a range", &request.rule, true},
       {"--for", "DURATION", "Start no seed after this long: 90s, 10m, 8h", &arguments->duration},
       {"--count", "N", "Stop after this many seeds", &request.count},
       {"--seed", "N", "The first seed; a random one by default", &request.first_seed},
       {"--out", "DIR", "Where the findings go; 'findings' by default", &request.out},
       {"--reduce", "", "Then shrink each finding with C-Vise", &arguments->reduce},
       {"--reduce-for", "DURATION", "The limit for each; 30m by default", &arguments->reduce_for},
       {"--reference", "V", "The variant to compare with", &request.run.reference},
       {"--candidate", "V", "A variant, group or glob to check; may be repeated",
        &arguments->candidates},
       {"-j,--jobs", "N", "Seeds to try at once; the cores by default", &arguments->jobs}},
      [arguments](const Globals& globals) { return fuzz_action(*arguments, globals); }};
}

}  // namespace assay
