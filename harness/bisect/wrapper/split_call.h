// Carries out one call of a compiler in parts, a compilation for each source and a link, so that
// each part can be recorded, reused or swapped. Every function that returns an int returns an exit
// status.
// A generated source is compiled again whenever it differs, but a generated header is not followed.
#pragma once

#include <optional>
#include <string>

#include "bisect/compiler/records.h"

namespace assay::bisect {

int call_program(const Words& words);

class SplitCall {
 public:
  SplitCall(fs::path config_folder, WrapperConfig config, Words arguments, CompilerCall call);

  int run() const;

 private:
  Record describe(const SourceWord& source, const std::string& output, const Words& options) const;
  std::optional<CallSwap> swap_for(const Record& record) const;
  int compile(const SourceWord& source, const std::string& output) const;
  int compile_and_keep(Record record, const std::optional<Record>& earlier,
                       const std::string& output) const;
  void restore(const fs::path& object, const std::string& work, const std::string& output) const;
  int link(const Words& arguments) const;

  fs::path config_folder_;
  WrapperConfig config_;
  Words arguments_;
  CompilerCall call_;
};

}  // namespace assay::bisect
