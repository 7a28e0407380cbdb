#include "compare/field.h"

#include "base/glob.h"

namespace assay {

bool Field::is_named(const std::string& name_or_glob) const {
  return name_matches(name_or_glob, name) || (!alias.empty() && name_matches(name_or_glob, alias));
}

}  // namespace assay
