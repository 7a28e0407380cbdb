// Preloaded, it makes locks behave as on NFS or, with -DNONE, as on a file system that has none.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef NONE
int flock(int file, int operation) { return errno = ENOSYS, -1; }

int fcntl64(int file, int command, ...) {
  if (command == F_GETLK || command == F_SETLK || command == F_SETLKW) return errno = ENOSYS, -1;
  va_list rest;
  va_start(rest, command);
  const long argument = va_arg(rest, long);
  va_end(rest);
  return syscall(SYS_fcntl, file, command, argument);
}
int fcntl(int file, int command, ...) __attribute__((alias("fcntl64")));
#else
int flock(int file, int operation) {
  if ((operation & LOCK_EX) && (fcntl(file, F_GETFL) & O_ACCMODE) == O_RDONLY)
    return errno = EBADF, -1;
  return syscall(SYS_flock, file, operation);
}
#endif
