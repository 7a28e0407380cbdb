#include "store/formats/report_json.h"

#include <climits>

#include "base/json_writing.h"
#include "model/build_summary.h"
#include "model/groups.h"
#include "model/run_status.h"
#include "os/git.h"
#include "store/formats/long_json.h"
#include "store/formats/result_json.h"

namespace assay {
namespace {

constexpr uint64_t kReportFormat = 1;

Json toolchain_json(const Toolchain& toolchain) {
  Json json = {{"variant", toolchain.variant}};
  put_unless_empty(json, "version", toolchain.version);
  put_unless_empty(json, "env", toolchain.env);
  put_unless_empty(json, "baselines", toolchain.baselines);
  put_unless_empty(json, "version_checksum", toolchain.version_checksum);
  return json;
}

Toolchain read_toolchain(const JsonReader& json) {
  return {json.at("variant").text(), json.text_or_empty("version"), json.text_or_empty("env"),
          json.text_or_empty("baselines"), json.text_or_empty("version_checksum")};
}

Shard read_shard(const JsonReader& json) {
  Shard shard = {static_cast<int>(json.at("index").count(INT_MAX)),
                 static_cast<int>(json.at("count").count(INT_MAX)), json.at("plan").text(),
                 json.text_or_empty("variables"), json.text_or_empty("sources")};
  if (shard.index < 1 || shard.index > shard.count) {
    json.at("index").refuse("must be from 1 to 'count'");
  }
  return shard;
}

std::string read_run_folder(const JsonReader& json) {
  std::string path = json.text();
  const auto parts = split(path, '/');
  const auto strays = [](std::string_view part) { return part.empty() || part == "."; };
  if (std::ranges::any_of(parts, strays) || contains(path, "..") || path.find('\0') != path.npos) {
    json.refuse("must be a relative path without '..'");
  }
  return path;
}

Json verdict_counts_json(const Report& report) {
  Json json = Json::object();
  for (const auto& [verdict, count] : summary_of(report)) {
    json[std::string(name_of(verdict))] = count;
  }
  return json;
}

Json mean_speedups_json(const Report& report) {
  Json json = Json::object();
  for (const auto& [candidate, mean] : speedups_of(report)) {
    Json& entry = json[candidate] = {{"geomean", or_null(mean.geomean)},
                                     {"counted", mean.counted},
                                     {"left_out", mean.left_out.size()}};
    put_unless_empty(entry, "left_out_names", mean.left_out);
  }
  return json;
}

Json mean_builds_json(const Report& report) {
  const auto mean_json = [](const MeanRatio& mean) {
    return Json{{"geomean", or_null(mean.geomean)}, {"counted", mean.counted}};
  };
  Json json = Json::object();
  for (const auto& [candidate, summary] : build_summaries_of(report)) {
    json[candidate] = {{"compile_time", mean_json(summary.compile_time)},
                       {"code_size", mean_json(summary.code_size)}};
  }
  return json;
}

Json head_json(const Report& report) {
  Json json = {{"format", kReportFormat}, {"run", report.run}, {"reference", report.reference}};
  json["candidates"] = report.candidates;
  put_unless_empty(json, "started", report.started);
  put_unless_empty(json, "seconds", json_figure(report.seconds));
  put_unless_empty(json, "assay_version", report.assay_version);
  put_unless_empty(json, "commit", report.commit);
  put_unless_empty(json, "hardware", report.hardware);
  put_unless_empty(json, "toolchains", json_list(report.toolchains, toolchain_json));
  if (const auto& shard = report.shard) {
    json["shard"] = {{"index", shard->index}, {"count", shard->count}, {"plan", shard->plan}};
    put_unless_empty(json["shard"], "variables", shard->variables);
    put_unless_empty(json["shard"], "sources", shard->sources);
  }
  put_unless_empty(json, "rejudged", report.rejudged);
  put_unless_empty(json, "folders", report.folders);
  put_unless_empty(json, "project", report.project);
  put_unless_empty(json, "origin", report.origin);
  put_unless_empty(json, "commands_folder", report.invocation.folder);
  put_unless_empty(json, "commands_state", report.invocation.state);
  put_unless_empty(json, "against", report.against);
  put_unless_empty(json, "whole", report.whole);
  put_unless_empty(json, "needs_timing", report.needs_timing);
  json["status"] = exit_status(report);
  put_unless_empty(json, "trouble", trouble_with_run(report).value_or(""));
  json["summary"] = verdict_counts_json(report);
  json["speedups"] = mean_speedups_json(report);
  json["builds"] = mean_builds_json(report);
  return json;
}

void check_format(const JsonReader& json, const std::string& file) {
  const uint64_t format = json.count();
  if (format > kReportFormat)
    fail("{}: format {} is newer than this assay reads ({}); upgrade assay", file, format,
         kReportFormat);
  if (format == 0) json.refuse("must be 1 or more");
}

Report read_report(const Json& document, const std::string& file) {
  const JsonReader json(document, file);
  if (!document.contains("format")) fail("{}: not the JSON of a run: it has no 'format'", file);
  check_format(json.at("format"), file);
  Report report = {
      .run = read_run_folder(json.at("run")),
      .started = json.text_or_empty("started"),
      .seconds = json.number_or_zero("seconds"),
      .assay_version = json.text_or_empty("assay_version"),
      .commit = json.text_or_empty("commit"),
      .hardware = json.text_or_empty("hardware"),
      .reference = json.at("reference").text(),
      .candidates = json.list("candidates", &JsonReader::text),
      .toolchains = json.list("toolchains", read_toolchain),
      .shard = json.optional("shard", read_shard),
      .rejudged = json.optional("rejudged", read_run_folder).value_or(""),
      .folders = json.list("folders", read_run_folder),
      .project = json.text_or_empty("project"),
      .origin = without_query(json.text_or_empty("origin")),
      .against = json.text_or_empty("against"),
      .whole = json.optional("whole", &JsonReader::flag).value_or(false),
      .invocation = {json.text_or_empty("commands_folder"), json.text_or_empty("commands_state")},
      .needs_timing = json.optional("needs_timing", &JsonReader::flag).value_or(false)};
  for (const JsonReader& result : json.at("results").items()) {
    report.results.push_back(read_result(result));
  }
  return report;
}

}  // namespace

Json groups_json(const Report& report) {
  return json_list(groups_of(report), [&](const Group& group) {
    const Result& example = example_of(report, group);
    return Json{{"signature", group.signature},
                {"verdict", name_of(example.verdict)},
                {"count", group.count},
                {"cause", text_or_null(example.triage.cause)},
                {"pass", text_or_null(example.triage.pass)},
                {"results", json_list(group.results, [&](size_t i) {
                   return to_json(report.results[i].name());
                 })}};
  });
}

Json to_json(const ResultName& name) {
  return {
      {"benchmark", name.benchmark}, {"mode", name.mode}, {"candidate", or_null(name.candidate)}};
}

Json to_json(const Report& report, const Json& news) {
  Json json = head_json(report);
  if (!news.is_null()) json["news"] = news;
  json["groups"] = groups_json(report);
  // Last, because an ordered object copies its values whenever it grows.
  json["results"] = json_list(report.results, [](const Result& result) { return to_json(result); });
  return json;
}

std::string stored_report(const Report& report) {
  return json_with_items(head_json(report), "results", report.results.size(),
                         [&](size_t index) { return to_json(report.results[index]); });
}

Report parse_report(std::string_view bytes, const std::string& file) {
  return read_report(parse_json(bytes, {file}), file);
}

Report parse_stored_report(std::string_view bytes, const std::string& name,
                           const std::function<void(Result)>& take) {
  try {
    return read_report(
        parse_without_items(
            bytes, "results",
            [&](const Json& format) { check_format(JsonReader(format, name), name); },
            [&](const Json& result) { take(read_result(JsonReader(result, name))); }),
        name);
  } catch (const Json::exception& error) {
    fail("{} is damaged: {}", name, error.what());
  }
}

}  // namespace assay
