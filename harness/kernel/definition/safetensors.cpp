#include "kernel/definition/safetensors.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "base/text.h"
#include "kernel/definition/strict_json.h"

namespace assay::kernel {
namespace {

constexpr uint64_t kLongestHeader = 100'000'000;
constexpr int64_t kLargestOffset = std::numeric_limits<int64_t>::max();

// In the order of Dtype.
constexpr auto kStoredDtypes =
    names("C128", "C64", "C32", "F64", "F32", "F16", "BF16", "F8_E4M3", "F8_E5M2", "F4", "I64",
          "I32", "I16", "I8", "U64", "U32", "U16", "U8", "BOOL");

std::optional<Dtype> stored_dtype(std::string_view name) {
  const auto* found = std::ranges::find(kStoredDtypes, name);
  if (found == kStoredDtypes.end()) return std::nullopt;
  return static_cast<Dtype>(found - kStoredDtypes.begin());
}

Shape whole_numbers(const nlohmann::json& entry, const std::string& key,
                    const std::string& subject) {
  const nlohmann::json& list = member_of(entry, key, subject);
  if (!list.is_array()) fail("'{}' of {} must be a list", key, subject);
  const std::string item_subject = fmt::format("each in '{}' of {}", key, subject);
  Shape numbers;
  for (const auto& item : list) numbers.push_back(whole_number(item, kLargestOffset, item_subject));
  return numbers;
}

StoredTensor read_stored(const std::string& key, const nlohmann::json& entry, uint64_t data_start) {
  const std::string subject = "the tensor '" + one_line(key) + "'";
  const Shape offsets = whole_numbers(entry, "data_offsets", subject);
  if (offsets.size() != 2 || offsets[0] > offsets[1]) {
    fail("'data_offsets' of {} must be [begin, end]", subject);
  }
  StoredTensor tensor = {text_member_of(entry, "dtype", subject),
                         whole_numbers(entry, "shape", subject), data_start + offsets[0],
                         data_start + offsets[1]};
  // The format counts 4-bit values, and we the bytes that hold two.
  if (tensor.dtype == "F4" && !tensor.shape.empty()) tensor.shape.back() /= 2;
  // A type that we lack is in the way only if a workload asks for that tensor.
  const uint64_t bytes = tensor.end - tensor.begin;
  const auto dtype = stored_dtype(tensor.dtype);
  if (dtype && bytes_within(tensor.shape, size_of(*dtype), bytes) != bytes) {
    fail("{} has {} bytes, which do not fit {} of shape {}", subject, bytes, tensor.dtype,
         one_line(shape_text(tensor.shape)));
  }
  return tensor;
}

// The tensors must cover the data exactly, with no gap and no overlap.
void require_tiling(const StoredTensors& tensors, uint64_t data_start, uint64_t file_size) {
  std::vector<std::pair<uint64_t, uint64_t>> extents;
  for (const auto& [key, tensor] : tensors) extents.emplace_back(tensor.begin, tensor.end);
  std::ranges::sort(extents);
  uint64_t covered = data_start;
  for (const auto& [begin, end] : extents) {
    if (begin != covered) {
      fail("its tensors {} at byte {}", begin < covered ? "overlap" : "leave a gap",
           std::min(begin, covered));
    }
    covered = end;
  }
  if (covered != file_size) {
    fail("its tensors end at byte {}, but the file at byte {}", covered, file_size);
  }
}

}  // namespace

uint64_t safetensors_header_end(std::string_view start, uint64_t file_size) {
  uint64_t length = 0;
  if (start.size() < sizeof length) fail("it is too short to be a safetensors file");
  if (start.starts_with("version ")) fail("it looks like a Git LFS pointer; run: git lfs pull");
  std::memcpy(&length, start.data(), sizeof length);
  if (length > kLongestHeader || sizeof length + length > file_size) {
    fail("it is not a whole safetensors file: its header claims {} bytes, past {}", length,
         length > kLongestHeader ? "the format's limit of 100 MB" : "the end");
  }
  return sizeof length + length;
}

StoredTensors parse_safetensors(std::string_view start, uint64_t file_size) {
  const uint64_t data_start = safetensors_header_end(start, file_size);
  const nlohmann::json header = parse_strict_json(
      start.substr(kSafetensorsLengthBytes, data_start - kSafetensorsLengthBytes));
  if (!header.is_object()) fail("its header is not a JSON object");
  StoredTensors tensors;
  for (const auto& entry : header.items()) {
    if (entry.key() == "__metadata__") continue;
    tensors[entry.key()] = read_stored(entry.key(), entry.value(), data_start);
  }
  require_tiling(tensors, data_start, file_size);
  return tensors;
}

uint64_t locate_tensor(const StoredTensors& tensors, const std::string& key, const Tensor& wanted) {
  const auto found = tensors.find(key);
  if (found == tensors.end()) {
    std::vector<std::string> known;
    for (const auto& entry : tensors) known.push_back(entry.first);
    fail("it has no tensor '{}', only [{}]", one_line(key), one_line(join(known, ", ")));
  }
  const StoredTensor& stored = found->second;
  const auto dtype = stored_dtype(stored.dtype);
  if (dtype != wanted.dtype || stored.shape != wanted.shape) {
    fail("its tensor '{}' is {} {}, but the input '{}' is {} {}", one_line(key),
         one_line(dtype ? name_of(*dtype) : stored.dtype), one_line(shape_text(stored.shape)),
         wanted.name, name_of(wanted.dtype), shape_text(wanted.shape));
  }
  return stored.begin;
}

}  // namespace assay::kernel
