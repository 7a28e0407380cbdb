// A part of an output that has a name: a column, a dataset, a record or a path.
#pragma once

#include <memory>
#include <string>

namespace assay {

struct Field {
  std::string name;        // empty for a file that is one array
  std::string group;       // fields of one group share a size: the items of a JSON list
  std::string alias;       // another name that a rule may use
  bool is_factor = false;  // it multiplies other numbers, so no absolute bound of a policy suits it
  bool is_list = false;    // its name stands for all that lies under it
  std::shared_ptr<const Field> parent;  // in JSON, the object or list that holds it

  bool is_named(const std::string& name_or_glob) const;
};

}  // namespace assay
