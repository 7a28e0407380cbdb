// JSON: each value that holds no other is a field, named by its path. A key that could be taken
// for an index or for two keys is quoted, so different documents have different fields.
//
// Keys may come in any order, so the document is held in memory.
#include "base/json.h"

#include <algorithm>
#include <cmath>
#include <deque>

#include "base/encoding.h"
#include "base/json_guard.h"
#include "compare/formats/formats.h"
#include "compare/formats/json_strings.h"
#include "compare/steps/pattern.h"

namespace assay {
namespace {

constexpr size_t kLargestJson = 256'000'000;
constexpr size_t kMostJsonValues = 20'000'000;
constexpr int kDeepestJson = 256;
constexpr size_t kLongestJsonPath = 4096;

// One value of the document. The nodes are stored in the order of the text, each before its
// children.
struct JsonNode {
  enum class Kind : uint8_t { kValue, kList, kObject };

  uint32_t begin = 0;  // where its key, and then its text, lie in JsonTree's texts
  uint32_t key_size = 0;
  uint32_t text_size = 0;
  uint32_t next = 0;  // the index of the first node after its descendants
  Kind kind = Kind::kValue;
};

std::string json_quoted(const std::string& text) { return Json(text).dump(); }

// The size of the value that `text` starts with, if the parser would refuse it, and else 0. Such a
// value is a number beyond the range of doubles, or Python's NaN or Infinity. A real null counts
// too, so that make_readable() can list every null that the parser will meet.
size_t size_of_unreadable(std::string_view text) {
  for (const std::string_view word : {"null", "NaN", "Infinity", "-Infinity"}) {
    if (text.starts_with(word)) return word.size();
  }
  const std::string_view number = text.substr(0, text.find_first_not_of("+-.0123456789eE"));
  constexpr size_t kFewestDigits = 300;
  if (number.size() < kFewestDigits && number.find_first_of("eE") == number.npos) return 0;
  static const Pattern grammar(R"(^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?$)");
  return std::isinf(std::strtod(std::string(number).c_str(), nullptr)) && grammar.matches(number)
             ? number.size()
             : 0;
}

bool starts_with_surrogate(std::string_view text, std::string_view second_digits) {
  return text.size() >= 6 && text.starts_with("\\u") && (text[2] | 0x20) == 'd' &&
         contains(second_digits, text.substr(3, 1));
}

// Each unreadable value becomes null, and the result says what each null of the text then stands
// for. Half a surrogate pair, as Python writes a byte that is not UTF-8, becomes a noncharacter and
// its four digits.
std::deque<std::string> make_readable(std::string& text) {
  std::deque<std::string> nulls;
  std::string plain;
  size_t copied = 0;
  const auto replace = [&](size_t at, size_t size, std::string_view with) {
    plain.append(text, copied, at - copied).append(with);
    copied = at + size;
  };
  bool quoted = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = std::string_view(text).substr(at);
    if (quoted && rest[0] == '\\') {
      if (starts_with_surrogate(rest, "89abAB") &&
          starts_with_surrogate(rest.substr(6), "cdefCDEF")) {
        at += 6;
      } else if (starts_with_surrogate(rest, "89abcdefABCDEF")) {
        replace(at, 6, "\\ufdd0" + lower_case(rest.substr(2, 4)));
      }
      ++at;
    } else if (rest[0] == '"') {
      quoted = !quoted;
    } else if (!quoted &&
               (at == 0 || is_blank(text[at - 1]) || contains(":,[", {&text[at - 1], 1}))) {
      const size_t size = is_blank(rest[0]) ? 0 : size_of_unreadable(rest);
      if (size == 0) continue;
      nulls.emplace_back(rest.substr(0, size));
      replace(at, size, "null");
      at += size - 1;
    }
  }
  if (copied > 0) text = plain.append(text, copied);
  return nulls;
}

// A parsed document that keeps each float as it was written, and takes far less memory than a Json.
class JsonTree : public nlohmann::json_sax<Json> {
 public:
  JsonTree(std::string text, const std::vector<PrivatePath>& paths)
      : paths_(paths), text_(std::move(text)) {
    try {
      guard_json(text_, kDeepestJson);
      nulls_ = make_readable(text_);
      Json::sax_parse(text_, this);
    } catch (const BadJson& bad) {
      throw BadOutput(fmt::format("line {} is {}", bad.line(), bad.what()));
    }
    text_ = std::string();
  }

  const JsonNode& node(uint32_t index) const { return nodes_[index]; }
  std::string_view key_of(uint32_t index) const {
    return std::string_view(texts_).substr(node(index).begin, node(index).key_size);
  }
  std::string_view text_of(uint32_t index) const {
    return std::string_view(texts_).substr(node(index).begin + node(index).key_size,
                                           node(index).text_size);
  }

