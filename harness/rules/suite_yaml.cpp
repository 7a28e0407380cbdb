#include <algorithm>

#include "rules/cases.h"
#include "rules/rule_keys.h"
#include "rules/rule_values.h"
#include "rules/rule_yaml.h"

namespace assay {
namespace {

Variant read_variant(const YamlField& field) {
  check_name(field, field.key());
  field.allow_keys(kVariantKeys);
  Variant variant = {.name = field.key()};
  if (const auto env = field.find("env")) variant.env = read_env(*env);
  if (const auto version = field.find("version")) variant.version = read_command(*version);
  if (const auto launcher = field.find("launcher")) variant.launcher = read_command(*launcher);
  if (const auto gpu = field.find("gpu")) variant.gpu = gpu->flag();
  if (const auto optional = field.find("optional")) variant.optional = optional->flag();
  if (const auto cache = field.find("cache")) variant.cache = cache->flag();
  if (const auto revision = field.find("revision")) variant.revision = revision->text();
  if (const auto set = field.find("baselines")) {
    variant.baselines = set->text();
    check_name(*set, variant.baselines);
    if (variant.baselines == kDecisionsFolder) {
      set->complain("baselines/decisions holds the decision log; give the set another name");
    }
  }
  return variant;
}

// Adds the variant or, if it has `each`, one variant NAME/CASE for each case.
void add_variants(const YamlField& field, const ProjectFiles& files,
                  std::vector<Variant>& variants) {
  constexpr size_t kMostVariants = 999;
  const Variant common = read_variant(field);
  const auto each = field.find("each");
  if (!each) return variants.push_back(common);
  const std::vector<Case> cases = read_cases(*each, ".", files);
  if (variants.size() + cases.size() > kMostVariants)
    return each->complain(fmt::format("more than the limit of {} variants", kMostVariants));
  for (const Case& one : cases) {
    Variant& variant = variants.emplace_back(common);
    variant.name += "/" + one.name;
    variant.variables = one.variables;
  }
}

SlurmSettings read_slurm(const YamlField& field) {
  field.allow_keys(kSlurmKeys);
  SlurmSettings slurm;
  if (const auto shards = field.find("shards")) slurm.shards = static_cast<int>(shards->integer(1));
  if (const auto options = field.find("options")) slurm.options = options->texts();
  return slurm;
}

// Reads `reference` and `candidates`.
void read_sides(const YamlField& root, Suite& suite) {
  if (const auto reference = root.require("reference")) {
    suite.reference = reference->text();
    const auto picked =
        reference->is_list() ? std::vector<std::string>() : read_variant_names(*reference, &suite);
    if (picked.size() == 1) suite.reference = picked.front();
    if (picked.size() > 1)
      reference->complain(
          fmt::format("the reference must be one variant, such as '{}'", picked.front()));
  }
  const auto candidates = root.find("candidates");
  if (!candidates) return;
  suite.candidates = read_variant_names(*candidates, &suite);
  // A group may well have the reference among its variants.
  if (std::erase(suite.candidates, suite.reference) > 0 &&
      (suite.candidates.empty() || std::ranges::count(candidates->texts(), suite.reference) > 0)) {
    candidates->complain(fmt::format(
        "'{}' is the reference, so as a candidate it would validate nothing", suite.reference));
  }
}

}  // namespace

std::optional<SuiteFile> parse_suite(std::string_view bytes, const std::string& file,
                                     Mistakes& mistakes, const ProjectFiles& files) {
  const auto root = YamlField::parse(bytes, file, mistakes);
  if (!root) return std::nullopt;
  root->allow_keys(kSuiteKeys);
  SuiteFile parsed = {.defaults = root->find("defaults")};
  Suite& suite = parsed.suite;
  if (const auto runs = root->find("keep_runs"))
    suite.keep_runs = static_cast<int>(runs->integer(1));
  if (const auto runs = root->find("keep_history"))
    suite.keep_history = static_cast<int>(runs->integer(1));
  if (const auto slurm = root->find("slurm")) suite.slurm = read_slurm(*slurm);
  const auto variants = root->require("variants");
  if (!variants) return std::nullopt;
  for (const YamlField& variant : variants->entries()) add_variants(variant, files, suite.variants);
  if (suite.variants.empty()) {
    variants->complain("'variants' needs at least one, such as: native: {env: {CXX: g++}}");
    return std::nullopt;
  }
  read_sides(*root, suite);
  return parsed;
}

}  // namespace assay
