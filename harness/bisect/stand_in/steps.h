// Carries out one call of a compiler as separate steps, a compilation for each source and a link,
// so that each can be recorded, reused or swapped. Every function returns an exit status.
#pragma once

#include <optional>
#include <string>

#include "bisect/compiler/records.h"

namespace assay::bisect {

int call_program(const Words& words);

class Steps {
 public:
  Steps(fs::path orders_folder, Orders orders, Words arguments, CompilerCall call);

  int run() const;

 private:
  Record describe(const SourceWord& source, const std::string& output, const Words& options) const;
  std::optional<Swap> swap_for(const Record& record) const;
  int compile(const SourceWord& source, const std::string& output) const;
  int compile_and_keep(Record record, const std::optional<Record>& earlier,
                       const std::string& output) const;
  void restore(const fs::path& object, const std::string& work, const std::string& output) const;
  int link(const Words& arguments) const;

  fs::path orders_folder_;
  Orders orders_;
  Words arguments_;
  CompilerCall call_;
};

}  // namespace assay::bisect
