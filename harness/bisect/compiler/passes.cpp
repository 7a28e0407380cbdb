#include "bisect/compiler/passes.h"

#include <set>

#include "base/text.h"

namespace assay::bisect {
namespace {

// The passes of GCC that can be disabled, without their numbers. The list names what is safe, since
// GCC crashes without most of the others.
constexpr std::string_view kOptionalPasses =
    " einline ccp forwprop ethread esra fre evrp mergephi dse cddce phiopt tailr iftoswitch"
    " switchconv local-pure-const modref fnsplit icf devirt cp sra pure-const static-var cunrolli"
    " backprop phiprop retslot threadfull vrp dce cdce cselim copyprop ifcombine ch thread dom"
    " isolate-paths reassoc sincos powcabs bswap lim pre sink unswitch sccp lsplit lversion"
    " unrolljam ivcanon ldist linterchange graphite parloops vect pcom cunroll slp aprefetch ivopts"
    " recip slsr split-paths tracer strlen widening_mul store-merging tailc uncprop nrv cse fwprop"
    " cprop hoist store_motion cse_local ce loop2_invariant loop2_unroll loop2_doloop web stv"
    " auto_inc_dec ud_dce ext_dce combine late_combine sms sched gcse ree cmpelim peephole rnreg"
    " cprop_hardreg rtl_dce ";

// "total", "(total)", "function (total)" or "loop %2 in function total".
std::optional<std::string> function_in(std::string_view target) {
  if (target.starts_with("[module]") || target.starts_with("module (") || contains(target, ", "))
    return std::nullopt;
  target.remove_prefix(target.rfind(' ') + 1);
  if (target.starts_with('(') && target.ends_with(')'))
    target = target.substr(1, target.size() - 2);
  return std::string(target);
}

}  // namespace

std::vector<LlvmPass> llvm_passes_in(std::string_view log) {
  std::vector<LlvmPass> passes;
  std::set<std::string_view> functions;
  for (std::string_view line : split_lines(log)) {
    // A second count belongs to another compilation, as for an offload target.
    const std::string start = "BISECT: running pass (" + std::to_string(passes.size() + 1) + ") ";
    const size_t on = line.find(" on ");
    if (!line.starts_with(start) || on == std::string_view::npos) continue;
    const std::string_view target = line.substr(on + 4);
    // SimplifyCFGPass runs on each function before any pass on its loops, so it tells the names of
    // the functions.
    if (line.substr(start.size()).starts_with("SimplifyCFGPass ")) functions.insert(target);
    // A loop's function is that of the pass before. LLVM 16 gives only the name of its first block.
    const bool is_block = !functions.empty() && !functions.contains(target) &&
                          contains(target, ".") && target.find_first_of(" ([") == target.npos;
    const bool is_loop = (target == "loop" || target == "<unnamed loop>" || is_block ||
                          target.starts_with("loop ") || contains(target, "Loop at depth")) &&
                         !contains(target, " in function ");
    passes.push_back({std::string(Span{start.size(), on}.of(line)),
                      is_loop && !passes.empty() ? passes.back().function : function_in(target)});
  }
  return passes;
}

Words gcc_passes_in(std::string_view log) {
  Words passes;
  for (const std::string_view line : split_lines(log)) {
    const Words words = split_words(line);
    if (words.size() != 3 || words[1] != ":" || words[2] != "ON") continue;
    const std::string& name = words[0];
    const size_t start = name.find('-') + 1;
    const std::string stem = name.substr(start, name.find_last_not_of("0123456789") + 1 - start);
    if (start > 0 && contains(kOptionalPasses, " " + stem + " ")) passes.push_back(name);
  }
  return passes;
}

}  // namespace assay::bisect
