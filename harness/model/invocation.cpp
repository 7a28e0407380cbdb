#include "model/invocation.h"

#include "base/text.h"

namespace assay {
namespace {

constexpr std::string_view kStateFlag = " --state ";

std::string start_of(const Invocation& invocation) {
  if (invocation.folder.empty()) return "assay ";
  return "assay -C " + printable(shell_quote(invocation.folder)) + " ";
}

std::string end_of(const Invocation& invocation) {
  if (invocation.state.empty()) return "";
  return std::string(kStateFlag) + printable(shell_quote(invocation.state));
}

}  // namespace

std::string Invocation::command(std::string_view arguments) const {
  return start_of(*this) + std::string(arguments) + end_of(*this);
}

std::string Invocation::adopt(const std::string& text, const Invocation& other) const {
  const std::string start = start_of(other);
  const std::string end = end_of(other);
  if (!text.starts_with(start) || !std::string_view(text).substr(start.size()).ends_with(end))
    return text;
  const std::string_view arguments = Span{start.size(), text.size() - end.size()}.of(text);
  // A stored report may hold commands with --state and not record that flag itself.
  return contains(arguments, kStateFlag) ? text : command(arguments);
}

}  // namespace assay
