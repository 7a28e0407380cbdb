#include "rules/yaml_edits.h"

#include <algorithm>

#include "base/json.h"
#include "compare/steps/pattern.h"
#include "rules/yaml_writing.h"

namespace assay {
namespace {

constexpr size_t kMostBrackets = 500;
constexpr size_t kNowhere = std::string_view::npos;

// The offset just after the last item inside the brackets that open at `open`, before any blanks
// and comments. kNowhere if the brackets never close.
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

// Collects the candidate edits for one addition, in block style first and then in flow style. Its
// private functions count lines from 0.
class EditFinder {
 public:
  EditFinder(std::string_view text, const Json& added)
      : text_(text), lines_(split_lines(text)), added_(added) {
    static const Pattern quoted_key(R"(^\s*\{\s*")");
    const std::string flow = flow_yaml(added, quoted_key.matches(text.substr(0, 200)));
    flow_ = flow.substr(1, flow.size() - 2);
  }

  void add_entries(int owner_line) {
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
    append_to_block(first, indent, block_at(indent), [](std::string_view) { return true; });
    append_in_brackets(static_cast<size_t>(std::max(owner_line, 1)) - 1, '{');
  }

  void extend_list(const YamlNode::Entry& entry) {
    const size_t key = static_cast<size_t>(entry.line) - 1;
    const size_t indent = indent_at(key);
    const auto is_item = [](std::string_view line) { return trim(line).starts_with('-'); };
    size_t first = key + 1;
    while (first < lines_.size() && !is_content(first)) ++first;
    if (entry.value->kind == YamlNode::Kind::kMap) return make_list(entry, first);
    if (entry.value->items.empty()) {
      replace_empty_value(entry, block_at(indent + 2));
    } else if (first < lines_.size()) {
      append_to_block(first, indent, block_at(indent_at(first)), is_item);
    }
    append_in_brackets(key, '[');
  }

  std::vector<TextEdit> take_edits() { return std::move(edits_); }

 private:
  std::string block_at(size_t indent) const { return block_yaml(added_, std::string(indent, ' ')); }
  static std::string after_key(const YamlNode::Entry& entry) {
    return pattern_for(entry.key) + R"(["']?\s*:)";
  }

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
  // Whether the line starts or ends a document, or is a directive.
  bool is_marker(size_t line) const {
    const std::string_view text = lines_[line];
    return text.starts_with("---") || text.starts_with("...") || text.starts_with('%');
  }

  void insert_lines(size_t before, const std::string& block) {
    const size_t at = start_of(before);
    edits_.push_back({at, 0, (at > 0 && text_[at - 1] != '\n' ? "\n" : "") + block});
  }

  // Proposes `block` at the end of the block that starts on the line `first`. Comments at that end
  // may belong to what follows, or be part of a block scalar, so both places are proposed.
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

  // Turns a mapping that stands for a list of one item into a list, and adds to it. `first` is the
  // first line with content after the key.
  void make_list(const YamlNode::Entry& entry, size_t first) {
    const size_t key = static_cast<size_t>(entry.line) - 1;
    for (const Span& start :
         Pattern(after_key(entry) + R"(\s*((?:&\S+\s+)?\{|\*[^\s,}]+))").captures(lines_[key])) {
      const size_t begin = start_of(key) + start.begin;
      size_t end = start_of(key) + start.end;
      if (text_[end - 1] == '{') end = text_.find('}', end_of_contents(text_, end - 1)) + 1;
      if (end > begin)
        edits_.push_back(
            {begin, end - begin, fmt::format("[{}, {}]", text_.substr(begin, end - begin), flow_)});
    }
    if (first >= lines_.size() || indent_at(first) <= indent_at(key)) return;
    const size_t indent = indent_at(first);
    size_t end = first;
    for (size_t line = first;
         line < lines_.size() && (!is_content(line) || indent_at(line) >= indent); ++line) {
      if (is_content(line)) end = line + 1;
    }
    std::string items;
    for (size_t line = first; line < end; ++line) {
      const std::string_view old = lines_[line];
      const size_t kept = std::min(indent, indent_at(line));
      const char* lead = old.empty() ? "" : "  ";
      if (line == first) lead = "- ";
      items += fmt::format("{}{}{}\n", old.substr(0, kept), lead, old.substr(kept));
    }
    edits_.push_back({start_of(first), start_of(end) - start_of(first), items + block_at(indent)});
  }

  // For a key whose value is missing, null or [].
  void replace_empty_value(const YamlNode::Entry& entry, const std::string& block) {
    const Pattern empty_value(after_key(entry) + R"((\s*(?:\[\s*\]|null|Null|NULL|~)|))");
    const size_t key = static_cast<size_t>(entry.line) - 1;
    const std::string_view line = lines_[key];
    for (const Span& value : empty_value.captures(line)) {
      const size_t at = start_of(key) + value.begin;
      const std::string rest = std::string(line.substr(value.end)) + "\n";
      edits_.push_back({at, start_of(key + 1) - at, rest + block});
      edits_.push_back({at, value.end - value.begin, " [" + flow_ + "]"});
    }
  }

  // Proposes an addition inside each pair of these brackets from that line on.
  void append_in_brackets(size_t line, char bracket) {
    size_t open = text_.find(bracket, start_of(line));
    for (size_t tries = 0; open != kNowhere && tries < kMostBrackets; ++tries) {
      if (const size_t end = end_of_contents(text_, open); end != kNowhere) {
        const char* separator = text_[end - 1] == ',' ? " " : ", ";
        if (end == open + 1) separator = "";
        edits_.push_back({end, 0, separator + flow_});
      }
      open = text_.find(bracket, open + 1);
    }
  }

  std::string_view text_;
  std::vector<std::string_view> lines_;
  const Json& added_;
  std::string flow_;  // `added_` in flow style, without its outer brackets
  std::vector<TextEdit> edits_;
};

}  // namespace

std::vector<TextEdit> edits_adding_entries(std::string_view text, int key_line,
                                           const Json& entries) {
  EditFinder finder(text, entries);
  finder.add_entries(key_line);
  return finder.take_edits();
}

std::vector<TextEdit> edits_adding_items(std::string_view text, const YamlNode::Entry& list,
                                         const Json& items) {
  EditFinder finder(text, items);
  finder.extend_list(list);
  return finder.take_edits();
}

}  // namespace assay
