#include "model/suite.h"

#include <algorithm>

#include "base/glob.h"
#include "base/text.h"

namespace assay {

Variant at_revision(Variant variant, const std::string& revision) {
  variant.stands_for = variant.name;
  variant.name += "@" + revision;
  variant.revision = revision;
  return variant;
}

std::vector<std::string> Suite::variant_names() const {
  std::vector<std::string> all;
  std::ranges::transform(variants, std::back_inserter(all), &Variant::name);
  return all;
}

const Variant& Suite::variant(const std::string& name) const {
  const auto found = std::ranges::find(variants, name, &Variant::name);
  if (found == variants.end()) {
    fail("no variant '{}' in rules/suite.yaml, which has {}{}", name, join(variant_names(), ", "),
         did_you_mean(name, variant_names()));
  }
  return *found;
}

std::vector<std::string> Suite::variants_matching(const std::string& pattern) const {
  if (std::ranges::count(variants, pattern, &Variant::name) > 0) return {pattern};
  std::vector<std::string> picked = variant_names();
  std::erase_if(picked,
                [&](const std::string& name) { return !name_or_group_matches(pattern, name); });
  return picked;
}

}  // namespace assay
