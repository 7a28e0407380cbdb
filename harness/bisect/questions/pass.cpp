#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "base/text.h"
#include "bisect/compiler/assembly.h"
#include "bisect/compiler/passes.h"
#include "bisect/questions/questions.h"
#include "os/checksum.h"

namespace assay::bisect {
namespace {

constexpr const char* kNotAPass =
    "the fault is there with every optional pass left out, so it comes from the source, the front "
    "end or a pass that always runs";

// Compiles the first culprit again with further flags, and probes that object.
class PassProbes {
 public:
  PassProbes(Prober& prober, const Culprits& culprits)
      : prober_(prober),
        unit_(culprits.units.front()),
        record_(unit_.candidate.value_or(Record())),
        base_(culprits.all_but_first(prober.known())) {
    const Words words = record_.compiler + record_.options;
    has_lto_ = std::ranges::any_of(words, [](auto& word) { return word.starts_with("-flto"); });
    // Passes cannot be left out of a link, so they must run here.
    if (has_lto_) record_.options.emplace_back("-fno-lto");
    // Debug information would hold the flags.
    quiet_ = known_flags(prober, prober.known().candidate, record_, {"-gno-record-gcc-switches"});
  }

  // Without this, a fault that the new compilation lost would seem to be cured by any pass.
  void require_fault() {
    const Outcome outcome = with({});
    if (outcome == Outcome::kNoEvidence) {
      const ToolResult compiled = compile({"-c"}, new_output());
      throw Unanswered(compiled.succeeded
                           ? "the program does not link or run with the file compiled by itself"
                           : "the file does not compile by itself: " + one_line(compiled.output));
    }
    if (outcome != Outcome::kAgrees) return;
    throw Unanswered(has_lto_ ? "the fault is gone under -fno-lto, and the passes of link-time "
                                "optimization cannot be left out"
                              : "the fault is gone when the file is compiled again by itself");
  }

  bool has_lto() const { return has_lto_; }

  Prober& prober() const { return prober_; }
  bool is_slowdown() const { return prober_.known().fault.kind == FaultKind::kSlowdown; }
  bool is_of_run() const {
    return !is_slowdown() && prober_.known().fault.kind != FaultKind::kBuild;
  }
  CompilerFamily family() const { return family_of(prober_, prober_.known().candidate, record_); }
  fs::path new_output() const { return prober_.builder().new_path("code").string() + ".o"; }

  ToolResult compile(const Words& how, const fs::path& to) const {
    return run_as(prober_, prober_.known().candidate, record_, record_.command(how, to));
  }

  // Compiles with these further flags, and probes the object. Most passes leave a given file as it
  // is, so an object that was seen before keeps its outcome, unless it is asked for `afresh`.
  Outcome with(const Words& flags, bool afresh = false) {
    const fs::path object = new_output();
    const ToolResult compiled = compile(flags + quiet_ + Words{"-c"}, object);
    if (!compiled.succeeded) return prober_.outcome_of_errors(compiled.output);
    const std::string checksum = checksum_of(read_file(object, kLargestObject));
    std::unique_lock lock(mutex_);
    if (!afresh && outcomes_.contains(checksum)) return outcomes_.at(checksum);
    lock.unlock();
    Recipe recipe = base_;
    swap_in(prober_.known(), unit_, object, recipe);
    const Outcome outcome = prober_.probe(recipe);
    lock.lock();
    return outcomes_[checksum] = outcome;
  }

