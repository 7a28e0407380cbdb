#include "compare/formats/formats.h"

#include <algorithm>

namespace assay {

Format format_by_signature(std::string_view start) {
  if (start.starts_with("\x93NUMPY")) return Format::kNpy;
  const bool is_classic =
      start.size() > 3 && start.starts_with("CDF") && contains("\x01\x02\x05", start.substr(3, 1));
  if (is_classic) return Format::kNetcdf;
  // A tar archive's first file stands where it would after a user block, and others follow it.
  constexpr size_t kTarMagicAt = 257;
  const bool is_tar = start.size() > kTarMagicAt && start.substr(kTarMagicAt).starts_with("ustar");
  for (size_t at = 0; at < start.size() && (at == 0 || !is_tar);
       at = std::max<size_t>(512, 2 * at)) {
    if (start.substr(at).starts_with("\x89HDF\r\n\x1a\n")) return Format::kHdf5;
  }
  return Format::kText;
}

bool needs_a_file(Format format) { return has_datasets(format) || format == Format::kFortran; }

Element element_of(RecordType dtype) {
  switch (dtype) {
    case RecordType::kFloat64:
      return {Element::Kind::kFloat, 8};
    case RecordType::kFloat32:
      return {Element::Kind::kFloat, 4};
    case RecordType::kInt32:
      return {Element::Kind::kSigned, 4};
    case RecordType::kInt64:
      return {Element::Kind::kSigned, 8};
    case RecordType::kComplex64:
      return {Element::Kind::kComplex, 8};
    case RecordType::kComplex128:
      return {Element::Kind::kComplex, 16};
  }
  return {Element::Kind::kOpaque, 1};
}

Section record_section(uint64_t number, Element element, uint64_t bytes) {
  const std::string name = std::to_string(number);
  return {.key = fmt::format("{:020}", number),
          .fields = {{name, name}},
          .element = element,
          .shape = {bytes / element.width},
          .type_is_guess = true};
}

std::unique_ptr<FieldReader> open_reader(Input& input, const Reading& reading) {
  switch (input.format()) {
    case Format::kNpy:
      return open_npy(input, reading);
    case Format::kCsv:
      return open_csv(input, reading);
    case Format::kJson:
      return open_json(input, reading);
    case Format::kFortran:
      return open_fortran(input.as_file(), reading.dtype);
    case Format::kGpuCopies:
      return open_gpu_copies(input, reading.dtype);
    case Format::kHdf5:
    case Format::kNetcdf:
      return open_by_library(input.as_file(), input.format(), reading);
    default:
      return open_raw(input, input.format());
  }
}

}  // namespace assay
