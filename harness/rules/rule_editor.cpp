#include "rules/rule_editor.h"

#include <algorithm>
#include <span>

#include "base/encoding.h"
#include "base/glob.h"
#include "base/json_writing.h"
#include "base/text.h"
#include "os/files.h"
#include "rules/steps_yaml.h"
#include "rules/yaml_edits.h"
#include "rules/yaml_writing.h"

namespace assay {
namespace {

const YamlNode::Entry* entry_named(const YamlNode& map, const std::string& key) {
  const auto found = std::ranges::find(map.entries, key, &YamlNode::Entry::key);
  return found == map.entries.end() ? nullptr : &*found;
}

// Whether two trees hold the same values. The order of a mapping's keys does not count.
bool same_yaml(const YamlNode& a, const YamlNode& b) {
  const auto same_item = [](const auto& x, const auto& y) { return same_yaml(*x, *y); };
  const auto is_in_b = [&](const YamlNode::Entry& entry) {
    const YamlNode::Entry* other = entry_named(b, entry.key);
    return other && same_yaml(*entry.value, *other->value);
  };
  return a.kind == b.kind && a.text == b.text && std::ranges::equal(a.items, b.items, same_item) &&
         a.entries.size() == b.entries.size() && std::ranges::all_of(a.entries, is_in_b);
}

// The tree that an edit must give: `node`, with the items or entries of `added` after those at
// `path`.
YamlNode with_added(YamlNode node, std::span<const std::string> path, const YamlNode& added) {
  if (!path.empty()) {
    auto& value = std::ranges::find(node.entries, path[0], &YamlNode::Entry::key)->value;
    value = std::make_shared<YamlNode>(with_added(*value, path.subspan(1), added));
    return node;
  }
  if (node.kind == YamlNode::Kind::kMap && added.kind == YamlNode::Kind::kList)
    node = {.items = {std::make_shared<YamlNode>(node)}};
  node.kind = added.kind;
  node.text.clear();
  node.items.insert(node.items.end(), added.items.begin(), added.items.end());
  node.entries.insert(node.entries.end(), added.entries.begin(), added.entries.end());
  return node;
}

class RuleEditor {
 public:
  RuleEditor(std::string bytes, const std::string& file)
      : bytes_(std::move(bytes)), file_(file), root_(tree_of(bytes_)) {}

  const std::string& bytes() const { return bytes_; }

  // Descends as far as the file has the keys of `additions`, and adds the rest there.
  void add(const std::vector<std::string>& path, const Json& additions) {
    if (additions.is_array()) return edit(path, additions);
    Json absent = Json::object();
    for (const auto& entry : additions.items()) {
      const YamlNode::Entry* const owner = entry_at(path);
      std::vector<std::string> below = path;
      below.push_back(entry.key());
      if (entry_named(owner ? *owner->value : *root_, entry.key())) {
        add(below, entry.value());
      } else if (below[0] == "modes" && below.size() <= 2) {
        // A new `modes` would replace those of the defaults.
        fail("{}: there is no mode '{}' in this file", file_,
             one_line(path.empty() ? entry.value().begin().key() : entry.key()));
      } else {
        absent[entry.key()] = entry.value();
      }
    }
    if (!absent.empty()) edit(path, absent);
  }

 private:
  std::shared_ptr<const YamlNode> tree_of(std::string_view bytes) const {
    Mistakes mistakes;
    auto tree = parse_yaml(bytes, file_, mistakes);
    mistakes.throw_if_any();
    return tree;
  }

  // The entry that these keys lead to, which must exist. Null for the empty path.
  const YamlNode::Entry* entry_at(const std::vector<std::string>& path) const {
    const YamlNode::Entry* entry = nullptr;
    for (const std::string& key : path) entry = entry_named(entry ? *entry->value : *root_, key);
    return entry;
  }

  // Makes the first of the proposed edits that parses to the wanted tree.
  void edit(const std::vector<std::string>& path, const Json& added) {
    const YamlNode::Entry* const entry = entry_at(path);
    const int line = entry ? entry->line : 0;
    const YamlNode wanted = with_added(*root_, path, *tree_of(block_yaml(added, "")));
    const std::string text = StreamDecoder().decode(bytes_, true);
    const char* line_end = contains(text, "\r\n") ? "\r\n" : "\n";
    const bool keeps_its_bytes = encoded_like(bytes_, text) == bytes_;
    const bool extends_list = entry != nullptr && added.is_array();
    const std::vector<TextEdit> edits = extends_list ? edits_adding_items(text, *entry, added)
                                                     : edits_adding_entries(text, line, added);
    for (const TextEdit& edit : edits) {
      std::string edited = text;
      edited.replace(edit.at, edit.erased,
                     replace_all(replace_all(edit.inserted, "\r\n", "\n"), "\n", line_end));
      edited = encoded_like(bytes_, edited);
      Mistakes made;
      auto tree = parse_yaml(edited, file_, made);
      if (!keeps_its_bytes || !tree || !made.empty() || !same_yaml(*tree, wanted)) continue;
      bytes_ = std::move(edited);
      root_ = std::move(tree);
      return;
    }
    fail(
        "{}: cannot add to '{}' here without changing something else (is it shared through an "
        "alias, or would the file pass its limit of 1 MB?); add it yourself",
        to_string(Location{file_, line}), added.is_array() ? path.back() : added.begin().key());
  }

  std::string bytes_;
  const std::string& file_;
  std::shared_ptr<const YamlNode> root_;
};

}  // namespace

std::string with_additions(std::string bytes, const std::string& file, const Json& additions) {
  RuleEditor editor(std::move(bytes), file);
  editor.add({}, additions);
  return editor.bytes();
}

std::string with_steps_under(std::string_view bytes, const std::string& file,
                             const std::vector<std::string>& path, const std::vector<Step>& steps) {
  if (steps.empty()) return std::string(bytes);
  Json additions;
  Json* owner = &additions;
  for (const std::string& key : path) owner = &(*owner)[key];
  (*owner)["normalize"] = json_list(steps, rule_step_json);
  return with_additions(std::string(bytes), file, additions);
}

std::string case_key(const Benchmark& benchmark, const std::set<std::string>& all_names) {
  const std::string name = benchmark.name.substr(benchmark.rule.size() + 1);
  const std::string group = benchmark.name + "/";
  const auto member = all_names.lower_bound(group);
  const auto plain = std::ranges::find_if(name, [](char c) { return is_name_character(c); });
  if (member == all_names.end() || !member->starts_with(group) || plain == name.end())
    return glob_for(name);
  // A glob names no group, and one character in brackets makes a glob.
  const auto at = static_cast<size_t>(plain - name.begin());
  return fmt::format("{}[{}]{}", glob_for(name.substr(0, at)), name[at],
                     glob_for(name.substr(at + 1)));
}

void rewrite_rule_file(const fs::path& path, std::string_view bytes) {
  const fs::path real = fs::canonical(path);
  const fs::perms permissions = fs::status(real).permissions();
  replace_file(real, bytes);
  fs::permissions(real, permissions);
}

}  // namespace assay