 private:
  Prober& prober_;
  const BuildUnit& unit_;
  Record record_;
  Recipe base_;
  bool has_lto_ = false;
  Words quiet_;
  std::mutex mutex_;
  std::map<std::string, Outcome> outcomes_;
};

Words limit_flags(const std::string& number) { return {"-mllvm", "-opt-bisect-limit=" + number}; }

std::vector<LlvmPass> llvm_passes_of(PassProbes& probes) {
  return llvm_passes_in(
      probes.compile(limit_flags("-1") + Words{"-c"}, probes.new_output()).output);
}

Outcome with_first_passes(PassProbes& probes, size_t count, bool afresh = false) {
  const Outcome outcome = probes.with(limit_flags(std::to_string(count)), afresh);
  // A later pass may turn a wrong answer into the crash, but the first to go wrong is wanted.
  return outcome == Outcome::kLesserFault && probes.is_of_run() ? Outcome::kFault : outcome;
}

// `number` is from 1.
PassAnswer answer_for(const std::vector<LlvmPass>& passes, size_t number) {
  const LlvmPass& pass = passes[number - 1];
  return {pass.name, pass.function ? std::optional(demangled(*pass.function)) : std::nullopt,
          join(limit_flags(std::to_string(number)), " ")};
}

// Searches only the places just before and after the runs of the known passes.
std::optional<PassAnswer> find_known_llvm_pass(PassProbes& probes,
                                               const std::vector<PassAnswer>& known) {
  const auto passes = llvm_passes_of(probes);
  std::set<size_t> edges = {0, passes.size()};
  for (size_t i = 0; i < passes.size(); ++i) {
    if (std::ranges::count(known, passes[i].name, &PassAnswer::name) > 0) edges.insert({i, i + 1});
  }
  if (edges.size() <= 2) return std::nullopt;
  const std::vector counts(edges.begin(), edges.end());
  const auto ask = [&](size_t i) { return is_faulty(with_first_passes(probes, counts[i])); };
  const auto [no, yes] = find_boundary({0, counts.size() - 1}, ask);
  if (counts[yes] != counts[no] + 1 || ask(no) != SearchReply::kNo || ask(yes) != SearchReply::kYes)
    return std::nullopt;
  return answer_for(passes, counts[yes]);
}

PassAnswer find_llvm_pass(PassProbes& probes) {
  const auto passes = llvm_passes_of(probes);
  if (passes.empty()) throw Unanswered("the compiler ran no pass that can be left out");
  const auto up_to = [&](size_t count, bool afresh) {
    return with_first_passes(probes, count, afresh);
  };
  const Outcome none = up_to(0, false);
  if (none == Outcome::kNoEvidence)
    throw Unanswered("the file does not build or run with its passes left out");
  if (none == Outcome::kFault && probes.is_slowdown())
    throw Unanswered("the file is slow without its passes too, so no first one can be found");
  if (none == Outcome::kFault) throw Unanswered(kNotAPass);

  const Boundary found = find_boundary(
      {0, passes.size()}, [&](size_t count) { return is_faulty(up_to(count, false)); },
      probes.prober().searching("pass", passes.size()));
  if (found.yes != found.no + 1)
    throw Unanswered(fmt::format(
        "it is one of the passes {} to {}, between which the file does not build or run",
        found.no + 1, found.yes));
  probes.prober().confirm([&] { return is_faulty(up_to(found.no, true)) == SearchReply::kNo; },
                          [&] { return up_to(found.yes, true) == Outcome::kFault; });
  return answer_for(passes, found.yes);
}

Words disabling(const Words& passes, const std::string& functions = "") {
  Words flags;
  flags.reserve(passes.size());
  for (const std::string& pass : passes)
    flags.push_back("-fdisable-" + pass + (functions.empty() ? "" : "=" + functions));
  return flags;
}

// The function in which leaving out these passes cures the fault, if there is just one.
std::optional<std::string> function_for(PassProbes& probes, const Words& passes) {
  const fs::path assembly = probes.new_output();
  if (!probes.compile({"-S"}, assembly).succeeded) return std::nullopt;
  const Symbols symbols = functions_in(read_file(assembly, kLargestObject));
  const Words functions(symbols.begin(), symbols.end());
  const auto cures = [&](const Subset& items) {
    return is_cured(probes.with(disabling(passes, join(pick(functions, items), ","))));
  };
  if (functions.empty() || cures(first_items(functions.size())) != SearchReply::kYes)
    return std::nullopt;
  SearchOptions options = probes.prober().searching("pass, for its function", functions.size());
  options.most = 1;
  const MinimalSubset found = find_minimal(functions.size(), cures, options);
  if (!found.exact || found.items.size() != 1) return std::nullopt;
  const std::string& symbol = functions[found.items[0]];
  return demangled(symbol.substr(0, symbol.find('.')));
}

// Finds one pass that cures the fault when all its runs are left out, such as "tree-reassoc1" and
// "tree-reassoc2". This is for when leaving out all passes shows nothing, since the compiler then
// crashes or the code is slow anyway.
Words curing_runs(PassProbes& probes, const Words& passes) {
  const auto stem_of = [](const std::string& pass) {
    return pass.substr(0, pass.find_last_not_of("0123456789") + 1);
  };
  std::map<std::string, Words> runs;
  for (const std::string& pass : passes) runs[stem_of(pass)].push_back(pass);
  const SearchOptions options = probes.prober().searching("pass", runs.size());
  for (const std::string& pass : passes) {
    Words same = runs[stem_of(pass)];
    if (pass != same.back()) continue;
    options.narrowed(runs.size());
    if (probes.with(disabling(same)) == Outcome::kAgrees) return same;
    runs.erase(stem_of(pass));
  }
  throw Unanswered("there is no one pass whose removal cures it");
}

Words gcc_passes_of(PassProbes& probes) {
  return gcc_passes_in(probes.compile({"-fdump-passes", "-c"}, probes.new_output()).output);
}

std::optional<PassAnswer> find_known_gcc_pass(PassProbes& probes,
                                              const std::vector<PassAnswer>& known) {
  Words all;  // GCC is asked for its passes only once a known one has cured
  for (const PassAnswer& answer : known) {
    if (probes.with(split_words(answer.flag)) != Outcome::kAgrees) continue;
    if (all.empty()) all = gcc_passes_of(probes);
    // If leaving out the later passes cures too, the known one only kept them from their work.
    const auto first = std::ranges::find(all, answer.name.substr(0, answer.name.find(' ')));
    if (first == all.end() || probes.with(disabling({first + 1, all.end()})) == Outcome::kAgrees)
      continue;
    // Compiling the file by itself may be what cures, whichever pass is left out.
    if (is_cured(probes.with({})) != SearchReply::kNo) break;
    return PassAnswer{.name = answer.name, .flag = answer.flag};
  }
  return std::nullopt;
}

PassAnswer find_gcc_pass(PassProbes& probes) {
  // The search prefers late passes, since leaving out an early one often cures only by keeping a
  // later one from its work.
  Words passes = gcc_passes_of(probes);
  std::ranges::reverse(passes);
  const SearchReply all =
      passes.empty() ? SearchReply::kNo : is_cured(probes.with(disabling(passes)));
  if (all == SearchReply::kNo && !probes.is_slowdown()) throw Unanswered(kNotAPass);
  if (all != SearchReply::kYes) passes = curing_runs(probes, passes);

  SearchOptions options = probes.prober().searching("pass", passes.size());
  options.most = 5;
  const auto cures = [&](const Subset& items) {
    return is_cured(probes.with(disabling(pick(passes, items))));
  };
  const MinimalSubset found = find_minimal(passes.size(), cures, options);
  if (!found.exact)
    throw Unanswered("many passes must be left out to cure it, so each may do the same work");

  Words culprits = pick(passes, found.items);
  std::ranges::reverse(culprits);
  probes.prober().confirm(
      [&] { return probes.with(disabling(culprits), true) == Outcome::kAgrees; },
      [&] { return is_cured(probes.with({}, true)) == SearchReply::kNo; });
  return {join(culprits, " and "), function_for(probes, culprits), join(disabling(culprits), " ")};
}

}  // namespace

std::optional<PassAnswer> find_known_pass(Prober& prober, const Culprits& culprits,
                                          const std::vector<PassAnswer>& known) {
  culprits.require_units();
  PassProbes probes(prober, culprits);
  if (probes.family() == CompilerFamily::kLlvm) return find_known_llvm_pass(probes, known);
  if (probes.family() != CompilerFamily::kGcc) return std::nullopt;
  return find_known_gcc_pass(probes, known);
}

PassAnswer find_pass(Prober& prober, const Culprits& culprits) {
  culprits.require_units();
  PassProbes probes(prober, culprits);
  const CompilerFamily family = probes.family();
  if (family != CompilerFamily::kGcc && family != CompilerFamily::kLlvm)
    throw Unanswered(
        "only GCC and LLVM compilers can leave passes out, and the candidate's is neither");
  probes.require_fault();
  PassAnswer answer =
      family == CompilerFamily::kLlvm ? find_llvm_pass(probes) : find_gcc_pass(probes);
  answer.file = culprits.units.front().name;
  if (probes.has_lto()) answer.flag = "-fno-lto " + answer.flag;
  return answer;
}

}  // namespace assay::bisect
