// Proposes edits that might add something to a YAML file. yaml-cpp does not say where a value ends,
// so the edits are guessed from the layout, and the most natural comes first. The caller must parse
// the result of each to see whether it is right.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.h"
#include "base/yaml_tree.h"

namespace assay {

// Replaces `erased` bytes from the offset `at`.
struct TextEdit {
  size_t at = 0;
  size_t erased = 0;
  std::string inserted;  // with LF line ends
};

// Edits that add `entries` to the mapping whose key stands on the line `key_line`, counted from 1.
// With 0, they add to the document itself.
std::vector<TextEdit> edits_adding_entries(std::string_view text, int key_line,
                                           const Json& entries);

// Edits that add `items` to a list. If the list is written as its only item, with no dash or
// brackets, they make it a real list.
std::vector<TextEdit> edits_adding_items(std::string_view text, const YamlNode::Entry& list,
                                         const Json& items);

}  // namespace assay
