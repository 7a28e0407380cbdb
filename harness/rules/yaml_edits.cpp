#include "rules/yaml_edits.h"

#include <algorithm>

#include "base/json.h"
#include "compare/steps/pattern.h"
#include "rules/steps_yaml.h"

namespace assay {
namespace {

constexpr size_t kMostBrackets = 50;
constexpr size_t kNowhere = std::string_view::npos;

std::string flow_steps(const std::vector<Step>& steps, bool as_json) {
  std::vector<std::string> items;
  for (const Step& step : steps) {
    std::vector<std::string> entries;
    if (as_json) {
      const Json json = rule_step_json(step);
      for (const auto& item : json.items())
        entries.push_back(fmt::format("\"{}\": {}", item.key(), trim(json_text(item.value(), -1))));
    } else {
      for (const auto& [key, value] : step_entries(step)) entries.push_back(key + ": " + value);
    }
    items.push_back("{" + join(entries, ", ") + "}");
  }
  return join(items, ", ");
}

// Just after the last thing inside the brackets that open at `open`.
size_t end_of_contents(std::string_view text, size_t open) {
  size_t end = open + 1;
  int depth = 1;
  for (size_t at = end; at < text.size(); ++at) {
    const char c = text[at];
    if (is_blank(c)) continue;
    if (c == '#' && is_blank(text[at - 1])) {
      at = std::min(text.find('\n', at), text.size());
      continue;
    }
    if ((c == '"' || c == '\'') && contains("[{,:'", text.substr(end - 1, 1))) {
      for (++at; at < text.size() && text[at] != c; ++at) at += c == '"' && text[at] == '\\';
    }
    depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    if (depth == 0) return end;
    end = at + 1;
  }
  return kNowhere;
}

class EditFinder {
 public:
  EditFinder(std::string_view text, const std::vector<Step>& steps)
      : text_(text), lines_(split_lines(text)), steps_(steps) {
    static const Pattern quoted_key(R"(^\s*\{\s*")");
    as_json_ = quoted_key.matches(text.substr(0, 200));
  }

  void add_key(int owner_line, const std::vector<std::string>& new_keys) {
    size_t first = static_cast<size_t>(owner_line);
    while (first < lines_.size() && (!is_content(first) || is_marker(first))) ++first;
    size_t indent = first < lines_.size() ? indent_at(first) : 0;
    if (owner_line > 0) {
      const size_t outer = indent_at(static_cast<size_t>(owner_line) - 1);
      if (indent <= outer) {  // it has no keys yet
        first = static_cast<size_t>(owner_line);
        indent = outer + 2;
      }
    }
    std::string margin(indent, ' ');
    std::string block;
    std::string flow;
    for (const std::string& key : new_keys) {
      block += margin + yaml_scalar(key) + ":\n";
      flow += (as_json_ ? std::string(trim(json_text(key, -1))) : yaml_scalar(key)) + ": {";
      margin += "  ";
    }
    block += margin + "normalize:\n" + steps_yaml(steps_, margin + "  ");
    flow +=
        fmt::format("{0}normalize{0}: [{1}]", as_json_ ? "\"" : "", flow_steps(steps_, as_json_));
    append_to_block(first, indent, block, [](std::string_view) { return true; });
    append_in_brackets(static_cast<size_t>(std::max(owner_line, 1)) - 1, '{',
                       flow.append(new_keys.size(), '}'));
  }

  void extend_list(const YamlNode::Entry& entry) {
    const size_t key = static_cast<size_t>(entry.line) - 1;
    const size_t indent = indent_at(key);
    const auto is_item = [](std::string_view line) { return trim(line).starts_with('-'); };
    size_t first = key + 1;
    while (first < lines_.size() && !is_content(first)) ++first;
    if (entry.value->items.empty()) {
      replace_empty_value(key, steps_yaml(steps_, std::string(indent + 2, ' ')));
    } else if (first < lines_.size()) {
      append_to_block(first, indent, steps_yaml(steps_, std::string(indent_at(first), ' ')),
                      is_item);
    }
    append_in_brackets(key, '[', flow_steps(steps_, as_json_));
  }

  std::vector<TextEdit> take_edits() { return std::move(edits_); }

 private:
  size_t start_of(size_t line) const {
    return line < lines_.size() ? static_cast<size_t>(lines_[line].data() - text_.data())
                                : text_.size();
  }
  size_t indent_at(size_t line) const {
    return std::min(lines_[line].find_first_not_of(' '), lines_[line].size());
  }
  bool is_content(size_t line) const {
    return !trim(lines_[line]).empty() && !trim(lines_[line]).starts_with('#');
  }
  bool is_marker(size_t line) const {
    const std::string_view text = lines_[line];
    return text.starts_with("---") || text.starts_with("...") || text.starts_with('%');
  }

  void insert_lines(size_t before, const std::string& block) {
    const size_t at = start_of(before);
    edits_.push_back({at, 0, (at > 0 && text_[at - 1] != '\n' ? "\n" : "") + block});
  }

  // Comments at the end of a block may belong to what follows, or be part of a block scalar.
  void append_to_block(size_t first, size_t indent, const std::string& block,
                       bool (*belongs_at_indent)(std::string_view)) {
    size_t content_end = first;
    size_t end = first;
    for (; end < lines_.size() && !is_marker(end); ++end) {
      if (!is_content(end)) continue;
      if (indent_at(end) < indent ||
          (indent_at(end) == indent && !belongs_at_indent(lines_[end]))) {
        break;
      }
      content_end = end + 1;
    }
    insert_lines(content_end, block);
    if (end > content_end) insert_lines(end, block);
  }

  void replace_empty_value(size_t key, const std::string& block) {
    static const Pattern empty_value(R"(normalize["']?\s*:(\s*(?:\[\s*\]|null|Null|NULL|~)|))");
    const std::string_view line = lines_[key];
    for (const Span& value : empty_value.captures(line)) {
      const size_t at = start_of(key) + value.begin;
      const std::string rest = std::string(line.substr(value.end)) + "\n";
      edits_.push_back({at, start_of(key + 1) - at, rest + block});
      edits_.push_back({at, value.end - value.begin, " [" + flow_steps(steps_, as_json_) + "]"});
    }
  }

  void append_in_brackets(size_t line, char bracket, const std::string& item) {
    size_t open = text_.find(bracket, start_of(line));
    for (size_t tries = 0; open != kNowhere && tries < kMostBrackets; ++tries) {
      if (const size_t end = end_of_contents(text_, open); end != kNowhere) {
        const char* separator = end == open + 1 ? "" : text_[end - 1] == ',' ? " " : ", ";
        edits_.push_back({end, 0, separator + item});
      }
      open = text_.find(bracket, open + 1);
    }
  }

  std::string_view text_;
  std::vector<std::string_view> lines_;
  const std::vector<Step>& steps_;
  bool as_json_ = false;
  std::vector<TextEdit> edits_;
};

}  // namespace

std::vector<TextEdit> edits_adding_steps(std::string_view text, const StepsOwner& owner,
                                         const std::vector<Step>& steps) {
  EditFinder finder(text, steps);
  if (owner.steps) {
    finder.extend_list(*owner.steps);
  } else {
    finder.add_key(owner.key_line, owner.new_keys);
  }
  return finder.take_edits();
}

}  // namespace assay
