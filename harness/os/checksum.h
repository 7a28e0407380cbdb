// XXH3-128, as 32 hexadecimal digits. It notices damage; it is no defence against forgery.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "base/byte_source.h"

struct XXH3_state_s;

namespace assay {

class Checksum {
 public:
  Checksum();

  void add(std::string_view bytes);

  // With its length, so that ("ab", "c") and ("a", "bc") differ.
  void add_field(std::string_view field);

  // All that is left of the source. Returns how many bytes that was.
  uint64_t add(ByteSource& source);

  std::string hex() const;

 private:
  std::shared_ptr<XXH3_state_s> state_;
};

std::string checksum_of(std::string_view bytes);
std::string file_checksum(const std::filesystem::path& file);

// Of all that is left of the source, and then `tail`. Only for files that others made.
std::string md5_of(ByteSource& source, std::string_view tail);

}  // namespace assay
