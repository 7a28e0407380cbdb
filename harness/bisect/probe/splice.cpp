#include "bisect/probe/splice.h"

#include <algorithm>

#include "base/parallel.h"
#include "base/text.h"

namespace assay::bisect {
namespace {

// The flags under which a function assumes little about the code of those that it calls, so that
// they can be replaced.
Words separating_flags(CompilerFamily family, bool inlines) {
  Words flags = {"-ffunction-sections", "-fno-lto", "-g0", "-w"};
  if (!inlines) flags.emplace_back("-fno-inline");
  if (family != CompilerFamily::kGcc) return flags;
  return flags + Words{"-fno-ipa-cp",
                       "-fno-ipa-sra",
                       "-fno-ipa-ra",
                       "-fno-ipa-icf",
                       "-fno-ipa-vrp",
                       "-fno-ipa-bit-cp",
                       "-fno-ipa-stack-alignment",
                       "-fno-partial-inlining",
                       "-fno-section-anchors"};
}

// Of a side's flags, those that an assembler or a partial link needs.
Words target_flags(const Record& record) {
  Words flags;
  for (const std::string& flag : record.options) {
    if (flag == "-m32" || flag.starts_with("-march=") || flag.starts_with("-mcpu=") ||
        flag.starts_with("--target="))
      flags.push_back(flag);
  }
  return flags;
}

}  // namespace

Splice::Splice(Prober& prober, const BuildUnit& unit, bool inlines)
    : prober_(prober), record_(unit.candidate.value_or(Record())) {
  parallel_for(2, prober.threads(), [&](size_t i) {
    if (i == 0) reference_ = take_apart(prober.known().reference, unit.reference, inlines);
    if (i == 1) candidate_ = take_apart(prober.known().candidate, record_, inlines);
  });
}

Splice::Half Splice::take_apart(const BuiltSide& side, const Record& record, bool inlines) const {
  const CompilerFamily family = family_of(prober_, side, record);
  if (family != CompilerFamily::kGcc && family != CompilerFamily::kLlvm)
    throw Unanswered("only the code of GCC and LLVM compilers can be taken apart, and " +
                     record.compiler[0] + " is neither");
  const auto compile = [&](const Words& words) {
    const ToolResult result = run_as(prober_, side, record, words);
    if (!result.succeeded)
      throw Unanswered(fmt::format("the code of {} cannot be taken apart: {}",
                                   side.recipe.variant.name, one_line(result.output)));
  };
  const std::string stem = prober_.builder().new_path("code");
  const Words flags =
      known_flags(prober_, side, record, separating_flags(family, inlines)) + Words{"-S"};
  Record input = record;
  Symbols were_local;
  if (family == CompilerFamily::kLlvm && !is_fortran(record.source)) {
    compile(record.command(flags + Words{"-emit-llvm", "-Xclang", "-disable-llvm-passes"},
                           stem + ".ll"));
    const ExposedCode ir = expose_in_ir(read_file(stem + ".ll", kLargestObject));
    write_file(stem + ".ll", ir.text);
    were_local = ir.were_local;
    input.source = stem + ".ll";
    input.language = "ir";
  }
  compile(input.command(flags, stem + ".s"));
  Half half = {
      expose_symbols(read_file(stem + ".s", kLargestObject), &side == &prober_.known().candidate),
      stem + ".o"};
  half.symbols.were_local.merge(were_local);
  write_file(stem + ".s", half.symbols.text);
  // flang has no assembler.
  const bool is_flang = family == CompilerFamily::kLlvm && is_fortran(record.source);
  compile((is_flang ? Words{"as"} : record.compiler + target_flags(record) + Words{"-c"}) +
          Words{stem + ".s", "-o", half.object});
  return half;
}

Words Splice::functions() const {
  Words both;
  std::ranges::set_intersection(reference_.symbols.functions, candidate_.symbols.functions,
                                std::back_inserter(both));
  return both;
}

bool Splice::run(const Words& words) const {
  return run_as(prober_, prober_.known().candidate, record_, words).succeeded;
}

// objcopy refuses an empty file, so each starts with a comment.
std::string Splice::list_file(const Words& lines) const {
  const fs::path file = prober_.builder().new_path("symbols");
  write_file(file, join(Words{"# symbols"} + lines, "\n") + "\n");
  return file;
}

// Another file may have a static function of the same name.
std::string Splice::unique_name(const std::string& symbol) const {
  return symbol + "." + record_.id.substr(0, 12);
}

std::optional<fs::path> Splice::object_with(const Symbols& from_reference) const {
  Words weak_in_reference;
  for (const Symbols* symbols : {&reference_.symbols.functions, &reference_.symbols.data}) {
    for (const std::string& symbol : *symbols) {
      if (!from_reference.contains(symbol)) weak_in_reference.push_back(symbol);
    }
  }
  Symbols were_local = candidate_.symbols.were_local;
  were_local.insert(reference_.symbols.were_local.begin(), reference_.symbols.were_local.end());
  Words renamings;
  renamings.reserve(were_local.size());
  for (const std::string& symbol : were_local)
    renamings.push_back(symbol + " " + unique_name(symbol));
  const Symbols& were_weak = candidate_.symbols.were_weak;

  const std::string stem = prober_.builder().new_path("code");
  const auto weaken = [&](const Words& symbols, const std::string& from, const std::string& to) {
    return Words{"objcopy", "--weaken-symbols=" + list_file(symbols), from, to};
  };
  const Words join_both = {"-r", stem + ".candidate.o", stem + ".reference.o", "-o",
                           stem + ".both.o"};
  // The compiler knows the target's linker, but flang's driver cannot make a partial link.
  const bool made =
      run(weaken(weak_in_reference, reference_.object, stem + ".reference.o")) &&
      run(weaken({from_reference.begin(), from_reference.end()}, candidate_.object,
                 stem + ".candidate.o")) &&
      (run(record_.compiler + target_flags(record_) + Words{"-nostdlib"} + join_both) ||
       run(Words{"ld"} + join_both)) &&
      run(weaken({were_weak.begin(), were_weak.end()}, stem + ".both.o", stem + ".o") +
          Words{"--redefine-syms=" + list_file(renamings)});
  for (const char* part : {".reference.o", ".candidate.o", ".both.o"}) remove_tree(stem + part);
  return made ? std::optional<fs::path>(stem + ".o") : std::nullopt;
}

}  // namespace assay::bisect
