#include "judge/signature/signature.h"

#include <re2/re2.h>

#include <algorithm>

#include "judge/signature/messages.h"
#include "model/signature.h"
#include "os/zstd.h"
#include "store/outputs.h"

namespace assay {
namespace {

struct Rewrite {
  Rewrite(const std::string& from, const char* to) : pattern(from, RE2::Latin1), replacement(to) {}

  void apply(std::string& text) const { RE2::GlobalReplace(&text, pattern, replacement); }

  RE2 pattern;
  const char* replacement;
};

std::string without_places(std::string text) {
  static const Rewrite rewrites[] = {
      {"\xe2\x80[\x98\x99]", "'"},  // as other locales quote
      {R"(; did you mean .*| \(first use in this function\))", ""},
      {R"((\.\w+"?)(?:(?::\d+)+|\(\d+\)|, line \d+))", R"(\1)"},
      {R"(\+0x[0-9a-f]+)", ""},
      {R"(\b0x[0-9a-f]{6,})", "<address>"},
      {R"([^\s'"`(]*(?:/cc\w{6}\.|tmpxft_|-[0-9a-f]{6}\.|/ctm\.)[\w.-]+)", "<tmp>"},
      // Of a header, a library or a compiler's source the name stays.
      {R"((^|[\s'"`(=])/(?:[^\s/:'"`()]+/)*([^\s/:'"`()]+\.(?:h|hh|hpp|a|so|mod|c|cc|cpp))\b)",
       R"(\1\2)"},
      {R"((^|[\s'"`(=])/[^\s:'"`()]+)", R"(\1<path>)"},
  };
  for (const Rewrite& rewrite : rewrites) rewrite.apply(text);
  return text;
}

// A case may be called "in" or "1", so its name counts only as that of a file.
void remove_benchmark(std::string& text, const std::string& benchmark) {
  const std::string name = benchmark.substr(benchmark.rfind('/') + 1);
  if (!contains(text, name)) return;
  const std::string before = R"((^|[\s'"`(=]))", after = R"(($|[\s'"`:,;)]))";
  if (name != benchmark)
    Rewrite(before + RE2::QuoteMeta(benchmark) + after, R"(\1<case>\2)").apply(text);
  Rewrite(before + R"((?:[^\s'"`(]*/)?)" + RE2::QuoteMeta(name) + R"((?:\.[^h\W]\w*)+)" + after,
          R"(\1<case>\2)")
      .apply(text);
}

// The whole of what the command said, or only the part that is shown of it if that is very long.
std::string said_by(const Failure& failure, const Capture& capture) {
  constexpr uint64_t kLongest = 16'000'000;
  for (const char* stream : {kStderr, kStdout}) {
    const auto file = std::ranges::find(capture.outputs.files, stream, &OutputFile::name);
    if (file == capture.outputs.files.end() || file->size == 0) continue;
    return file->size > kLongest ? failure.log : read_all(*open_output(*file));
  }
  return failure.log;
}

std::string signature_of_build(const Failure& failure, const BuildMessage& message,
                               const Particulars& particulars) {
  const std::string_view start =
      std::string_view(failure.reason).substr(0, failure.reason.find(':'));
  if (message.is_crash) {
    // The compiler's own files may be named like a case.
    std::string place = without_particulars(message.text, {.secrets = particulars.secrets});
    static const Rewrite llvm_nodes(R"(\bt\d+\b)", "t");
    if (contains(place, "Cannot select")) llvm_nodes.apply(place);
    return fmt::format("{}{}{}", kCompilerCrash, place.empty() ? "" : ": ", place);
  }
  if (failure.stage == Stage::kTimeout) return fmt::format("{}: the command timed out", start);
  if (!message.text.empty())
    return fmt::format("{}: {}", start, without_particulars(message.text, particulars));
  const size_t signal = failure.reason.find("SIG");
  if (signal == std::string::npos || failure.stage == Stage::kPrepare)
    return without_particulars(failure.reason, particulars);
  return fmt::format("{}: {}", kCompilerCrash, replace_all(failure.reason.substr(signal), ")", ""));
}

}  // namespace

std::string without_particulars(std::string_view message, const Particulars& particulars) {
  std::string text = without_places(particulars.secrets.hidden(message));
  if (!particulars.benchmark.empty()) remove_benchmark(text, particulars.benchmark);
  if (!particulars.variant.empty() && contains(text, particulars.variant))
    Rewrite("(^| )" + RE2::QuoteMeta(particulars.variant) + "($|[ :,;])", R"(\1<variant>\2)")
        .apply(text);
  return text;
}

std::string signature_of(const Failure& failure, const Capture& capture,
                         const Particulars& particulars) {
  if (!failure.gist.empty()) return as_signature("the program " + failure.gist);
  if (failure.is_build_failure())
    return as_signature(
        signature_of_build(failure, message_of_build(said_by(failure, capture)), particulars));
  if (failure.stage == Stage::kTimeout) return "the program timed out";
  const std::string reason = without_particulars(failure.reason, particulars);
  const std::string message =
      failure.stage == Stage::kRun ? message_of_run(said_by(failure, capture)) : "";
  if (message.empty()) return as_signature("the program " + reason);
  // The message is in the middle, so that a pin for a plain abort does not cover it.
  constexpr size_t kLongestMessage = 130;
  return as_signature(fmt::format(
      "the program said \"{}\" and {}",
      as_signature(without_particulars(message, particulars), kLongestMessage), reason));
}

}  // namespace assay
