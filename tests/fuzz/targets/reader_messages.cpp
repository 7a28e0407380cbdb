// What two reader programs send, which a damaged HDF5 file may have garbled.
#include "fuzz/fields.h"

namespace assay::fuzz {
namespace {

// Each file is its own messages.
class EchoingHost : public FieldHost {
 public:
  std::unique_ptr<ByteSource> copy_of(ByteSource& source) const override {
    std::string bytes(*source.size(), '\0');
    source.read_at(0, bytes);
    return std::make_unique<StringSource>(bytes);
  }
  std::unique_ptr<ByteSource> start_reader(Format /*format*/, ByteSource& file) const override {
    return copy_of(file);
  }
};

}  // namespace

void try_input(std::string_view bytes) {
  const EchoingHost host;
  const std::string_view expected = take_file(bytes);
  check_fields(expected, bytes, {.format = Format::kHdf5, .host = &host});
}

}  // namespace assay::fuzz
