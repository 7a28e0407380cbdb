#include "bisect/compiler/command_line.h"

#include <algorithm>

#include "base/text.h"

namespace assay::bisect {
namespace {

// Each list has a blank on both sides of every word, for is_listed().
constexpr std::string_view kWithArgument =
    " -o -x -D -U -I -L -l -J -B -T -u -z -e -MF -MT -MQ -MJ -include -include-pch -imacros"
    " -isystem -iquote -idirafter -iprefix -isysroot --sysroot --param -target -mllvm -Xclang"
    " -Xflang -Xlinker -Xassembler -Xpreprocessor -Xopenmp-target -Xarch_device -Xarch_host"
    " -module-dir -module -dumpbase -dumpdir -aux-info -arch -code -gencode -ccbin -rdc -std"
    " -maxrregcount -fmad -ftz -prec-div -prec-sqrt -cudart -Xcompiler -Xptxas -Xnvlink -Xcudafe"
    " -Xfatbin --compiler-options --linker-options --ptxas-options --generate-code"
    " --gpu-architecture --gpu-code --compiler-bindir --maxrregcount --default-stream --std"
    " --options-file -optf --threads ";
constexpr std::string_view kMakesNoObject =
    " - -E -S -M -MM -fsyntax-only -### --version --help -emit-llvm -dlink -lib -ptx"
    " -cubin -fatbin -cuda -run --ptx --cubin --device-link --lib --run ";
constexpr std::string_view kForLinker =
    " -shared -static -rdynamic -pie -no-pie -static-pie -s -r -nostdlib -nostartfiles -Xlinker"
    " --linker-options -T -u -z -e ";
constexpr std::string_view kFortranEndings =
    " .f .for .ftn .fpp .f77 .f90 .f95 .f03 .f08 .f18 .cuf ";
constexpr std::string_view kModuleEndings = " .cppm .ccm .cxxm .c++m .ixx ";
constexpr std::string_view kHeaderEndings = " .h .hh .hpp .hxx ";

// The languages are listed, since not every -xNAME is one: Intel's -xcore-avx2 names a processor.
constexpr std::string_view kJoinedLanguages =
    " -xc -xc++ -xcu -xcuda -xhip -xf77 -xf95 -xf77-cpp-input -xf95-cpp-input -xcpp-output"
    " -xc++-cpp-output -xc-header -xc++-header -xc++-module -xassembler -xassembler-with-cpp "
    "-xnone ";

constexpr std::string_view kOtherEndings = " .c .cc .cp .cpp .cxx .c++ .cu .i .ii .m .mm .s .ll ";

bool is_listed(std::string_view list, std::string_view word) {
  return !contains(word, " ") && contains(list, " " + std::string(word) + " ");
}

std::string ending_of(std::string_view path) {
  const size_t dot = path.rfind('.');
  return dot == std::string_view::npos ? "none" : lower_case(path.substr(dot));
}

bool is_linker_input(std::string_view word) {
  return is_listed(" .o .obj .lo .a .so ", ending_of(word)) || contains(word, ".so.");
}

bool is_for_linker(std::string_view flag) {
  return is_listed(kForLinker, flag) || flag.starts_with("-l") || flag.starts_with("-L") ||
         flag.starts_with("-Wl,") || flag.starts_with("-fuse-ld") ||
         flag.starts_with("-static-lib");
}

// CMake names both the precompiled header and its text. A compilation with other flags can use only
// the text.
void drop_precompiled_header(Words& options) {
  const auto place_of = [&](const char* flag) {
    const Words wanted = {"-Xclang", flag, "-Xclang"};
    return std::search(options.begin(), options.end(), wanted.begin(), wanted.end());
  };
  if (const auto pch = place_of("-include-pch");
      options.end() - pch >= 4 && place_of("-include") != options.end())
    options.erase(pch, pch + 4);
}

// Returns false if the flag is about something else.
bool read_dependency_flag(const std::string& flag, const std::string& value, CompilerCall& call) {
  if (flag == "-MD" || flag == "-MMD") {
    call.writes_dependencies = true;
  } else if (flag.starts_with("-Wp,-MD,") || flag.starts_with("-Wp,-MMD,")) {
    call.writes_dependencies = true;
    call.dependency_file = flag.substr(flag.find("D,") + 2);
  } else if (flag.starts_with("-MF")) {
    call.dependency_file = flag.substr(3) + value;
  } else if (flag.starts_with("-MT") || flag.starts_with("-MQ")) {
    call.dependency_target = flag.substr(3) + value;
  } else {
    return flag == "-MP";
  }
  return true;
}

}  // namespace

Words operator+(Words front, const Words& back) {
  front.insert(front.end(), back.begin(), back.end());
  return front;
}

Words split_words(std::string_view text) {
  Words words(1);
  char quote = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (quote == 0 && is_blank(c)) {
      if (!words.back().empty()) words.emplace_back();
      continue;
    }
    words.back() += c;
    if (c == '\\' && quote != '\'' && at + 1 < text.size()) {
      words.back() += text[++at];
    } else if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
      quote = quote == 0 ? c : '\0';
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

std::string unquoted(std::string_view word) {
  std::string plain;
  char quote = 0;
  for (size_t at = 0; at < word.size(); ++at) {
    const char c = word[at];
    if (c == '\\' && quote != '\'' && at + 1 < word.size()) {
      plain += word[++at];
    } else if (c == quote || (quote == 0 && (c == '"' || c == '\''))) {
      quote = quote == 0 ? c : '\0';
    } else {
      plain += c;
    }
  }
  return plain;
}

Words unquoted_words(std::string_view text) {
  Words words = split_words(text);
  for (std::string& word : words) word = unquoted(word);
  return words;
}

bool takes_argument(std::string_view flag) { return is_listed(kWithArgument, flag); }

bool is_fortran(std::string_view source) { return is_listed(kFortranEndings, ending_of(source)); }

CompilerCall read_call(const Words& arguments,
                       const std::function<bool(const std::string&)>& is_file) {
  CompilerCall call;
  std::string language;
  bool only_compiles = false;
  bool has_objects = false;
  for (size_t at = 0; at < arguments.size(); ++at) {
    const std::string& word = arguments[at];
    if (is_listed(kMakesNoObject, word) || word.starts_with("-print-")) return {};
    Words whole = {word};
    if (takes_argument(word)) {
      if (++at == arguments.size()) return {};
      whole.push_back(arguments[at]);
    }
    const std::string value = whole.size() > 1 ? whole[1] : "";
    if (read_dependency_flag(word, value, call)) continue;
    if (word == "-x" || is_listed(kJoinedLanguages, word)) {
      language = word.substr(2) + value == "none" ? "" : word.substr(2) + value;
      continue;
    }
    if (word == "--precompile" || value == "-emit-pch" ||
        (whole.size() == 1 && is_file(word) &&
         (contains(language, "header") ||
          (language.empty() && is_listed(kHeaderEndings, ending_of(word))))))
      return {.kind = CompilerCall::Kind::kPrecompile};
    const bool is_module =
        contains(language, "module") || is_listed(kModuleEndings, ending_of(word));
    call.writes_module = call.writes_module || is_module || word.starts_with("-fmodule-output") ||
                         word == "-fmodules-ts";
    if (word.starts_with("-J")) call.module_folder = word.substr(2) + value;
    if (word.starts_with("-module") && !value.empty()) call.module_folder = value;

    const bool is_flag = word.starts_with('-');
    if (is_listed(" -c -dc -dw --compile --device-c ", word)) {
      only_compiles = true;
      if (word == "-dc" || word == "--device-c") call.options.emplace_back("-rdc=true");
    } else if (word == "-o" ||
               (word.starts_with("-o") && contains(word, ".") && !contains(word, "="))) {
      call.output = word.substr(2) + value;
    } else if (!is_flag && is_linker_input(word)) {
      has_objects = true;
    } else if (!is_flag && is_file(word) &&
               (!language.empty() || is_fortran(word) || is_module ||
                is_listed(kOtherEndings, ending_of(word)))) {
      call.sources.push_back({word, language, call.link.size()});
    } else if (!is_flag && is_file(word)) {
      return {};
    } else if (!is_for_linker(word)) {
      call.options = call.options + whole;
    }
    call.link = call.link + whole;
  }
  drop_precompiled_header(call.options);
  if (only_compiles) {
    const bool is_sound =
        call.sources.size() == 1 || (call.sources.size() > 1 && call.output.empty());
    if (is_sound) call.kind = CompilerCall::Kind::kCompile;
  } else if (has_objects || !call.sources.empty()) {
    call.kind = CompilerCall::Kind::kLink;
  }
  return call;
}

}  // namespace assay::bisect
