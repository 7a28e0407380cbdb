// A copy of an output. Large ones are made on all cores and in huge pages, because the time to copy
// a hundred megabytes goes to page faults.
#pragma once

#include <memory>
#include <string_view>

namespace assay::kernel {

class SavedBytes {
 public:
  explicit SavedBytes(std::string_view bytes);

  char* data() { return bytes_.get(); }
  std::string_view view() const { return {bytes_.get(), size_}; }

 private:
  std::unique_ptr<char[]> bytes_;
  size_t size_;
};

}  // namespace assay::kernel
