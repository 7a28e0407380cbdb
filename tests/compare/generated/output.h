// Outputs as programs print them, each with the rule that its author would write. The generators
// know which bound the author meant for every number, and share no code with the comparer.
#pragma once

#include <functional>
#include <random>
#include <string>
#include <vector>

#include "compare/options.h"

namespace assay::generated {

// Its results depend on the seed alone, whatever the standard library.
class Dice {
 public:
  explicit Dice(uint64_t seed) : engine_(seed) {}

  size_t below(size_t count) { return engine_() % count; }
  bool one_in(size_t count) { return below(count) == 0; }
  double fraction() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

  template <class Item>
  Item pick(const std::vector<Item>& items) {
    return items[below(items.size())];
  }
  std::string word(const std::vector<std::string>& words) { return pick(words); }

  // Removes one of the items, and returns it.
  std::string take(std::vector<std::string>& items);

 private:
  std::mt19937_64 engine_;
};

// No value of a field is larger.
inline constexpr double kFieldSize = 999;

// What the author wants of one field, or of all numbers that have no entry.
struct Intent {
  Bounds bounds;
  double scaled = 0;
  bool has_entry = false;
  bool is_hidden = false;
  bool is_negated = false;  // on the actual side, under `any_sign`

  double bound_at(double value) const;
};

enum class Freedom {
  kFull,
  kNone,  // the manual says that a number in this place may get tighter bounds, or is not hidden
};

// One number, in each version of the output.
struct Value {
  double expected = 0;
  double harmless = 0;
  double faulty = 0;  // ten times as far off as the author allows
  bool may_be_faulty = false;
};

// An output in the making, and its rule.
class Output {
 public:
  Output(Dice& dice, Format format);

  Reading reading;
  Policy policy;

  const Intent& general() const { return general_; }

  // Adds to the rule an entry for the field, or a step that hides it, or nothing.
  struct Choices {
    bool scaled = true;
    bool any_sign = false;
    bool hide = true;
  };
  Intent intent_for(const std::string& name, Choices choices);

  // From 1 to kFieldSize, with either sign.
  double any_value();
  Value value_of(double expected, const Intent& intent, Freedom freedom = Freedom::kFull);

  void add(const std::string& text) { add(text, text); }
  void add(const std::string& expected, const std::string& actual);
  void add(const Value& value, const std::function<std::string(double)>& print);
  // Text whose change is a fault.
  void add_verdict(const std::string& right, const std::string& wrong);

  std::string expected() const;
  std::string harmless() const;

  // The harmless version with one fault, which is the same at each call.
  size_t fault_count() const { return faults_.size(); }
  std::string faulty(size_t fault) const;

 private:
  struct Piece {
    std::string expected;
    std::string harmless;
    std::string faulty;
  };

  Bounds any_bounds();

  Dice& dice_;
  Intent general_;
  std::vector<Piece> pieces_;
  std::vector<size_t> faults_;  // places among the pieces
};

Output make_log(Dice& dice);
Output make_csv(Dice& dice);
Output make_json(Dice& dice);
Output make_array(Dice& dice);

}  // namespace assay::generated
