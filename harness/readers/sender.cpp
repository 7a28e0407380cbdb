#include "readers/sender.h"

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cfloat>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>

namespace assay::readers {
namespace {

// A damaged size can claim exabytes that were never written, and a loop of groups endless fields.
// No compression in use packs tighter than this.
constexpr uint64_t kMostUnpacking = 2000;
constexpr uint64_t kAlwaysAllowed = 1'000'000'000;
constexpr uint64_t kMostMemory = 4'000'000'000;

uint64_t allowed_bytes = 0;
uint64_t declared_bytes = 0;
time_t watchdog_seconds = 0;
std::string last_key;

// SIGPROF ends a library that loops. Time spent waiting for assay or for a disk does not count.
void restart_watchdog() {
  const itimerval timer = {.it_interval = {},
                           .it_value = {.tv_sec = watchdog_seconds, .tv_usec = 0}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

void set_limits(const char* path) {
  struct stat status = {};
  stat(path, &status);
  const auto size = static_cast<uint64_t>(status.st_size);
  allowed_bytes = kAlwaysAllowed + kMostUnpacking * size;
  watchdog_seconds = 5 + static_cast<time_t>(size / 10'000'000);
  restart_watchdog();
  rlimit memory = {};
  getrlimit(RLIMIT_DATA, &memory);
  memory.rlim_cur = std::min<rlim_t>(memory.rlim_cur, kMostMemory);
  setrlimit(RLIMIT_DATA, &memory);
  const rlimit no_core = {};
  setrlimit(RLIMIT_CORE, &no_core);
}

uint64_t saturated_product(uint64_t a, uint64_t b) {
  uint64_t product = 0;
  return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

}  // namespace

void send(Tag tag, std::string_view payload) {
  const uint64_t size = payload.size();
  std::fputc(static_cast<char>(tag), stdout);
  std::fwrite(&size, sizeof size, 1, stdout);
  if (size > 0) std::fwrite(payload.data(), 1, size, stdout);
  if (std::ferror(stdout) != 0) std::_Exit(EXIT_FAILURE);
  restart_watchdog();
}

uint64_t element_count(const std::vector<uint64_t>& shape) {
  uint64_t count = 1;
  for (const uint64_t extent : shape) count = saturated_product(count, extent);
  return count;
}

void send_field(const FieldPath& place, FieldHeader header) {
  const uint64_t bytes =
      saturated_product(element_count(header.shape), header.width > 0 ? header.width : 8);
  if (bytes > allowed_bytes - declared_bytes)
    throw Unreadable("claims far more data than the file can hold");
  declared_bytes += bytes;
  header.key = last_key = place.key;
  header.name = place.name;
  send(Tag::kField, header.encode());
}

void append_string(std::string& data, std::string_view text) {
  const uint64_t size = text.size();
  data.append(reinterpret_cast<const char*>(&size), sizeof size).append(text);
}

void send_text_field(const FieldPath& place, const std::string& type_note, std::string_view text) {
  send_field(place, {.type_note = type_note, .kind = 's', .width = 0});
  std::string data;
  append_string(data, text);
  send(Tag::kData, data);
}

void try_field(const FieldPath& place, const std::function<void()>& send_it) {
  try {
    send_it();
  } catch (const Unreadable& trouble) {
    if (std::exchange(last_key, place.key) != place.key) {
      if (dynamic_cast<const Unsupported*>(&trouble))
        return send(Tag::kUnsupported, FieldHeader{place.key, place.name, trouble.what()}.encode());
      send(Tag::kField, FieldHeader{place.key, place.name}.encode());
    }
    send(Tag::kFieldError, trouble.what());
  }
}

void for_each_slab(const std::vector<uint64_t>& shape, uint64_t element_bytes,
                   const std::function<void(const Slab&)>& visit) {
  constexpr uint64_t kSlabBytes = 1 << 19;
  if (element_bytes > kLargestPiece) throw Unreadable("has elements of over 512 MB");
  if (element_count(shape) == 0 || element_bytes == 0) return;
  Slab slab = {std::vector<uint64_t>(shape.size()), shape};
  if (shape.empty()) return visit(slab);
  const uint64_t most = std::max<uint64_t>(1, kSlabBytes / element_bytes);
  size_t axis = shape.size() - 1;  // the one that is cut; those after it are whole
  uint64_t inner = 1;
  for (; axis > 0 && shape[axis] <= most / inner; --axis) inner *= shape[axis];
  std::fill_n(slab.count.begin(), axis, 1);
  while (slab.start[0] < shape[0]) {
    slab.count[axis] = std::min(most / inner, shape[axis] - slab.start[axis]);
    slab.elements = slab.count[axis] * inner;
    visit(slab);
    slab.start[axis] += slab.count[axis];
    for (size_t i = axis; i > 0 && slab.start[i] == shape[i]; --i) {
      slab.start[i] = 0;
      ++slab.start[i - 1];
    }
  }
}

uint64_t cache_bytes_for(const std::vector<uint64_t>& shape, const std::vector<uint64_t>& chunk,
                         uint64_t element_bytes) {
  uint64_t bytes = element_bytes;
  bool spans_slabs = false;
  for (size_t i = 0; i < shape.size(); ++i) {
    const uint64_t extent = std::max<uint64_t>(chunk[i], 1);
    bytes = saturated_product(
        bytes, spans_slabs ? saturated_product(shape[i] / extent + 1, extent) : extent);
    spans_slabs = spans_slabs || extent > 1;
  }
  return std::min(bytes, kLargestPiece) + (1 << 20);
}

void add_fill(std::vector<double>& fills, double value, bool data_are_float32) {
  const auto add = [&](double fill) {
    if (std::ranges::count(fills, fill) == 0 && fills.size() < kMostFills) fills.push_back(fill);
  };
  if (!(std::abs(value) <= FLT_MAX)) return add(value);
  const auto narrow = static_cast<float>(value);
  if (!data_are_float32) add(value);
  add(narrow);
  if (data_are_float32 || narrow != value) return;
  // 1e15f is 999999986991104, where doubles hold 1e15.
  std::array<char, 32> text = {};
  std::to_chars(text.data(), &text.back(), narrow, std::chars_format::scientific);
  add(std::strtod(text.data(), nullptr));
}

void add_fill(std::vector<double>& fills, const std::string& text, bool data_are_float32) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (end != text.c_str()) add_fill(fills, value, data_are_float32);
}

bool are_parts_of_complex(std::string first, std::string second) {
  for (std::string* name : {&first, &second}) {
    for (char& c : *name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  return (first == "r" && second == "i") || (first == "re" && second == "im") ||
         (first == "real" && (second == "imag" || second == "imaginary"));
}

}  // namespace assay::readers

int main(int argc, char** argv) {
  using namespace assay::readers;
  // With no file, it only shows that its library loads.
  if (argc != 2) return argc == 1 ? EXIT_SUCCESS : EXIT_FAILURE;
  set_limits(argv[1]);
  try {
    send_file(argv[1]);
    send(Tag::kEnd);
  } catch (const std::exception& error) {
    send(Tag::kFileError, error.what());
  }
  // The library's own tidying up can crash after a damaged file.
  std::_Exit(std::fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}
