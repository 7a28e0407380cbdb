// A fake clock, which `assay suggest` preloads to find the times in an output. It advances only
// when it is read, so a program on one thread reads the same times in every run, and all its
// durations are in proportion to the tick. deadlines.cpp and identity.cpp are the rest of the
// library.
//
//   ASSAY_CLOCK="START TICK RHYTHM"
//
// START is the date, in seconds since 1970, and TICK the least step of a reading, in nanoseconds.
// RHYTHM is a number that chooses which steps are longer than that.
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/times.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <ctime>

namespace {

constexpr uint64_t kSecond = 1'000'000'000;
// Time is counted in beats, so that a step can be from one tick up to two.
constexpr uint64_t kBeatsInTick = 64;

// Each thread has its own clock, so that one which polls in the background cannot disturb the main
// thread's times.
struct Clock {
  bool is_set;
  bool is_main;
  uint64_t start;
  uint64_t tick;
  uint64_t rhythm;
  uint64_t readings;
  uint64_t beats;
};

thread_local Clock own;
uint64_t main_beats;  // the main thread's time, to which the other threads catch up

void set_clock() {
  char* rest = std::getenv("ASSAY_CLOCK");  // NOLINT(concurrency-mt-unsafe): it is only read
  own.tick = kSecond / 1000;
  if (rest != nullptr) {
    own.start = std::strtoull(rest, &rest, 10);
    own.tick = std::strtoull(rest, &rest, 10);
    own.rhythm = std::strtoull(rest, &rest, 10);
  }
  own.is_main = syscall(SYS_gettid) == getpid();
  own.is_set = true;
}

// Takes one step, and returns the nanoseconds since the start. Steps are of unequal length, or else
// a standard deviation of times would be zero at any rate. The first is exactly one tick.
uint64_t advance() {
  if (!own.is_set) set_clock();
  const uint64_t lead = __atomic_load_n(&main_beats, __ATOMIC_RELAXED);
  if (lead > own.beats) own.beats = lead;
  uint64_t mixed = own.readings++ * (0x9e3779b97f4a7c15 + 2 * own.rhythm * 0x2545f4914f6cdd1d);
  mixed = (mixed ^ (mixed >> 29)) * 0xbf58476d1ce4e5b9;
  own.beats += kBeatsInTick + (mixed >> 58);
  if (own.is_main) __atomic_store_n(&main_beats, own.beats, __ATOMIC_RELAXED);
  return own.beats * (own.tick / kBeatsInTick);
}

// The first reading is the same at every rate, so a seed that is taken from it changes with the
// date alone.
uint64_t calendar_time() {
  const uint64_t elapsed = advance();
  return own.start * kSecond + 123'456'789 + elapsed - own.tick / kBeatsInTick * kBeatsInTick;
}

// Open MPI takes a reading below one second to mean that it has not read the clock yet.
uint64_t uptime() { return kSecond + advance(); }

// The share of the time that the CPU is busy depends on the rhythm, so that a printed load changes.
uint64_t user_part(uint64_t elapsed) { return elapsed / 16 * (own.rhythm == 0 ? 12 : 9); }
uint64_t system_part(uint64_t elapsed) { return elapsed / 16 * (own.rhythm == 0 ? 3 : 4); }

uint64_t cpu_time() {
  const uint64_t elapsed = advance();
  return user_part(elapsed) + system_part(elapsed);
}

timespec as_timespec(uint64_t time) {
  return {static_cast<time_t>(time / kSecond), static_cast<long>(time % kSecond)};
}

timeval as_timeval(uint64_t time) {
  return {static_cast<time_t>(time / kSecond), static_cast<suseconds_t>(time % kSecond / 1000)};
}

clock_t as_clock_ticks(uint64_t time) {
  return static_cast<clock_t>(time / (kSecond / static_cast<uint64_t>(sysconf(_SC_CLK_TCK))));
}

}  // namespace

// The `struct timeb` of <sys/timeb.h>, a header that newer systems lack.
struct MillisecondTime {
  time_t seconds;
  unsigned short milliseconds;
  short zone;
  short summer;
};

// These replace libc's functions by symbol name, since its prototypes differ between versions.
int fake_clock_gettime(clockid_t id, timespec* now) __asm__("clock_gettime");
int fake_timespec_get(timespec* now, int base) __asm__("timespec_get");
int fake_gettimeofday(timeval* now, struct timezone* zone) __asm__("gettimeofday");
time_t fake_time(time_t* now) __asm__("time");
int fake_ftime(MillisecondTime* now) __asm__("ftime");
clock_t fake_clock() __asm__("clock");
clock_t fake_times(tms* used) __asm__("times");
int fake_getrusage(int who, rusage* used) __asm__("getrusage");

int fake_clock_gettime(clockid_t id, timespec* now) {
  const bool is_calendar = id == CLOCK_REALTIME || id == CLOCK_REALTIME_COARSE || id == CLOCK_TAI;
  const bool is_cpu = id == CLOCK_PROCESS_CPUTIME_ID || id == CLOCK_THREAD_CPUTIME_ID || id < 0;
  if (is_calendar) {
    *now = as_timespec(calendar_time());
  } else {
    *now = as_timespec(is_cpu ? cpu_time() : uptime());
  }
  return 0;
}

int fake_timespec_get(timespec* now, int base) {
  *now = as_timespec(base == TIME_UTC ? calendar_time() : uptime());
  return base;
}

int fake_gettimeofday(timeval* now, struct timezone* zone) {
  if (now != nullptr) *now = as_timeval(calendar_time());
  if (zone != nullptr) *zone = {};
  return 0;
}

time_t fake_time(time_t* now) {
  const time_t seconds = as_timespec(calendar_time()).tv_sec;
  if (now != nullptr) *now = seconds;
  return seconds;
}

int fake_ftime(MillisecondTime* now) {
  const timeval time = as_timeval(calendar_time());
  *now = {time.tv_sec, static_cast<unsigned short>(time.tv_usec / 1000), 0, 0};
  return 0;
}

clock_t fake_clock() { return static_cast<clock_t>(cpu_time() / (kSecond / CLOCKS_PER_SEC)); }

clock_t fake_times(tms* used) {
  const uint64_t elapsed = advance();
  const clock_t user = as_clock_ticks(user_part(elapsed));
  const clock_t system = as_clock_ticks(system_part(elapsed));
  if (used != nullptr) *used = {user, system, user, system};
  return as_clock_ticks(elapsed);
}

int fake_getrusage(int who, rusage* used) {
  if (syscall(SYS_getrusage, who, used) != 0) return -1;
  const uint64_t elapsed = advance();
  used->ru_utime = as_timeval(user_part(elapsed));
  used->ru_stime = as_timeval(system_part(elapsed));
  return 0;
}
