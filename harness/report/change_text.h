// Says how a setting changed, however long it is, so that the part which differs is never cut away.
#pragma once

#include <string>
#include <string_view>

namespace assay {

// "gcc 11.4.0 -> gcc 12.2.0". Of long texts only the words that differ are kept, with "…" for the
// rest: "… -ffp-contract=off -> fast". Printable, on one line and bounded.
std::string describe_before_and_after(std::string_view before, std::string_view after);

}  // namespace assay
