// The edits that might add steps to a YAML file. yaml-cpp does not say where a value ends, so they
// are found from the layout, and only parsing the result can tell which of them is right.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/yaml_tree.h"
#include "model/step.h"

namespace assay {

// The mapping that holds `normalize`, or is to hold it.
struct StepsOwner {
  int key_line = 0;                        // of its own key; 0 for the whole document
  const YamlNode::Entry* steps = nullptr;  // if it has the key
  std::vector<std::string> new_keys;       // to be added between it and `normalize`
};

struct TextEdit {
  size_t at = 0;
  size_t erased = 0;
  std::string inserted;  // with LF line ends
};

// The most natural first.
std::vector<TextEdit> edits_adding_steps(std::string_view text, const StepsOwner& owner,
                                         const std::vector<Step>& steps);

}  // namespace assay
