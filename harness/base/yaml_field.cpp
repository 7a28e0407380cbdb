#include "base/yaml_field.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text.h"

namespace assay {

YamlField::YamlField(std::shared_ptr<const YamlNode> node, std::string key, Location where,
                     Mistakes& mistakes)
    : node_(std::move(node)),
      key_(std::move(key)),
      where_(std::move(where)),
      mistakes_(&mistakes) {}

std::optional<YamlField> YamlField::parse(std::string_view bytes, const std::string& file,
                                          Mistakes& mistakes, const YamlLimits& limits) {
  auto root = parse_yaml(bytes, file, mistakes, limits);
  if (!root) return std::nullopt;
  const int line = root->kind == YamlNode::Kind::kNull ? 1 : root->line;
  return YamlField(std::move(root), "", {file, line}, mistakes);
}

void YamlField::complain(std::string message) const { mistakes_->add(where_, std::move(message)); }

std::string YamlField::subject() const {
  return key_.empty() ? "the file" : "'" + one_line(key_) + "'";
}

std::string YamlField::any_text() const {
  if (is_list() || is_map()) {
    complain(fmt::format(
        "{} must be a single value, not a {}; if that is its text, put it in single quotes",
        subject(), is_list() ? "list" : "mapping"));
  } else if (node_->text.find('\0') != std::string::npos) {
    complain(subject() + " holds a NUL; use single quotes, where a backslash is not special");
  }
  return node_->text;
}

std::string YamlField::text() const {
  std::string value = any_text();
  if (is_null() || (node_->kind == YamlNode::Kind::kScalar && trim(value).empty())) {
    complain(subject() + " needs a value; one that starts with '#' must be in single quotes");
  }
  return value;
}

double YamlField::number() const {
  const std::string written = any_text();
  const auto value = parse_number(written);
  if (value && *value >= 0) return *value;
  if (!is_list() && !is_map()) {
    complain(fmt::format("{} must be a number, 0 or more, not '{}'{}", subject(), one_line(written),
                         contains(written, ",") ? "; write the decimal mark as a point" : ""));
  }
  return 0;
}

int64_t YamlField::integer(int64_t least, int64_t most) const {
  const std::string written = any_text();
  int64_t value = 0;
  const char* const end = written.data() + written.size();
  const auto [stop, error] = std::from_chars(written.data(), end, value);
  if (error == std::errc() && stop == end && value >= least && value <= most) return value;
  if (!is_list() && !is_map()) {
    const bool mention_most = most < std::numeric_limits<int>::max() || value > most;
    const std::string range =
        mention_most ? fmt::format("from {} to {}", least, most) : fmt::format("{} or more", least);
    complain(fmt::format("{} must be a whole number, {}, not '{}'", subject(), range,
                         one_line(written)));
  }
  return least;
}

bool YamlField::flag() const {
  const std::string written = lower_case(any_text());
  if (written == "true" || written == "yes" || written == "on") return true;
  if (written != "false" && written != "no" && written != "off" && !is_list() && !is_map()) {
    complain(fmt::format("{} must be true or false, not '{}'", subject(), one_line(written)));
  }
  return false;
}

size_t YamlField::index_in(const std::vector<std::string>& options) const {
  const std::string written = any_text();
  const auto found = std::ranges::find(options, written);
  if (found != options.end()) return static_cast<size_t>(found - options.begin());
  if (!is_list() && !is_map()) {
    complain(fmt::format("{} must be one of {}, not '{}'{}", subject(), join(options, ", "),
                         one_line(written), did_you_mean(written, options)));
  }
  return 0;
}

std::vector<YamlField> YamlField::items() const {
  if (is_null()) return {};
  if (!is_list()) return {*this};
  std::vector<YamlField> fields;
  for (const auto& item : node_->items) {
    fields.push_back(YamlField(item, key_, {where_.file, item->line}, *mistakes_));
  }
  return fields;
}

std::vector<std::string> YamlField::texts() const {
  std::vector<std::string> values;
  for (const YamlField& item : items()) values.push_back(item.text());
  return values;
}

std::vector<YamlField> YamlField::entries() const {
  if (!is_map() && !is_null()) complain(subject() + " must be a mapping of 'key: value' lines");
  std::vector<YamlField> fields;
  for (const YamlNode::Entry& entry : node_->entries) {
    fields.push_back(YamlField(entry.value, entry.key, {where_.file, entry.line}, *mistakes_));
  }
  return fields;
}

std::optional<YamlField> YamlField::find(std::string_view key) const {
  const auto entry = std::ranges::find(node_->entries, key, &YamlNode::Entry::key);
  if (entry == node_->entries.end()) return std::nullopt;
  return YamlField(entry->value, entry->key, {where_.file, entry->line}, *mistakes_);
}

std::optional<YamlField> YamlField::require(std::string_view key) const {
  auto field = find(key);
  if (!field && (is_map() || is_null())) complain(fmt::format("{} needs '{}'", subject(), key));
  return field;
}

void YamlField::allow_keys(const std::vector<std::string>& known) const {
  for (const YamlField& entry : entries()) {
    const std::string& key = entry.key();
    if (std::ranges::count(known, key) > 0) continue;
    std::string hint = did_you_mean(key, known);
    if (entry.is_null() && !key.empty() && is_digit(key[0])) {
      hint = "; a comma ends a value here, so write the decimal mark as a point";
    } else if (contains(key, "\u00a0")) {
      hint = "; it has a non-breaking space, so type that part again";
    } else if (entry.is_null() && contains(key, ":")) {
      hint = "; put a space after the colon";
    } else if (hint.empty()) {
      hint = "; the keys here are " + join(known, ", ");
    }
    entry.complain(fmt::format("unknown key '{}'{}", one_line(key), hint));
  }
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

}  // namespace assay
