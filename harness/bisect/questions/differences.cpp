#include "bisect/questions/differences.h"

#include <algorithm>
#include <dtl/dtl.hpp>
#include <set>

#include "base/text.h"
#include "bisect/compiler/family.h"

namespace assay::bisect {
namespace {

std::optional<std::string> value_in(const Environment& env, const std::string& name) {
  return env.contains(name) ? std::optional(env.at(name)) : std::nullopt;
}

// Splits a variable into flags. A flag keeps its argument, as in "-D X", and the compiler is one
// piece with its launcher, as in "ccache gcc".
Words flags_in(const Environment& env, const std::string& name) {
  Words flags;
  bool wants_argument = false;
  for (const std::string& word : split_words(value_in(env, name).value_or(""))) {
    const bool is_program =
        is_compiler_variable(name) && flags.size() == 1 && !word.starts_with('-');
    if (wants_argument || is_program) {
      flags.back() += " " + word;
    } else {
      flags.push_back(word);
    }
    wants_argument = !wants_argument && takes_argument(word);
  }
  return flags;
}

// Returns the same text for two values of one setting, such as -O2 and -O3.
std::string setting_of(const std::string& flag, const std::string& name) {
  if (!flag.starts_with('-')) return is_compiler_variable(name) ? "compiler" : flag;
  if (flag.starts_with("-O")) return "-O";
  return replace_all(flag.substr(0, flag.find('=')), " ", "");
}

// The search prefers early pieces. $ASSAY_VARIANT always differs and seldom matters, so it is last.
enum class DifferenceRank { kCompiler, kOther, kVariantName };

DifferenceRank rank_of(const std::string& variable) {
  if (is_compiler_variable(variable)) return DifferenceRank::kCompiler;
  return variable == "ASSAY_VARIANT" ? DifferenceRank::kVariantName : DifferenceRank::kOther;
}

}  // namespace

Differences::Differences(Environment reference, Environment candidate)
    : reference_(std::move(reference)), candidate_(std::move(candidate)) {
  std::set<std::pair<DifferenceRank, std::string>> differing;
  for (const Environment* env : {&reference_, &candidate_}) {
    for (const auto& [name, value] : *env) {
      if (value_in(reference_, name) != value_in(candidate_, name))
        differing.emplace(rank_of(name), name);
    }
  }
  for (const auto& [rank, name] : differing) {
    const Words before = flags_in(reference_, name);
    const Words after = flags_in(candidate_, name);
    const auto is_flag = [](const std::string& word) {
      return word.size() > 1 && word[0] == '-' && !is_digit(word[1]);
    };
    if (before != after && std::ranges::any_of(before + after, is_flag)) {
      add_flags(name);
    } else {
      pieces_.push_back(
          {name, candidate_.contains(name) ? name + "=" + candidate_.at(name) : "without " + name});
    }
  }
}

void Differences::add_flags(const std::string& name) {
  dtl::Diff<std::string, Words> diff(flags_in(reference_, name), flags_in(candidate_, name));
  diff.compose();
  std::vector<Slot>& slots = slots_[name];
  std::vector<size_t> removed;
  std::multimap<std::string, size_t> added;  // pieces, by their setting
  for (const auto& [flag, edit] : diff.getSes().getSequence()) {
    if (edit.type == dtl::SES_DELETE) removed.push_back(slots.size());
    slots.push_back({flag});
    if (edit.type != dtl::SES_ADD) continue;
    const std::string setting = setting_of(flag, name);
    slots.back() = {flag, pieces_.size(), true};
    added.emplace(setting, pieces_.size());
    pieces_.push_back({name, setting == "compiler" ? name + "=" + flag : flag});
  }
  for (const size_t at : removed) {
    const auto successor = added.find(setting_of(slots[at].text, name));
    slots[at].piece = successor == added.end() ? pieces_.size() : successor->second;
    if (successor == added.end()) {
      pieces_.push_back({name, "without " + slots[at].text});
    } else {
      added.erase(successor);
    }
  }
}

Environment Differences::apply(const Subset& items) const {
  const auto is_moved = [&](size_t piece) { return std::ranges::binary_search(items, piece); };
  std::map<std::string, std::set<bool>> moved;
  for (size_t i = 0; i < pieces_.size(); ++i) moved[pieces_[i].variable].insert(is_moved(i));
  Environment env = reference_;
  for (const auto& [name, states] : moved) {
    if (states.size() > 1) {
      Words flags;
      for (const Slot& slot : slots_.at(name)) {
        if (!slot.piece || is_moved(*slot.piece) == slot.is_candidates) flags.push_back(slot.text);
      }
      env[name] = join(flags, " ");
    } else if (states.contains(true)) {
      env.erase(name);
      if (candidate_.contains(name)) env[name] = candidate_.at(name);
    }
  }
  return env;
}

}  // namespace assay::bisect
