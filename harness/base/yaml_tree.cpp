#include "base/yaml_tree.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>

#include "base/encoding.h"
#include "base/text.h"

namespace assay {
namespace {

using NodePointer = std::shared_ptr<const YamlNode>;

// Thrown for a mistake after which the rest of the file cannot be read. parse_yaml() catches it.
struct UnreadableYaml {
  int line;
  std::string message;
};

constexpr const char* kUnclosedQuote = "this quote is not closed, and swallows the lines after it";

size_t indent_of(std::string_view line) {
  return std::min(line.find_first_not_of(' '), line.size());
}

size_t closing_quote(std::string_view text, size_t open) {
  const char quote = text[open];
  for (size_t at = open + 1; at < text.size(); ++at) {
    const bool escape = quote == '"' ? text[at] == '\\' : text.substr(at, 2) == "''";
    if (escape) {
      ++at;
    } else if (text[at] == quote) {
      return at;
    }
  }
  return std::string_view::npos;
}

// The mark of a scalar is at its anchor or tag, if it has one.
size_t past_anchor_and_tag(std::string_view text, size_t at) {
  while (at < text.size() && (text[at] == '&' || text[at] == '!')) {
    at = text.find_first_not_of(" \t", text.find_first_of(" \t\n,]}", at));
  }
  return at;
}

// yaml-cpp lets a quoted value run on to the next quote in the file, or to its end. YAML itself
// demands that its further lines be indented, which the swallowed keys are not.
bool is_unclosed_quote(std::string_view text, size_t open) {
  if (open >= text.size() || (text[open] != '"' && text[open] != '\'')) return false;
  const size_t close = closing_quote(text, open);
  if (close == std::string_view::npos) return true;
  if (!contains(Span{open, close}.of(text), "\n")) return false;
  const auto lines = split_lines(Span{text.rfind('\n', open) + 1, close + 1}.of(text));
  const size_t key_column = lines[0].find_first_not_of(" -");
  return std::any_of(lines.begin() + 1, lines.end(), [&](std::string_view line) {
    return indent_of(line) <= key_column && contains(line, ":");
  });
}

class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(std::string_view text, const std::string& file, Mistakes& mistakes,
              const YamlLimits& limits)
      : text_(text), file_(file), mistakes_(mistakes), limits_(limits) {}

