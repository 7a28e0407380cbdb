#include "store/formats/captures_json.h"

#include "base/encoding.h"
#include "base/json.h"

namespace assay {
namespace {

constexpr int kCapturesFormat = 1;

// JSON has only Unicode, and a file's name need not be that.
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
               {"command", capture.command},
               {"exit", or_null(capture.exit_status)},
               {"seconds", capture.seconds}};
  if (capture.failure)
    json["failure"] = Json::array({capture.failure->reason, capture.failure->log});
  for (const OutputFile& file : capture.outputs.files) {
    json["outputs"].push_back(
        Json::array({name_to_json(file.name), relative(file.path), file.size}));
  }
  for (const auto& [path, stand_in] : capture.outputs.paths)
    json["paths"].push_back(Json::array({name_to_json(path), stand_in}));
  if (!capture.globs.empty()) json["globs"] = capture.globs;
  for (const auto& [kind, message] : capture.warnings)
    json["warnings"].push_back(Json::array({kind, message}));
  return json;
}

Capture capture_from_json(const Json& json, const std::filesystem::path& root) {
  Capture capture = {.variant = json.at("variant"),
                     .folder = root / name_from_json(json.at("folder")),
                     .command = json.at("command"),
                     .seconds = json.at("seconds")};
  if (!json.at("exit").is_null()) capture.exit_status = json.at("exit").get<int>();
  if (json.contains("failure"))
    capture.failure = Failure{json["failure"].at(0), json["failure"].at(1)};
  for (const Json& file : json.value("outputs", Json())) {
    capture.outputs.files.push_back(
        {name_from_json(file.at(0)), root / name_from_json(file.at(1)), file.at(2)});
  }
  for (const Json& path : json.value("paths", Json()))
    capture.outputs.paths.push_back({name_from_json(path.at(0)), path.at(1)});
  capture.globs = json.value("globs", capture.globs);
  for (const Json& warning : json.value("warnings", Json()))
    capture.warnings.push_back({warning.at(0), warning.at(1)});
  return capture;
}

ModeCaptures mode_from_json(const Json& json, const std::filesystem::path& root) {
  ModeCaptures mode = {.benchmark = json.at("benchmark"),
                       .mode = json.at("mode"),
                       .reference = capture_from_json(json.at("reference"), root)};
  for (const auto& [name, value] : kProvenanceFields) mode.provenance.*value = json.at(name);
  if (json.contains("rerun")) mode.rerun = capture_from_json(json["rerun"], root);
  for (const Json& candidate : json.value("candidates", Json()))
    mode.candidates.push_back(capture_from_json(candidate, root));
  return mode;
}

}  // namespace

std::string captures_json(const std::vector<ModeCaptures>& modes,
                          const std::filesystem::path& folder) {
  // A mode at a time: one tree of thousands of modes would take several times the text's memory.
  std::string text = fmt::format(R"({{"format":{},"modes":[)", kCapturesFormat);
  for (const ModeCaptures& mode : modes) {
    Json json = {{"benchmark", mode.benchmark}, {"mode", mode.mode}};
    for (const auto& [name, value] : kProvenanceFields) json[name] = mode.provenance.*value;
    json["reference"] = capture_to_json(mode.reference, folder);
    if (mode.rerun) json["rerun"] = capture_to_json(*mode.rerun, folder);
    for (const Capture& candidate : mode.candidates)
      json["candidates"].push_back(capture_to_json(candidate, folder));
    if (&mode != modes.data()) text += ',';
    text += json_text(json, -1);
  }
  return text + "]}\n";
}

std::vector<ModeCaptures> parse_captures(std::string_view bytes,
                                         const std::filesystem::path& file) {
  const Json json = parse_json(bytes, {file.string()});
  try {
    if (json.at("format") != kCapturesFormat)
      fail("{} is of a newer format; upgrade assay", file.string());
    std::vector<ModeCaptures> modes;
    for (const Json& mode : json.at("modes"))
      modes.push_back(mode_from_json(mode, file.parent_path()));
    return modes;
  } catch (const Json::exception& error) {
    fail("{} is damaged: {}", file.string(), error.what());
  }
}

}  // namespace assay
