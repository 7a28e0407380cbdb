// A value in a YAML file, read as the type that its key calls for. A wrong one is noted as a
// mistake at its line and reads as a harmless default, so that one pass finds all of a file's
// mistakes.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "base/names.h"
#include "base/yaml_tree.h"

namespace assay {

class YamlField {
 public:
  // The whole file. Nothing if it is not readable YAML.
  static std::optional<YamlField> parse(std::string_view bytes, const std::string& file,
                                        Mistakes& mistakes, const YamlLimits& limits = {});

  const std::string& key() const { return key_; }
  const Location& where() const { return where_; }
  void complain(std::string message) const;

  bool is_null() const { return node_->kind == YamlNode::Kind::kNull; }
  bool is_list() const { return node_->kind == YamlNode::Kind::kList; }
  bool is_map() const { return node_->kind == YamlNode::Kind::kMap; }

  // The value as it is written, which may be empty.
  std::string any_text() const;
  // Like any_text(), but complains of a blank value.
  std::string text() const;
  // Complains unless the value is a finite number that is not negative.
  double number() const;
  int64_t integer(int64_t least, int64_t most = std::numeric_limits<int>::max()) const;
  bool flag() const;

  template <NamedEnum Enum>
  Enum choice() const {
    return static_cast<Enum>(index_in(all_names<Enum>()));
  }
  size_t index_in(const std::vector<std::string>& options) const;

  // A list's items. A single value counts as a list of one, and no value as an empty list.
  std::vector<YamlField> items() const;
  std::vector<std::string> texts() const;

  // A mapping's values, in the file's order. No value counts as an empty mapping.
  std::vector<YamlField> entries() const;
  std::optional<YamlField> find(std::string_view key) const;
  // Complains if the key is missing.
  std::optional<YamlField> require(std::string_view key) const;
  // Complains of any other key, and if this is not a mapping.
  void allow_keys(const std::vector<std::string>& known) const;

 private:
  YamlField(std::shared_ptr<const YamlNode> node, std::string key, Location where,
            Mistakes& mistakes);

  std::string subject() const;

  std::shared_ptr<const YamlNode> node_;
  std::string key_;
  Location where_;
  Mistakes* mistakes_;
};

// All of `text` as a finite number.
std::optional<double> parse_number(std::string_view text);

}  // namespace assay
