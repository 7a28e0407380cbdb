#include "rules/rule_editor.h"

#include <algorithm>
#include <span>

#include "base/encoding.h"
#include "base/text.h"
#include "rules/steps_yaml.h"
#include "rules/yaml_edits.h"

namespace assay {
namespace {

const YamlNode::Entry* entry_named(const YamlNode& map, const std::string& key) {
  const auto found = std::ranges::find(map.entries, key, &YamlNode::Entry::key);
  return found == map.entries.end() ? nullptr : &*found;
}

bool same_yaml(const YamlNode& a, const YamlNode& b) {
  const auto same_item = [](const auto& x, const auto& y) { return same_yaml(*x, *y); };
  const auto is_in_b = [&](const YamlNode::Entry& entry) {
    const YamlNode::Entry* other = entry_named(b, entry.key);
    return other && same_yaml(*entry.value, *other->value);
  };
  return a.kind == b.kind && a.text == b.text && std::ranges::equal(a.items, b.items, same_item) &&
         a.entries.size() == b.entries.size() && std::ranges::all_of(a.entries, is_in_b);
}

// The tree with `added` at the end of the list at `path`.
YamlNode with_items(YamlNode node, std::span<const std::string> path, const YamlNode& added) {
  node.text.clear();
  if (path.empty()) {
    node.kind = YamlNode::Kind::kList;
    node.items.insert(node.items.end(), added.items.begin(), added.items.end());
    return node;
  }
  node.kind = YamlNode::Kind::kMap;
  auto entry = std::ranges::find(node.entries, path[0], &YamlNode::Entry::key);
  if (entry == node.entries.end()) {
    entry = node.entries.insert(entry, {.key = path[0], .value = std::make_shared<YamlNode>()});
  }
  entry->value = std::make_shared<YamlNode>(with_items(*entry->value, path.subspan(1), added));
  return node;
}

}  // namespace

std::string with_steps_under(std::string_view bytes, const std::string& file,
                             std::vector<std::string> path, const std::vector<Step>& steps) {
  if (steps.empty()) return std::string(bytes);
  Mistakes mistakes;
  const auto root = parse_yaml(bytes, file, mistakes);
  const auto added = parse_yaml(steps_yaml(steps, ""), file, mistakes);
  mistakes.throw_if_any();

  StepsOwner owner;
  const YamlNode* map = root.get();
  for (const std::string& key : path) {
    const YamlNode::Entry* entry = owner.new_keys.empty() ? entry_named(*map, key) : nullptr;
    if (!entry) {
      // A new `modes` would replace those of the defaults.
      if (path[0] == "modes")
        fail("{}: there is no mode '{}' in this file", file, one_line(path.back()));
      owner.new_keys.push_back(key);
      continue;
    }
    owner.key_line = entry->line;
    map = entry->value.get();
  }
  path.emplace_back("normalize");
  if (owner.new_keys.empty()) owner.steps = entry_named(*map, path.back());
  const YamlNode wanted = with_items(*root, path, *added);

  const std::string text = StreamDecoder().decode(bytes, true);
  const char* line_end = contains(text, "\r\n") ? "\r\n" : "\n";
  if (encoded_like(bytes, text) == bytes) {
    for (const TextEdit& edit : edits_adding_steps(text, owner, steps)) {
      std::string edited = text;
      edited.replace(edit.at, edit.erased, replace_all(edit.inserted, "\n", line_end));
      std::string result = encoded_like(bytes, edited);
      Mistakes made;
      const auto tree = parse_yaml(result, file, made);
      if (tree && made.empty() && same_yaml(*tree, wanted)) return result;
    }
  }
  fail(
      "{}: cannot add to 'normalize' here without changing something else (is it shared through "
      "an alias?); add the steps yourself",
      to_string(Location{file, owner.steps ? owner.steps->line : owner.key_line}));
}

}  // namespace assay