  NodePointer take_root() { return std::exchange(root_, nullptr); }

  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    YamlNode node = {.line = mark.line + 1};
    // For an empty value the mark is that of whatever follows, which may be a key that starts
    // alike.
    for (const std::string_view word : {"null", "Null", "NULL", "~"}) {
      const std::string_view rest = from(mark);
      if (rest.starts_with(word) && contains(" \n,]}", rest.substr(word.size(), 1)))
        node.text = word;
    }
    complete(std::move(node), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) throw UnreadableYaml{mark.line + 1, "this alias refers to itself"};
    attach(found->second, mark.line + 1);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    const int line = mark.line + 1;
    if (is_unclosed_quote(text_, past_anchor_and_tag(text_, static_cast<size_t>(mark.pos))))
      throw UnreadableYaml{line, kUnclosedQuote};
    if (tag == "?" && (value.starts_with("‘") || value.starts_with("“"))) {
      mistakes_.add({file_, line}, "these are typographic quotes; use plain single quotes");
    } else if (from(mark).starts_with('!') && !tag.starts_with("tag:")) {
      mistakes_.add({file_, line},
                    "YAML takes a leading '!' for a tag; put the value in single quotes");
    } else if (!is_utf8(value)) {
      mistakes_.add({file_, line}, "this value is not UTF-8; save the file as UTF-8");
    }
    // Whoever reads an alias copies its text, so a long one weighs as much as many short ones.
    constexpr size_t kBytesOfOneValue = 100;
    complete({.kind = YamlNode::Kind::kScalar,
              .line = line,
              .text = value,
              .weight = 1 + value.size() / kBytesOfOneValue},
             anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override {
    open(YamlNode::Kind::kList, mark, anchor);
  }
  void OnSequenceEnd() override { close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value) override {
    open(YamlNode::Kind::kMap, mark, anchor);
  }
  void OnMapEnd() override { close(); }

 private:
  // A list or a mapping whose end has not come yet.
  struct OpenNode {
    YamlNode node;
    YAML::anchor_t anchor;
    std::optional<YamlNode::Entry> waiting;  // a key whose value comes next
    std::map<std::string, int> key_lines;
    std::vector<NodePointer> merged;
  };

  std::string_view from(const YAML::Mark& mark) const {
    return text_.substr(std::min(static_cast<size_t>(mark.pos), text_.size()));
  }

  void check_depth(size_t depth, int line) const {
    if (depth > limits_.depth) {
      throw UnreadableYaml{line, fmt::format("nested more than {} levels deep", limits_.depth)};
    }
  }

  void open(YamlNode::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    check_depth(open_.size() + 1, mark.line + 1);
    open_.push_back({.node = {.kind = kind, .line = mark.line + 1}, .anchor = anchor});
  }

  void close() {
    OpenNode top = std::move(open_.back());
    open_.pop_back();
    for (const NodePointer& source : top.merged) {
      for (const YamlNode::Entry& entry : source->entries) {
        if (top.key_lines.emplace(entry.key, entry.line).second) top.node.entries.push_back(entry);
      }
    }
    complete(std::move(top.node), top.anchor);
  }

  void complete(YamlNode node, YAML::anchor_t anchor) {
    const auto pointer = std::make_shared<const YamlNode>(std::move(node));
    if (anchor != YAML::NullAnchor) anchors_[anchor] = pointer;
    attach(pointer, pointer->line);
  }

  void attach(const NodePointer& node, int line) {
    if (open_.empty()) {
      root_ = node;
      return;
    }
    OpenNode& parent = open_.back();
    parent.node.weight += node->weight;
    parent.node.depth = std::max(parent.node.depth, node->depth + 1);
    check_depth(parent.node.depth, line);
    if (parent.node.weight > limits_.values) {
      throw UnreadableYaml{
          line, fmt::format("more than {} values, with aliases expanded", limits_.values)};
    }
    if (parent.node.kind == YamlNode::Kind::kList) {
      parent.node.items.push_back(node);
    } else if (parent.waiting) {
      add_entry(parent, *std::exchange(parent.waiting, std::nullopt), node);
    } else if (node->kind == YamlNode::Kind::kScalar || node->kind == YamlNode::Kind::kNull) {
      parent.waiting = {.key = node->text, .line = line};
    } else {
      throw UnreadableYaml{line,
                           "a key must be a word; put a value with brackets in single quotes"};
    }
  }

  void add_entry(OpenNode& map, YamlNode::Entry entry, const NodePointer& value) {
    if (entry.key == "<<") {
      for (const NodePointer& source :
           value->kind == YamlNode::Kind::kList ? value->items : std::vector{value}) {
        if (source->kind != YamlNode::Kind::kMap) {
          mistakes_.add({file_, entry.line}, "'<<' takes an alias of a mapping, or a list of them");
        }
        map.merged.push_back(source);
      }
      return;
    }
    const auto [first, is_new] = map.key_lines.emplace(entry.key, entry.line);
    if (!is_new) {
      mistakes_.add({file_, entry.line},
                    fmt::format("repeated key '{}'; it is already set on line {}",
                                one_line(entry.key), first->second));
      return;
    }
    entry.value = value;
    map.node.entries.push_back(std::move(entry));
  }

  std::string_view text_;
  const std::string& file_;
  Mistakes& mistakes_;
  const YamlLimits& limits_;
  std::vector<OpenNode> open_;
  std::map<YAML::anchor_t, NodePointer> anchors_;
  NodePointer root_;
};

int line_at(std::string_view text, size_t offset) {
  return 1 + static_cast<int>(std::count(text.begin(), text.begin() + offset, '\n'));
}

UnreadableYaml explain_syntax_error(const YAML::Exception& error, std::string_view text) {
  const auto lines = split_lines(text);
  const int line = std::clamp(error.mark.line + 1, 1, std::max(1, static_cast<int>(lines.size())));
  const std::string_view source = lines.empty() ? "" : lines[static_cast<size_t>(line) - 1];
  const auto says = [&](std::string_view words) { return contains(error.msg, words); };
  std::string hint =
      "check the indentation, and put a value with ': ', '[', '{' or '*' in single quotes";
  if (source.substr(indent_of(source)).starts_with('\t')) {
    hint = "indent with spaces, not tabs";
  } else if (says("escape") || says("hex number")) {
    hint = "a backslash is special in double quotes; use single quotes";
  } else if (says("EOF in scalar")) {
    hint = "a quote is not closed";
  } else if (source.starts_with("```")) {
    hint = "remove the Markdown fence";
  } else if (const auto odd =
                 std::ranges::find_if(lines, [](auto each) { return contains(each, "\u00a0"); });
             odd != lines.end()) {
    hint =
        fmt::format("line {} has a non-breaking space; use plain spaces", odd - lines.begin() + 1);
  }
  return {line, fmt::format("not valid YAML ({}); {}", one_line(error.msg), hint)};
}

// yaml-cpp keeps every token of an open bracket, so deep nesting is slow to be refused by depth.
void refuse_bracket_runs(std::string_view text, const YamlLimits& limits) {
  constexpr size_t kLongestRun = 400;
  size_t run = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (is_blank(text[at])) continue;
    run = text[at] == '[' || text[at] == '{' ? run + 1 : 0;
    if (run > kLongestRun) {
      throw UnreadableYaml{line_at(text, at),
                           fmt::format("nested more than {} levels deep", limits.depth)};
    }
  }
}

NodePointer parse_only_document(const std::string& text, TreeBuilder& builder) {
  std::istringstream stream(text);
  YAML::Parser parser(stream);
  if (!parser.HandleNextDocument(builder)) return std::make_shared<const YamlNode>();
  NodePointer root = builder.take_root();
  // After a stray comma the parser yields empty documents for ever, so only one is let pass.
  for (int extra = 0; parser.HandleNextDocument(builder); ++extra) {
    const NodePointer next = builder.take_root();
    if (next->kind != YamlNode::Kind::kNull || extra > 0) {
      throw UnreadableYaml{next->line,
                           "something follows the end of the document; a file holds only one"};
    }
  }
  return root;
}

}  // namespace

