// Linux knows nothing of the fake clock, so a deadline that a program computed from that clock may
// lie days ahead. Each deadline is replaced by one that has passed, so that no wait is longer than
// the program meant.
#include <dlfcn.h>
#include <linux/futex.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>

#include <cstdarg>
#include <cstdint>
#include <ctime>

namespace {

// Not zero, which would disarm a timer.
constexpr timespec kLongAgo = {0, 1};

// The deadline to use instead. One beyond any real date means "never", and is kept.
const timespec* expired(const timespec* deadline) {
  return deadline == nullptr || deadline->tv_sec > UINT32_MAX ? deadline : &kLongAgo;
}

template <class Function>
Function* next_named(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

int fake_nanosleep(clockid_t id, int flags, const timespec* until,
                   timespec* left) __asm__("clock_nanosleep");
int fake_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex, clockid_t id,
                   const timespec* until) __asm__("pthread_cond_clockwait");
int fake_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                   const timespec* until) __asm__("pthread_cond_timedwait");
int fake_sem_clockwait(sem_t* semaphore, clockid_t id,
                       const timespec* until) __asm__("sem_clockwait");
int fake_timerfd_settime(int file, int flags, const itimerspec* wanted,
                         itimerspec* old) __asm__("timerfd_settime");
long fake_syscall(long number, ...) __asm__("syscall");

int fake_nanosleep(clockid_t id, int flags, const timespec* until, timespec* left) {
  return next_named<decltype(fake_nanosleep)>("clock_nanosleep")(
      id, flags, (flags & TIMER_ABSTIME) != 0 ? expired(until) : until, left);
}

int fake_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex, clockid_t id,
                   const timespec* until) {
  return next_named<decltype(fake_clockwait)>("pthread_cond_clockwait")(condition, mutex, id,
                                                                        expired(until));
}

// This goes through pthread_cond_clockwait, since glibc has two versions of pthread_cond_timedwait.
int fake_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex, const timespec* until) {
  return fake_clockwait(condition, mutex, CLOCK_MONOTONIC, until);
}

int fake_sem_clockwait(sem_t* semaphore, clockid_t id, const timespec* until) {
  return next_named<decltype(fake_sem_clockwait)>("sem_clockwait")(semaphore, id, expired(until));
}

int fake_timerfd_settime(int file, int flags, const itimerspec* wanted, itimerspec* old) {
  itimerspec setting = *wanted;
  if ((flags & TFD_TIMER_ABSTIME) != 0 && setting.it_value.tv_sec > 0)
    setting.it_value = *expired(&wanted->it_value);
  return next_named<decltype(fake_timerfd_settime)>("timerfd_settime")(file, flags, &setting, old);
}

// The futures of libstdc++, and all of Rust's waits, make the futex system call themselves.
long fake_syscall(long number, ...) {  // NOLINT(cert-dcl50-cpp): libc's own signature
  long words[6];
  va_list arguments;
  va_start(arguments, number);
  for (long& word : words) word = va_arg(arguments, long);
  va_end(arguments);
  if (number == SYS_futex && (words[1] & FUTEX_CMD_MASK) == FUTEX_WAIT_BITSET)
    words[3] = reinterpret_cast<long>(expired(__builtin_bit_cast(const timespec*, words[3])));
  static decltype(fake_syscall)* next = nullptr;
  if (__atomic_load_n(&next, __ATOMIC_RELAXED) == nullptr)
    __atomic_store_n(&next, next_named<decltype(fake_syscall)>("syscall"), __ATOMIC_RELAXED);
  return next(number, words[0], words[1], words[2], words[3], words[4], words[5]);
}
