#include "os/checksum.h"

#include <fmt/format.h>
#include <md5.h>
#include <xxhash.h>

#include <array>

#include "os/file.h"

namespace assay {

Checksum::Checksum() : state_(XXH3_createState(), XXH3_freeState) {
  if (!state_) throw std::bad_alloc();
  XXH3_128bits_reset(state_.get());
}

void Checksum::add(std::string_view bytes) {
  XXH3_128bits_update(state_.get(), bytes.data(), bytes.size());
}

void Checksum::add_field(std::string_view field) {
  add(fmt::format("{}:", field.size()));
  add(field);
}

uint64_t Checksum::add(ByteSource& source) {
  return read_in_pieces(source, [&](std::string_view piece) { add(piece); });
}

std::string Checksum::hex() const {
  const XXH128_hash_t hash = XXH3_128bits_digest(state_.get());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string checksum_of(std::string_view bytes) {
  Checksum checksum;
  checksum.add(bytes);
  return checksum.hex();
}

std::string file_checksum(const fs::path& file) {
  Checksum checksum;
  FileSource source(file);
  checksum.add(source);
  return checksum.hex();
}

std::string md5_of(ByteSource& source, std::string_view tail) {
  MD5_CTX context;
  MD5Init(&context);
  const auto add = [&](std::string_view bytes) {
    MD5Update(&context, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  };
  read_in_pieces(source, add);
  add(tail);
  std::array<char, MD5_DIGEST_STRING_LENGTH> digits = {};
  return MD5End(&context, digits.data());
}

}  // namespace assay