std::shared_ptr<const YamlNode> parse_yaml(std::string_view bytes, const std::string& file,
                                           Mistakes& mistakes, const YamlLimits& limits) {
  if (bytes.size() > limits.bytes) {
    mistakes.add({file}, "larger than the limit of " + format_bytes(limits.bytes));
    return nullptr;
  }
  std::string text = decode_document(bytes);
  // Editors that add a mark to a file that has one leave two, and yaml-cpp would skip the second.
  while (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  UnreadableYaml problem;
  try {
    if (const size_t nul = text.find('\0'); nul != std::string::npos) {
      throw UnreadableYaml{line_at(text, nul), "holds a NUL byte; save it as UTF-8 text"};
    }
    // yaml-cpp takes this byte for the end of the file, and would silently lose the rest.
    if (const size_t end = text.find('\x04'); end != std::string::npos) {
      throw UnreadableYaml{line_at(text, end), "holds a Ctrl-D character; remove it"};
    }
    refuse_bracket_runs(text, limits);
    TreeBuilder builder(text, file, mistakes, limits);
    return parse_only_document(text, builder);
  } catch (const UnreadableYaml& unreadable) {
    problem = unreadable;
  } catch (const YAML::Exception& error) {
    problem = explain_syntax_error(error, text);
  }
  mistakes.add({file, problem.line}, problem.message);
  return nullptr;
}

std::string yaml_scalar(std::string_view text) {
  const auto plain = [](char c) {
    return is_letter(c) || is_digit(c) || contains(" _-+./()=", std::string_view(&c, 1));
  };
  if (!text.empty() && (is_letter(text[0]) || is_digit(text[0])) && text.back() != ' ' &&
      std::ranges::all_of(text, plain) && lower_case(text) != "null") {
    return std::string(text);
  }
  if (printable(text) == text && !contains(text, "\n")) {
    return "'" + replace_all(text, "'", "''") + "'";
  }
  const std::string utf8 = is_utf8(text) ? std::string(text) : latin1_to_utf8(text);
  const std::string escaped = replace_all(replace_all(utf8, "\\", "\\\\"), "\"", "\\\"");
  // printable() writes \xNN and \uNNNN, which are YAML's escapes too.
  return "\"" + replace_all(printable(escaped), "\n", "\\n") + "\"";
}

}  // namespace assay
