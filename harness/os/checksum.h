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

  // Adds the field with its length, so that ("ab", "c") and ("a", "bc") differ.
  void add_field(std::string_view field);

  // Adds all that is left of the source, and returns how many bytes that was.
  uint64_t add(ByteSource& source);

  std::string hex() const;

 private:
  std::shared_ptr<XXH3_state_s> state_;
};

std::string checksum_of(std::string_view bytes);
std::string file_checksum(const std::filesystem::path& file);

// The MD5 of all that is left of the source, followed by `tail`. Only for checksums that other
// tools made.
std::string md5_of(ByteSource& source, std::string_view tail);

}  // namespace assay
