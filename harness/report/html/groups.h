// The groups of failures, with which the page leads.
#pragma once

#include <string>
#include <vector>

#include "model/groups.h"

namespace assay {

inline constexpr size_t kMostGroupsInPage = 1000;

// The tag by which the filter finds a group's results. It is the same in the page of any run.
std::string group_tag(const Report& report, const Group& group);

std::string html_groups(const Report& report, const std::vector<Group>& groups);

}  // namespace assay
