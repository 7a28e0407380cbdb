#include "compare/field.h"

#include "base/glob.h"

namespace assay {

bool Field::is_named(const std::string& name_or_glob) const {
  if (name_matches(name_or_glob, name) || (!alias.empty() && name_matches(name_or_glob, alias)))
    return true;
  for (const Field* above = parent.get(); above; above = above->parent.get()) {
    if (above->is_list && !above->name.empty() && name_matches(name_or_glob, above->name))
      return true;
  }
  return false;
}

}  // namespace assay
