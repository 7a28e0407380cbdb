// How assay says that it cannot go on. A benchmark's failure is a value and never comes here.
//
// This folder has what any part may need and what touches no file: text, globs, threads, and the
// readers of YAML and JSON. Start here and with base/text.h.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>  // fmt::join, which fmt 11 keeps here

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace assay {

// Ends the command with status 2. The message is for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// An output that is past a stated limit or not in its declared format. `run` fails that side only.
class BadOutput : public Error {
 public:
  using Error::Error;
};

// The system refused, as for lack of permission, descriptors or room. That says nothing of what a
// file holds, or of whether it is there.
class SystemError : public Error {
 public:
  using Error::Error;
};

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(fmt::format(format, std::forward<Args>(args)...));
}

struct Location {
  std::string file;
  int line = 0;  // from 1; 0 means the file as a whole

  bool operator==(const Location&) const = default;
};

std::string to_string(const Location& where);

// Collects what is wrong with the user's files, so that they hear of everything at once.
class Mistakes {
 public:
  void add(const Location& where, std::string message);
  bool empty() const { return found_.empty(); }
  size_t count() const { return found_.size(); }

  // Throws an Error with one "FILE:LINE: message" a line, in file order.
  void throw_if_any() const;

 private:
  std::vector<std::pair<Location, std::string>> found_;
};

}  // namespace assay
