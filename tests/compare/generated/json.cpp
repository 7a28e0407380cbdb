// JSON: scalars, vectors, matrices and lists of objects, at the top or inside an object.
#include "compare/generated/output.h"

namespace assay::generated {
namespace {

class JsonWriter {
 public:
  explicit JsonWriter(Dice& dice) : dice_(dice), out_(dice, Format::kJson) {}

  Output write() {
    const bool is_nested = dice_.one_in(2);
    std::vector<std::string> keys = {"energy", "mode", "cells", "best", "seconds"};
    out_.add(is_nested ? R"({"id": 7, "run": {"name": "a")" : R"({"name": "a")");
    for (size_t i = 1 + dice_.below(4); i > 0; --i) {
      const std::string key = dice_.take(keys);
      out_.add(",\"" + key + "\":", ",\n  \"" + key + "\": ");
      add_member(is_nested ? "run." + key : key);
    }
    out_.add(is_nested ? "}}" : "}");
    return std::move(out_);
  }

 private:
  void add_value(double value, const Intent& intent) {
    out_.add(out_.value_of(value, intent), [](double one) { return fmt::format("{:.12e}", one); });
  }

  // The first item holds the field's largest value.
  void add_list(const std::function<void(double)>& add_item) {
    out_.add("[");
    add_item(kFieldSize);
    for (size_t i = 1 + dice_.below(3); i > 0; --i) {
      out_.add(",");
      add_item(out_.any_value());
    }
    out_.add("]");
  }

  void add_point(double x, const Intent& for_x, const Intent& for_y) {
    out_.add(R"({"x":)");
    add_value(x, for_x);
    out_.add(R"(,"y":)");
    add_value(-x, for_y);
    out_.add("}");
  }

  // Gives the entry that was just added, if one was, a glob for its name.
  void widen_name(const Intent& intent, const std::string& glob) {
    if (intent.has_entry) out_.policy.fields.back().name = glob;
    if (intent.is_hidden) out_.reading.steps.back().pattern = glob;
  }

  void add_member(const std::string& path) {
    const size_t shape = dice_.below(6);
    const Intent intent = out_.intent_for(path, {.any_sign = shape > 0});
    switch (shape) {
      case 0:
        return add_value(kFieldSize, intent);
      case 1:
        return add_list([&](double value) {
          add_value(value, intent);
          if (!intent.is_negated && dice_.one_in(4))
            out_.add(dice_.word({",null", ",NaN", ",1e30", ",123456789"}));
        });
      case 2:
        return add_list([&](double first) {
          out_.add("[");
          add_value(first, intent);
          out_.add(",");
          add_value(out_.any_value(), intent);
          out_.add("]");
        });
      case 3:
        return add_list([&](double x) { add_point(x, intent, intent); });
      case 4:
        widen_name(intent, path + ".*.x");
        return add_list([&](double x) { add_point(x, intent, out_.general()); });
      default:
        widen_name(intent, path + dice_.word({"*", ".*"}));
        return add_point(kFieldSize, intent, intent);
    }
  }

  Dice& dice_;
  Output out_;
};

}  // namespace

Output make_json(Dice& dice) { return JsonWriter(dice).write(); }

}  // namespace assay::generated
