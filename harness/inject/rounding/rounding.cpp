// The library with which assay measures how far rounding moves an output. Preloaded into the
// reference's programs, it gives their arithmetic the rounding direction that $ASSAY_ROUNDING
// names: up, down or zero. It needs nothing but libc.
#include <dlfcn.h>
#include <pthread.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace {

enum class Direction { kNearest, kUp, kDown, kZero };

// Not by fesetround(): on x86 that sets the x87 word too, which printf and strtod go by, and then
// the last printed digit of most numbers would move.
#if defined(__x86_64__)
using Control = uint32_t;
constexpr Control kDirectionBits = 0x6000;
constexpr Control kBitsOf[] = {0, 0x4000, 0x2000, 0x6000};

Control read_control() { return _mm_getcsr(); }
void write_control(Control control) { _mm_setcsr(control); }
#elif defined(__aarch64__)
using Control = uint64_t;
constexpr Control kDirectionBits = 3U << 22;
constexpr Control kBitsOf[] = {0, 1U << 22, 2U << 22, 3U << 22};

Control read_control() {
  Control control = 0;
  asm volatile("mrs %0, fpcr" : "=r"(control));
  return control;
}
void write_control(Control control) { asm volatile("msr fpcr, %0" : : "r"(control)); }
#else
// No number will move, so nothing is absorbed.
using Control = uint32_t;
constexpr Control kDirectionBits = 0;
constexpr Control kBitsOf[] = {0, 0, 0, 0};

Control read_control() { return 0; }
void write_control(Control /*control*/) {}
#endif

Control own_bits = 0;  // the direction that this library has set

bool is_direction_set = false;

// It acts only once, so that a direction which the program sets later stays. The first call comes
// before there is a second thread.
[[gnu::constructor]] void set_direction() {
  if (is_direction_set) return;
  is_direction_set = true;
  const char* name = std::getenv("ASSAY_ROUNDING");  // NOLINT(concurrency-mt-unsafe): no thread yet
  if (name == nullptr) return;
  Direction direction = Direction::kNearest;
  if (std::strcmp(name, "up") == 0) direction = Direction::kUp;
  if (std::strcmp(name, "down") == 0) direction = Direction::kDown;
  if (std::strcmp(name, "zero") == 0) direction = Direction::kZero;
  own_bits = kBitsOf[static_cast<int>(direction)];
  write_control((read_control() & ~kDirectionBits) | own_bits);
}

// A program that calls rint(2.4) means 2. Following our direction would be another computation, and
// not another rounding of the same. A direction that the program has set itself stays.
template <class Result, class Value>
Result to_nearest(Result (*function)(Value), Value value) {
  const Control before = read_control();
  if ((before & kDirectionBits) == own_bits) write_control(before & ~kDirectionBits);
  const Result result = function(value);
  write_control((read_control() & ~kDirectionBits) | (before & kDirectionBits));
  return result;
}

// Finds the real function that this library replaces. If a library that was opened with RTLD_LOCAL
// brought `library` in, the function is not next in the global scope.
void* next_in(const char* library, const char* name) {
  void* found = ::dlsym(RTLD_NEXT, name);
  return found != nullptr ? found : ::dlsym(::dlopen(library, RTLD_LAZY), name);
}

}  // namespace

// A thread inherits the direction of the one that starts it. But the constructors of a program's
// own libraries run before ours, and OpenBLAS starts its threads in one.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved
extern "C" [[gnu::visibility("default")]] int pthread_create(pthread_t* thread,
                                                             const pthread_attr_t* attributes,
                                                             void* (*start)(void*),
                                                             void* argument) noexcept {
  set_direction();
  const auto real =
      reinterpret_cast<decltype(&pthread_create)>(next_in("libpthread.so.0", "pthread_create"));
  return real(thread, attributes, start, argument);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and a name
#define ASSAY_KEEP_NEAREST(Result, name, Value)                                    \
  extern "C" [[gnu::visibility("default")]] Result name(Value value) {             \
    static Result (*real)(Value) = nullptr;                                        \
    auto function = __atomic_load_n(&real, __ATOMIC_RELAXED);                      \
    if (function == nullptr)                                                       \
      function = reinterpret_cast<Result (*)(Value)>(next_in("libm.so.6", #name)); \
    __atomic_store_n(&real, function, __ATOMIC_RELAXED);                           \
    return to_nearest(function, value);                                            \
  }
// NOLINTEND(bugprone-macro-parentheses)

ASSAY_KEEP_NEAREST(double, rint, double)
ASSAY_KEEP_NEAREST(float, rintf, float)
ASSAY_KEEP_NEAREST(double, nearbyint, double)
ASSAY_KEEP_NEAREST(float, nearbyintf, float)
ASSAY_KEEP_NEAREST(long, lrint, double)
ASSAY_KEEP_NEAREST(long, lrintf, float)
ASSAY_KEEP_NEAREST(long long, llrint, double)
ASSAY_KEEP_NEAREST(long long, llrintf, float)
