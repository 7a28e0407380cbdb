#include "cli/arguments.h"

#include <cstdlib>
#include <map>

#include "base/error.h"
#include "os/host.h"

namespace assay {

size_t job_count(const std::optional<int>& given) {
  if (given.value_or(1) < 1) fail("-j must be 1 or more");
  return given ? static_cast<size_t>(*given) : core_count();
}

double parse_duration(std::string_view flag, const std::string& duration) {
  const std::map<std::string, double> units = {{"s", 1}, {"m", 60}, {"h", 3600}};
  char* end = nullptr;
  const double number = std::strtod(duration.c_str(), &end);
  const auto unit = units.find(end);
  if (unit == units.end() || !(number > 0))
    fail("{} takes a time such as 90s, 10m or 8h, not '{}'", flag, duration);
  return number * unit->second;
}

}  // namespace assay
