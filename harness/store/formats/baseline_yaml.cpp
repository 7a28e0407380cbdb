#include "store/formats/baseline_yaml.h"

#include <boost/algorithm/hex.hpp>

#include "base/encoding.h"
#include "base/json.h"
#include "base/text.h"
#include "base/yaml_field.h"
#include "rules/rule_values.h"
#include "store/formats/result_json.h"

namespace assay {
namespace {

// A mode may have very many outputs, and a decision very many baselines.
constexpr YamlLimits kStoredLimits = {.bytes = 64'000'000, .values = 4'000'000};

// Leaves out an empty value.
void add_scalar(std::string& yaml, std::string_view prefix, std::string_view key,
                std::string_view value) {
  if (!value.empty()) yaml += fmt::format("{}{}: {}\n", prefix, key, yaml_scalar(value));
}

// Starts a list item with a file's name. YAML holds only Unicode, so a name that is not UTF-8 is
// also written in hex, as KEY_hex.
void add_name(std::string& yaml, std::string_view key, const std::string& name) {
  add_scalar(yaml, "  - ", key, name);
  if (is_utf8(name)) return;
  add_scalar(yaml, "    ", fmt::format("{}_hex", key), boost::algorithm::hex_lower(name));
}

void add_list(std::string& yaml, std::string_view indent, std::string_view key,
              const std::vector<std::string>& values) {
  if (!values.empty()) yaml += fmt::format("{}{}:\n", indent, key);
  for (const std::string& value : values)
    yaml += fmt::format("{}  - {}\n", indent, yaml_scalar(value));
}

std::string text_at(const YamlField& map, std::string_view key) {
  const auto field = map.find(key);
  return field ? field->any_text() : "";
}

std::string required_text_at(const YamlField& map, std::string_view key) {
  const auto field = map.require(key);
  return field ? field->text() : "";
}

std::string name_at(const YamlField& map, std::string_view key) {
  std::string readable = required_text_at(map, key);
  const auto hex = map.find(fmt::format("{}_hex", key));
  std::string name;
  try {
    if (hex) name = boost::algorithm::unhex(hex->text());
  } catch (const boost::algorithm::hex_decode_error&) {
  }
  if (hex && (is_utf8(name) || contains(name, std::string_view("\0", 1)))) {
    hex->complain(fmt::format("'{}_hex' must be the bytes of a name that is not UTF-8", key));
  }
  return hex ? name : readable;
}

std::vector<YamlField> maps_at(const YamlField& map, std::string_view key) {
  const auto field = map.find(key);
  std::vector<YamlField> items = field ? field->items() : std::vector<YamlField>();
  for (const YamlField& item : items) item.entries();  // complains unless it is a mapping
  return items;
}

std::vector<std::string> texts_at(const YamlField& map, std::string_view key) {
  const auto field = map.find(key);
  return field ? field->texts() : std::vector<std::string>();
}

YamlField parse_versioned(std::string_view bytes, const std::string& file, Mistakes& mistakes) {
  const auto root = YamlField::parse(bytes, file, mistakes, kStoredLimits);
  if (root) root->entries();
  const auto format = root ? root->require("format") : std::nullopt;
  if (format && format->integer(1) > kBaselineFormat) {
    throw NewerFormat(fmt::format("{} has format {}, and this assay reads up to {}; upgrade assay",
                                  file, format->text(), kBaselineFormat));
  }
  mistakes.throw_if_any();
  return *root;
}

SavedOutput read_saved_output(const YamlField& item) {
  SavedOutput output = {{.name = name_at(item, "name")}, required_text_at(item, "xxh128")};
  if (const auto file = item.require("file")) output.file.path = read_inner_path(*file);
  if (const auto size = item.require("size"))
    output.file.size = static_cast<uint64_t>(size->integer(0, INT64_MAX));
  if (const auto zstd = item.find("zstd")) output.file.compressed = zstd->flag();
  return output;
}

BaselineChange read_change(const YamlField& item) {
  BaselineChange change = {{required_text_at(item, "set"), required_text_at(item, "benchmark"),
                            required_text_at(item, "mode")},
                           text_at(item, "previous"),
                           texts_at(item, "agreed"),
                           texts_at(item, "pinned"),
                           text_at(item, "figures"),
                           text_at(item, "first")};
  change.golden = texts_at(item, "golden");
  for (const YamlField& changed : maps_at(item, "changed")) {
    change.changed.push_back(
        {required_text_at(changed, "what"), text_at(changed, "before"), text_at(changed, "after")});
  }
  return change;
}

}  // namespace

std::string manifest_yaml(const Manifest& manifest) {
  std::string yaml = fmt::format("format: {}\n", kBaselineFormat);
  add_scalar(yaml, "", "decision", manifest.decision);
  for (const auto& [name, value] : kProvenanceFields)
    add_scalar(yaml, "", name, manifest.provenance.*value);
  yaml += "outputs:\n";
  for (const auto& [file, checksum] : manifest.outputs) {
    add_name(yaml, "name", file.name);
    add_scalar(yaml, "    ", "file", file.path.string());
    add_scalar(yaml, "    ", "size", std::to_string(file.size));
    add_scalar(yaml, "    ", "xxh128", checksum);
    add_scalar(yaml, "    ", "zstd", file.compressed ? "true" : "");
  }
  if (!manifest.paths.empty()) yaml += "private_paths:\n";
  for (const PrivatePath& entry : manifest.paths) {
    add_name(yaml, "path", entry.path);
    add_scalar(yaml, "    ", "stand_in", entry.stand_in);
  }
  return yaml;
}

Manifest parse_manifest(std::string_view bytes, const std::string& file) {
  Mistakes mistakes;
  const YamlField root = parse_versioned(bytes, file, mistakes);
  Manifest manifest = {.decision = text_at(root, "decision")};
  for (const auto& [name, value] : kProvenanceFields)
    manifest.provenance.*value = text_at(root, name);
  for (const YamlField& item : maps_at(root, "outputs"))
    manifest.outputs.push_back(read_saved_output(item));
  if (manifest.outputs.empty()) root.complain("it lists no outputs");
  for (const YamlField& item : maps_at(root, "private_paths")) {
    manifest.paths.push_back({name_at(item, "path"), required_text_at(item, "stand_in")});
    if (printable(manifest.paths.back().stand_in) != one_line(manifest.paths.back().stand_in)) {
      item.complain("'stand_in' must be a short word");
    }
  }
  mistakes.throw_if_any();
  return manifest;
}

std::string decision_yaml(const Decision& decision) {
  std::string yaml = fmt::format("format: {}\n", kBaselineFormat);
  add_scalar(yaml, "", "id", decision.id);
  add_scalar(yaml, "", "action", name_of(decision.action));
  add_scalar(yaml, "", "who", decision.who);
  add_scalar(yaml, "", "when", decision.when);
  add_scalar(yaml, "", "why", decision.why);
  add_scalar(yaml, "", "rejected", decision.rejected);
  add_list(yaml, "", "runs", decision.runs);
  yaml += "baselines:\n";
  for (const BaselineChange& change : decision.changes) {
    add_scalar(yaml, "  - ", "benchmark", change.key.benchmark);
    add_scalar(yaml, "    ", "mode", change.key.mode);
    add_scalar(yaml, "    ", "set", change.key.set);
    add_list(yaml, "    ", "golden", change.golden);
    add_scalar(yaml, "    ", "previous", change.previous);
    add_list(yaml, "    ", "agreed", change.agreed);
    add_list(yaml, "    ", "pinned", change.pinned);
    add_scalar(yaml, "    ", "figures", change.figures);
    add_scalar(yaml, "    ", "first", change.first);
    if (!change.changed.empty()) yaml += "    changed:\n";
    for (const ProvenanceChange& changed : change.changed) {
      add_scalar(yaml, "      - ", "what", changed.what);
      add_scalar(yaml, "        ", "before", changed.before);
      add_scalar(yaml, "        ", "after", changed.after);
    }
  }
  return yaml;
}

Decision parse_decision(std::string_view bytes, const std::string& file) {
  Mistakes mistakes;
  const YamlField root = parse_versioned(bytes, file, mistakes);
  Decision decision = {.id = required_text_at(root, "id"),
                       .who = text_at(root, "who"),
                       .when = required_text_at(root, "when"),
                       .why = required_text_at(root, "why"),
                       .rejected = text_at(root, "rejected"),
                       .runs = texts_at(root, "runs")};
  if (const auto action = root.require("action")) decision.action = action->choice<Action>();
  for (const YamlField& item : maps_at(root, "baselines"))
    decision.changes.push_back(read_change(item));
  mistakes.throw_if_any();
  return decision;
}

Json to_json(const Decision& decision) {
  Json baselines = Json::array();
  for (const BaselineChange& change : decision.changes) {
    baselines.push_back({{"benchmark", change.key.benchmark},
                         {"mode", change.key.mode},
                         {"set", change.key.set},
                         {"previous", change.previous},
                         {"agreed", change.agreed},
                         {"pinned", change.pinned},
                         {"figures", change.figures},
                         {"first", change.first},
                         {"changed", changes_json(change.changed)},
                         {"golden", change.golden}});
  }
  return {{"id", decision.id},     {"action", name_of(decision.action)},
          {"who", decision.who},   {"when", decision.when},
          {"why", decision.why},   {"rejected", decision.rejected},
          {"runs", decision.runs}, {"benchmarks", decision.benchmarks()},
          {"baselines", baselines}};
}

}  // namespace assay