  bool null() override {
    // make_readable() misses only a null that follows no separator, which the parser will refuse.
    if (nulls_.empty()) return true;
    add(nulls_.front());
    nulls_.pop_front();
    return true;
  }
  bool boolean(bool value) override { return add(value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return add(std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return add(std::to_string(value)); }
  bool number_float(number_float_t /*value*/, const string_t& text) override { return add(text); }
  bool string(string_t& value) override {
    return add(json_quoted(without_private_paths(value, paths_)));
  }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(size_t /*size*/) override { return open("{}", JsonNode::Kind::kObject); }
  bool start_array(size_t /*size*/) override { return open("[]", JsonNode::Kind::kList); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool key(string_t& key) override {
    const auto needs_quotes = [](char c) {
      return c == '.' || c == '"' || static_cast<uint8_t>(c) < ' ';
    };
    key_ = std::ranges::all_of(key, is_digit) || std::ranges::any_of(key, needs_quotes)
               ? json_quoted(key)
               : key;
    return true;
  }
  bool parse_error(size_t offset, const std::string& /*token*/,
                   const Json::exception& error) override {
    refuse_json(text_, offset, error);
  }

 private:
  bool add(std::string_view text, JsonNode::Kind kind = JsonNode::Kind::kValue) {
    if (nodes_.size() == kMostJsonValues)
      throw BadOutput(
          fmt::format("the JSON has more than the limit of {} values", kMostJsonValues));
    const auto narrow = [](size_t size) { return static_cast<uint32_t>(size); };
    nodes_.push_back({narrow(texts_.size()), narrow(key_.size()), narrow(text.size()),
                      narrow(nodes_.size() + 1), kind});
    texts_.append(key_).append(text);
    key_.clear();
    return true;
  }
  bool open(std::string_view if_empty, JsonNode::Kind kind) {
    open_.push_back(nodes_.size());
    return add(if_empty, kind);
  }
  bool close() {
    nodes_[open_.back()].next = static_cast<uint32_t>(nodes_.size());
    open_.pop_back();
    return true;
  }

  const std::vector<PrivatePath>& paths_;
  std::string text_;
  std::deque<std::string> nulls_;
  std::deque<JsonNode> nodes_;
  std::string texts_;
  std::string key_;
  std::vector<size_t> open_;
};

class JsonFields : public FieldReader {
 public:
  JsonFields(std::string text, const Reading& reading)
      : tree_(std::move(text), reading.paths), steps_(reading) {
    frames_.push_back({.children = {0}});
  }

  bool next_section(Section& section) override {
    while (!frames_.empty()) {
      Frame& frame = frames_.back();
      if (frame.done == frame.children.size()) {
        frames_.pop_back();
        continue;
      }
      const uint32_t node = frame.children[frame.done];
      Path path = frames_.size() == 1 ? Path() : path_of(frame, node);
      ++frame.done;
      if (tree_.node(node).next > node + 1) {
        descend(node, std::move(path));
        continue;
      }
      unread_ = tree_.text_of(node);
      if (unread_->starts_with('"') && steps_.apply_to(path.field))
        unread_ = edited_ = steps_.edited(*unread_);
      section.key = std::move(path.key);
      section.fields.push_back(std::move(path.field));
      return true;
    }
    return false;
  }

  void read(size_t /*count*/, Rows& rows) override {
    if (!unread_) return;
    rows.lines.append_line(*unread_, 0);
    rows.count = 1;
    unread_.reset();
  }

  void report_steps(StepOutcomes& outcomes) const override { steps_.report(outcomes); }

 private:
  struct Path {
    std::string key;
    Field field;
  };
  // An object or a list that is being walked.
  struct Frame {
    std::string key;
    std::shared_ptr<const Field> field;
    std::vector<uint32_t> children;
    size_t done = 0;
  };

  // The items of a list are one group.
  Path path_of(const Frame& frame, uint32_t node) const {
    const Field& parent = *frame.field;
    const std::string step =
        parent.is_list ? std::to_string(frame.done) : std::string(tree_.key_of(node));
    Field field = {.name = frame.key.empty() ? step : parent.name + "." + step,
                   .group = parent.group + (parent.is_list ? "." : "." + step),
                   .parent = frame.field};
    if (field.name.size() > kLongestJsonPath)
      throw BadOutput(fmt::format("the path '{}' is longer than the limit of {} bytes",
                                  one_line(field.name, 60), kLongestJsonPath));
    return {
        parent.is_list ? fmt::format("{}\1{:08}", frame.key, frame.done) : frame.key + '\2' + step,
        std::move(field)};
  }

  void descend(uint32_t node, Path path) {
    path.field.is_list = tree_.node(node).kind == JsonNode::Kind::kList;
    Frame frame = {std::move(path.key), std::make_shared<Field>(std::move(path.field))};
    for (uint32_t child = node + 1; child < tree_.node(node).next; child = tree_.node(child).next)
      frame.children.push_back(child);
    if (!frame.field->is_list) {
      const auto key_of = [&](uint32_t child) { return tree_.key_of(child); };
      std::ranges::sort(frame.children, {}, key_of);
      const auto twin = std::ranges::adjacent_find(frame.children, {}, key_of);
      if (twin != frame.children.end())
        throw BadOutput(fmt::format("the JSON has the key '{}' twice",
                                    one_line(path_of(frame, *twin).field.name)));
    }
    frames_.push_back(std::move(frame));
  }

  JsonTree tree_;
  std::vector<Frame> frames_;
  JsonStringSteps steps_;
  std::string edited_;
  std::optional<std::string_view> unread_;
};

}  // namespace

std::unique_ptr<FieldReader> open_json(ByteSource& source, const Reading& reading) {
  std::string bytes;
  for (size_t wanted = 4096, count = wanted; count == wanted;) {
    if (bytes.size() > kLargestJson || source.size() > kLargestJson)
      throw BadOutput("the JSON is larger than the limit of " + format_bytes(kLargestJson));
    const size_t size = bytes.size();
    wanted = std::clamp<size_t>(size, 4096, kBlockBytes);
    bytes.resize(size + wanted);
    count = source.read(std::span(bytes).subspan(size));
    bytes.resize(size + count);
  }
  return std::make_unique<JsonFields>(decode_document(std::exchange(bytes, {})), reading);
}

}  // namespace assay
