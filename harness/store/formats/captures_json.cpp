#include "store/formats/captures_json.h"

#include "base/encoding.h"
#include "base/json.h"
#include "store/formats/long_json.h"
#include "store/formats/result_json.h"

namespace assay {
namespace {

constexpr int kCapturesFormat = 3;

// JSON holds only Unicode, so a file's name that is not UTF-8 is written as a list of bytes.
Json name_to_json(const std::string& name) {
  return is_utf8(name) ? Json(name) : Json(std::vector<unsigned char>(name.begin(), name.end()));
}

std::string name_from_json(const Json& json) {
  if (json.is_string()) return json.get<std::string>();
  const auto bytes = json.get<std::vector<unsigned char>>();
  return {bytes.begin(), bytes.end()};
}

Json capture_to_json(const Capture& capture, const std::string& root) {
  const auto relative = [&](const std::filesystem::path& path) {
    return name_to_json(path.native().substr(std::min(root.size() + 1, path.native().size())));
  };
  Json json = {{"variant", capture.variant},
               {"folder", relative(capture.folder)},
               {"exit", or_null(capture.exit_status)},
               {"seconds", capture.seconds}};
  if (capture.failure)
    json["failure"] = Json::array({capture.failure->reason, capture.failure->log,
                                   name_of(capture.failure->stage), capture.failure->blameless});
  if (capture.failure && capture.failure->status != 0)
    json["failure"].push_back(capture.failure->status);
  if (capture.signalled) json["signalled"] = true;
  if (capture.build) json["build"] = to_json(*capture.build);
  for (const OutputFile& file : capture.outputs.files) {
    json["outputs"].push_back(Json::array(
        {name_to_json(file.name), relative(file.path), file.size, or_null(file.origin)}));
  }
  for (const auto& [path, stand_in] : capture.outputs.paths)
    json["paths"].push_back(Json::array({name_to_json(path), stand_in}));
  for (const auto& [name, checksum] : capture.other_files)
    json["other_files"].push_back(Json::array({name_to_json(name), checksum}));
  if (!capture.globs.empty()) json["globs"] = capture.globs;
  for (const auto& [kind, message, subject, allowed] : capture.warnings)
    json["warnings"].push_back(Json::array({name_of(kind), message, subject}));
  return json;
}

// Reads [reason, log, stage, blameless, status]. A status of 0 is left out, and format 1 has only
// the first two.
Failure failure_from_json(const Json& json) {
  Failure failure = {json.at(0), json.at(1)};
  if (json.size() > 2) {
    failure.stage = from_name<Stage>(json.at(2).get<std::string>()).value_or(Stage::kRun);
    failure.blameless = json.at(3);
    if (json.size() > 4) failure.status = json.at(4);
  } else if (failure.reason.starts_with("did not build")) {  // format 1 has only the words
    failure.stage = Stage::kBuild;
  } else if (failure.reason.starts_with("did not prepare")) {
    failure.stage = Stage::kPrepare;
  } else if (failure.reason.starts_with("timed out")) {
    failure.stage = Stage::kTimeout;
  }
  return failure;
}

Capture capture_from_json(const Json& json, const std::filesystem::path& root) {
  Capture capture = {.variant = json.at("variant"),
                     .folder = root / name_from_json(json.at("folder")),
                     .seconds = json.at("seconds")};
  if (!json.at("exit").is_null()) capture.exit_status = json.at("exit").get<int>();
  if (json.contains("failure")) capture.failure = failure_from_json(json["failure"]);
  capture.signalled = json.value("signalled", false);
  if (json.contains("build"))
    capture.build = read_build_figures(JsonReader(json["build"], root.native()));
  for (const Json& file : json.value("outputs", Json())) {
    capture.outputs.files.push_back(
        {name_from_json(file.at(0)), root / name_from_json(file.at(1)), file.at(2)});
    if (file.size() > 3 && !file[3].is_null())
      capture.outputs.files.back().origin = file[3].get<std::string>();
  }
  for (const Json& path : json.value("paths", Json()))
    capture.outputs.paths.push_back({name_from_json(path.at(0)), path.at(1)});
  for (const Json& file : json.value("other_files", Json()))
    capture.other_files[name_from_json(file.at(0))] = file.at(1);
  capture.globs = json.value("globs", capture.globs);
  for (const Json& warning : json.value("warnings", Json()))
    capture.warnings.push_back({JsonReader(warning.at(0), root.native()).choice<WarningKind>(),
                                warning.at(1), warning.size() > 2 ? warning.at(2) : ""});
  return capture;
}

ModeCaptures mode_from_json(const Json& json, const std::filesystem::path& root) {
  ModeCaptures mode = {.benchmark = json.at("benchmark"),
                       .mode = json.at("mode"),
                       .reference = capture_from_json(json.at("reference"), root)};
  for (const auto& [name, value] : kProvenanceFields) mode.provenance.*value = json.at(name);
  mode.secrets = json.value("secrets", mode.secrets);
  if (json.contains("rerun")) mode.rerun = capture_from_json(json["rerun"], root);
  if (json.contains("rounding")) {
    RoundingRuns runs = {capture_from_json(json["rounding"].at(0), root)};
    for (size_t i = 0; i < runs.directed.size(); ++i)
      runs.directed.at(i) = capture_from_json(json["rounding"].at(i + 1), root);
    mode.rounding = std::make_shared<RoundingRuns>(std::move(runs));
  }
  for (const Json& candidate : json.value("candidates", Json()))
    mode.candidates.push_back(capture_from_json(candidate, root));
  return mode;
}

}  // namespace

std::string captures_json(const std::vector<ModeCaptures>& modes,
                          const std::filesystem::path& folder) {
  return json_with_items({{"format", kCapturesFormat}}, "modes", modes.size(), [&](size_t index) {
    const ModeCaptures& mode = modes[index];
    Json json = {{"benchmark", mode.benchmark}, {"mode", mode.mode}};
    for (const auto& [name, value] : kProvenanceFields) json[name] = mode.provenance.*value;
    json["reference"] = capture_to_json(mode.reference, folder);
    if (!mode.secrets.empty()) json["secrets"] = mode.secrets;
    if (mode.rerun) json["rerun"] = capture_to_json(*mode.rerun, folder);
    if (mode.rounding) {
      json["rounding"].push_back(capture_to_json(mode.rounding->again, folder));
      for (const Capture& directed : mode.rounding->directed)
        json["rounding"].push_back(capture_to_json(directed, folder));
    }
    for (const Capture& candidate : mode.candidates)
      json["candidates"].push_back(capture_to_json(candidate, folder));
    return json;
  });
}

std::vector<ModeCaptures> parse_captures(std::string_view bytes,
                                         const std::filesystem::path& file) {
  std::vector<ModeCaptures> modes;
  try {
    const auto check_format = [&](const Json& format) {
      if (format.get<int>() > kCapturesFormat)
        fail("{} is of a newer format; upgrade assay", file.string());
    };
    const Json rest = parse_without_items(bytes, "modes", check_format, [&](const Json& mode) {
      modes.push_back(mode_from_json(mode, file.parent_path()));
    });
    check_format(rest.at("format"));
    if (!rest.at("modes").is_array()) fail("{} is damaged: it has no list of modes", file.string());
  } catch (const Json::exception& error) {
    fail("{} is damaged: {}", file.string(), error.what());
  }
  return modes;
}

}  // namespace assay
