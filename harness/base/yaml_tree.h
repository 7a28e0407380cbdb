// A YAML document as a tree with line numbers, built from yaml-cpp's events. Its own Node would
// accept repeated keys, ignore `<<` and later documents, and let aliases loop or explode.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace assay {

struct YamlLimits {
  size_t bytes = 1'000'000;
  size_t values = 100'000;  // with aliases expanded
  size_t depth = 32;
};

struct YamlNode {
  enum class Kind { kNull, kScalar, kList, kMap };

  struct Entry {
    std::string key;
    int line = 0;
    std::shared_ptr<const YamlNode> value;
  };

  Kind kind = Kind::kNull;
  int line = 0;
  std::string text;  // of a scalar as written, so 010 and `no` stay what they are
  std::vector<std::shared_ptr<const YamlNode>> items;
  std::vector<Entry> entries;  // in the file's order, with `<<` applied
  size_t weight = 1;           // the values in it, with aliases expanded
  size_t depth = 0;
};

// Accepts the bytes as people save them: with a byte-order mark, CRLF, or in UTF-16. Null if they
// cannot be read at all; `mistakes` then says why. An empty document is a kNull node.
std::shared_ptr<const YamlNode> parse_yaml(std::string_view bytes, const std::string& file,
                                           Mistakes& mistakes, const YamlLimits& limits = {});

// `text` as a YAML scalar that reads back the same: plain if that is safe, else quoted.
std::string yaml_scalar(std::string_view text);

}  // namespace assay
