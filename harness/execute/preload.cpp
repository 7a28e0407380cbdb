#include "execute/preload.h"

#include "base/error.h"
#include "os/file.h"
#include "os/host.h"

namespace assay {

void add_preload(const Preload& preload, Environment& env) {
  const fs::path folder = support_folder();
  if (!fs::exists(folder / preload.library))
    fail("{} is missing; build or install assay again", (folder / preload.library).string());
  const auto append = [&](const char* name, const std::string& value) {
    env[name] += (env[name].empty() ? "" : ":") + value;
  };
  // LD_PRELOAD is split at blanks too, and a search path only at colons and semicolons.
  if (folder.native().find_first_of(":;$") != std::string::npos)
    fail("libraries cannot be loaded from {}; install assay in a folder without ':', ';' or '$'",
         folder.string());
  const bool has_blank = folder.native().find(' ') != std::string::npos;
  if (has_blank) append("LD_LIBRARY_PATH", folder.string());
  append("LD_PRELOAD", has_blank ? preload.library : (folder / preload.library).string());
  // AddressSanitizer refuses to start after any other library.
  append("ASAN_OPTIONS", "verify_asan_link_order=0");
  for (const auto& [name, value] : preload.variables) env[name] = value;
}

}  // namespace assay
