#include "bisect/bisect.h"

#include "base/json.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "model/metric_table.h"
#include "os/interrupt.h"

namespace assay {
namespace {

struct BisectArguments {
  bisect::BisectRequest request;
  std::string benchmark;
  std::optional<std::string> candidate;
  std::vector<std::string> by;
  std::optional<int> jobs;
  std::optional<std::string> duration;
};

bisect::BisectRequest bisect_request_of(const BisectArguments& arguments) {
  bisect::BisectRequest request = arguments.request;
  request.run.benchmarks = {arguments.benchmark};
  request.run.jobs = job_count(arguments.jobs);
  if (request.run.against == "") fail("--against needs a git revision, such as HEAD");
  if (request.reduce && !request.bundle)
    fail("--reduce works on a bundle, so it needs --bundle DIR");
  if (arguments.duration && !request.reduce)
    fail("--for limits the time of --reduce, and goes only with that");
  if (arguments.duration) request.seconds = parse_duration("--for", *arguments.duration);
  if (arguments.candidate) request.run.candidates = {{*arguments.candidate}};
  for (const std::string& list : arguments.by) {
    for (const std::string_view word : split(list, ',')) {
      const auto question = from_name<bisect::Question>(trim(word));
      if (!question)
        fail("--by takes {}, not '{}'", join(all_names<bisect::Question>(), ", "), word);
      request.questions.push_back(*question);
    }
  }
  return request;
}

int bisect_action(const BisectArguments& arguments, const Globals& globals) {
  Console console(globals);
  const bisect::BisectRequest request = bisect_request_of(arguments);
  const bisect::Answers answers =
      bisect::run_bisect(find_project(globals.state), request,
                         {[&](const std::string& text) { console.print(text); },
                          [&](const std::string& text) { console.show_progress(text); }});
  console.write_json(bisect::to_json(answers));
  throw_if_interrupted();
  const int status = bisect::status_of(answers);
  if (status == kStatusTrouble)
    console.note(fmt::format("assay: {}: {}",
                             answers.bundle ? "it was not reduced" : "no bundle was written",
                             answers.skipped.back().reason));
  return status;
}

}  // namespace

Subcommand bisect_command() {
  const auto arguments = std::make_shared<BisectArguments>();
  bisect::BisectRequest& request = arguments->request;
  return {
      "bisect",
      "Find the flag, file, function or pass behind a mismatch",
      {{"BENCHMARK", "", "Its name, or NAME/MODE", &arguments->benchmark, true},
       {"--candidate", "V", "The variant that is wrong", &arguments->candidate},
       {"--reference", "V", "The variant to compare with", &request.run.reference},
       {"--against", "REF", "Compare the working tree with this git revision",
        &request.run.against},
       {"--by", "QUESTION,...", "cause, flag, file, function, pass, launch; all by default",
        &arguments->by},
       {"--slowdown", "", "Ask why the candidate is slower", &request.slowdown},
       {.name = "--metric",
        .value = "M",
        .help = "By this metric, and not by the headline",
        .target = &request.run.metric,
        .choices = headline_words()},
       {"--bundle", "DIR", "Write a bug report, with a test for C-Vise", &request.bundle},
       {"--reduce", "", "Shrink the bundle's source with C-Vise", &request.reduce},
       {"--for", "DURATION", "Stop reducing after this long: 90s, 10m, 8h", &arguments->duration},
       {"-j,--jobs", "N", "Commands to run at once; the cores by default", &arguments->jobs}},
      [arguments](const Globals& globals) { return bisect_action(*arguments, globals); }};
}

}  // namespace assay
