// An output's `through`: the user's command that turns a file into what is compared.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "execute/command_runner.h"
#include "model/build_spec.h"
#include "model/capture.h"
#include "model/run_spec.h"

namespace assay {

// What, beyond its name, decides the bytes of an output. Empty if nothing does.
std::string origin_of(const std::string& output, const Source& source, const RunSpec& spec);

// The command that the output goes through, if any.
std::optional<Command> through_of(const std::string& output, const std::vector<OutputRule>& rules);

// What the program itself wrote to that stream. Null if it did not run.
const OutputFile* raw_stream(const Capture& capture, const std::string& stream);

// Replaces the capture's outputs by what their commands print, each started as `like` was. What a
// stream held is kept under a name that no rule declares, where `expect` still sees it.
std::optional<Failure> pass_through(const std::vector<OutputRule>& rules, const Process& like,
                                    CommandRunner& runner, Capture& capture);

}  // namespace assay
