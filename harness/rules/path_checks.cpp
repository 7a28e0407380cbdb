#include "rules/path_checks.h"

#include <algorithm>

#include "base/text.h"
#include "rules/rule_values.h"

namespace assay {
namespace {

bool is_at_or_below(const std::string& path, const std::string& folder) {
  return path == folder || path.starts_with(folder + "/");
}

}  // namespace

void check_source(const Source& source, const std::map<std::string, Location>& set_at,
                  const ProjectFiles& files, Mistakes& mistakes) {
  if (!files.look_at) return;
  if (!source.folder.empty() && files.look_at(source.folder) != PathKind::kFolder) {
    return mistakes.add(
        set_at.at("source"),
        fmt::format("the source '{}' is not a folder; a relative path starts in the project",
                    one_line(source.folder)));
  }
  const auto kind_of = [&](const std::string& path) {
    return source.folder.empty() ? PathKind::kMissing : files.look_at(path_in(source.folder, path));
  };
  if (!source.dir.empty() && kind_of(source.dir) != PathKind::kFolder) {
    mistakes.add(set_at.at("dir"),
                 fmt::format("'dir' names no folder '{}' in the source", one_line(source.dir)));
  }
  for (const std::string& path : source.copy) {
    if (source.folder.empty() || (!is_glob(path) && kind_of(path) == PathKind::kMissing)) {
      mistakes.add(set_at.at("copy"),
                   fmt::format("'copy' names nothing at '{}'; its paths start in the source",
                               one_line(path)));
    }
  }
  for (const std::string& link : source.link) {
    if (kind_of(link) == PathKind::kMissing) {
      mistakes.add(set_at.at("link"),
                   fmt::format("'link' names nothing at '{}'; its paths start in the source",
                               one_line(link)));
    } else if (link == "." || is_at_or_below(source.dir, link)) {
      mistakes.add(
          set_at.at("link"),
          fmt::format("commands would start inside the link '{}', and so write to the source",
                      one_line(link)));
    }
  }
}

void check_output(const OutputRule& output, const Source& source, Mistakes& mistakes) {
  if (is_captured(output.file) || output.file.empty()) return;
  const std::string path = path_in(source.dir, output.file);
  const std::string shown = one_line(output.file);
  if (climbs_out(path)) {
    mistakes.add(output.where,
                 fmt::format("the output '{}' is outside the copy of the source; for a program "
                             "inside a larger tree, use 'source' and 'dir'",
                             shown));
  } else if (path == "." || path.ends_with('/')) {
    mistakes.add(output.where,
                 fmt::format("the output '{}' is a folder; name its files, as in 'out/*'", shown));
  }
  for (const std::string& link : source.link) {
    if (is_at_or_below(path, link)) {
      mistakes.add(output.where, fmt::format("the output '{}' is under the link '{}', which is "
                                             "the user's own data; write it elsewhere",
                                             shown, one_line(link)));
    }
  }
}

void check_step_outputs(const Benchmark& benchmark, Mistakes& mistakes) {
  std::vector<OutputRule> outputs;
  std::vector<std::string> known;
  for (const Mode& mode : benchmark.modes)
    outputs.insert(outputs.end(), mode.check.outputs.begin(), mode.check.outputs.end());
  std::ranges::transform(outputs, std::back_inserter(known), &OutputRule::file);
  for (const Mode& mode : benchmark.modes) {
    for (const Step& step : mode.check.normalize) {
      const auto names_it = [&](const OutputRule& output) {
        return output.file == step.in || output.declares(step.in);
      };
      if (step.in.empty() || step.where.file != benchmark.file ||
          std::ranges::any_of(outputs, names_it))
        continue;
      mistakes.add(step.where, fmt::format("'in' must name one of 'outputs', and '{}' is not one{}",
                                           one_line(step.in), did_you_mean(step.in, known)));
    }
  }
}

}  // namespace assay
