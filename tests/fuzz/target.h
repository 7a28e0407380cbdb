// What each file in targets/ defines, and may use.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace assay::fuzz {

// May throw an Error, which is how assay refuses its input. Any other exception is a finding.
void try_input(std::string_view bytes);

// Ends the process as a finding, unless the claim holds.
void require(bool holds, std::string_view claim);

// `rewrite` reads what assay has `written` and writes it again. Here even an Error is a finding.
void require_round_trip(const std::function<std::string()>& rewrite, const std::string& written);

// Removes and returns all before the first "\n===\n", so that one input can hold two files.
std::string_view take_file(std::string_view& bytes);

}  // namespace assay::fuzz
