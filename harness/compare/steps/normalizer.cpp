#include "compare/steps/normalizer.h"

#include <algorithm>
#include <cstring>

#include "compare/steps/mask_mark.h"

namespace assay {
namespace {

std::vector<PrivatePath> in_order_of_use(std::vector<PrivatePath> paths) {
  // One path may be the start of another.
  std::ranges::stable_sort(paths, std::greater(), [](auto& entry) { return entry.path.size(); });
  std::erase_if(paths,
                [](auto& entry) { return entry.path.empty() || contains(entry.path, "\n"); });
  return paths;
}

// Whether the line holds a control character that text does not. Text may hold a bell, a
// backspace or an escape.
bool is_binary_line(std::string_view line) {
  return std::ranges::any_of(line, [](char c) {
    const auto code = static_cast<unsigned char>(c);
    return code < '\a' || (code > '\r' && code < kEscape);
  });
}

// The line end to add to an output that lacks its last one. If binary data ends in the byte 13, a
// plain newline would turn that byte into part of a CRLF, and it would equal the byte 10.
std::string_view missing_line_end(std::string_view text) {
  const bool ends_in_data =
      text.ends_with('\r') && is_binary_line(text.substr(text.rfind('\n') + 1));
  return ends_in_data ? "\r\n" : "\n";
}

}  // namespace

std::string with_returns_as_line_ends(std::string_view whole_lines) {
  std::string text;
  size_t done = 0;
  for (size_t at = 0; (at = whole_lines.find('\r', at)) != std::string::npos;) {
    const Span span = line_around(whole_lines, at);
    const std::string_view line = without_newline(whole_lines, span);
    at = span.end;
    if (is_binary_line(line)) continue;
    // A bar starts or ends with a return, and is wiped out with blanks. None of that is a line.
    const std::vector<std::string_view> all = split(line, '\r');
    std::vector<std::string> pieces;
    for (size_t i = 0; i < all.size(); ++i) {
      const bool is_empty_line = all[i].empty() && i > 0 && i + 1 < all.size();
      if (is_empty_line || all[i].find_first_not_of(' ') != std::string_view::npos)
        pieces.emplace_back(all[i]);
    }
    text.append(Span{done, span.begin}.of(whole_lines)).append(join(pieces, "\n"));
    done = span.begin + line.size();
  }
  return text.append(whole_lines.substr(done));
}

std::string without_private_paths(std::string text, const std::vector<PrivatePath>& paths) {
  if (std::ranges::none_of(paths, [&](auto& entry) { return contains(text, entry.path); }))
    return text;
  for (const PrivatePath& entry : in_order_of_use(paths))
    text = replace_all(text, entry.path, entry.stand_in);
  return text;
}

Normalizer::Normalizer(const std::vector<Step>& steps, std::vector<PrivatePath> paths,
                       const HiddenObserver& observer)
    : paths_(in_order_of_use(std::move(paths))) {
  for (const Step& step : steps) steps_.emplace_back(step, steps_.size(), observer);
}

void Normalizer::feed(std::string_view bytes, bool last, Lines& out) {
  bytes.copy(pending_.room(bytes.size()).data(), bytes.size());
  take(bytes.size(), last, out);
}

bool Normalizer::read(ByteSource& source, size_t bytes, Lines& out) {
  // Most outputs are tiny, and clearing a whole block for one would cost more than all the rest.
  if (const auto size = source.size()) bytes = std::min<uint64_t>(bytes, *size + 1);
  const size_t count = source.read(pending_.room(bytes));
  take(count, count < bytes, out);
  return count == bytes;
}

void Normalizer::for_each_block(ByteSource& source,
                                const std::function<bool(const Lines&)>& visit) {
  Lines lines;
  for (bool more = true; more;) {
    more = read(source, kBlockBytes, lines);
    if (!visit(lines)) return;
  }
}

std::optional<size_t> Normalizer::unclosed_scope() const {
  for (size_t i = 0; i < steps_.size(); ++i) {
    if (steps_[i].scope().never_closed()) return i;
  }
  return std::nullopt;
}

std::optional<size_t> Normalizer::reopened_scope() const {
  for (size_t i = 0; i < steps_.size(); ++i) {
    if (steps_[i].scope().reopened()) return i;
  }
  return std::nullopt;
}

// The new bytes are in the room at the end of pending_.
void Normalizer::take(size_t bytes, bool last, Lines& out) {
  const size_t new_from = pending_.size();
  if (decoder_.passes_through()) {
    pending_.resize(new_from + bytes);
  } else {
    pending_.append(decoder_.decode({pending_.room(bytes).data(), bytes}, last));
  }
  split_off_lines(new_from, last, out);
  saw_content_ = saw_content_ || !std::ranges::all_of(out.text(), is_blank);
  for (const PrivatePath& entry : paths_) replace_everywhere(out, entry.path, entry.stand_in);
  for (StepFilter& step : steps_) step.apply(out, scratch_, last);
}

void Normalizer::split_off_lines(size_t new_from, bool last, Lines& out) {
  if (last && pending_.size() > 0 && !pending_.view().ends_with('\n'))
    pending_.append(missing_line_end(pending_.view()));
  const std::string_view text = pending_.view();
  const void* newline = ::memrchr(text.data() + new_from, '\n', text.size() - new_from);
  if (!newline) {
    if (text.size() > kLineLimit) {
      throw BadOutput(fmt::format(
          "line {} is longer than the limit of {}; if this is not text, use format 'bytes'",
          next_number_, format_bytes(kLineLimit)));
    }
    return out.clear();
  }
  const auto whole = static_cast<size_t>(static_cast<const char*>(newline) - text.data()) + 1;
  const NewlineScan scan = scan_newlines(text.substr(0, whole), '\r', kEscape);
  const std::string unfinished(text.substr(whole));
  pending_.resize(whole);
  out.adopt(pending_, next_number_, scan.newlines);
  pending_.append(unfinished);
  if (scan.has_either) {
    replace_everywhere(out, "\r\n", "\n");
    end_lines_at_returns(out);
    replace_everywhere(out, std::string(1, kEscape), std::string(2, kEscape));
  }
  next_number_ += out.count();
}

void Normalizer::end_lines_at_returns(Lines& lines) {
  if (lines.text().find('\r') == std::string_view::npos) return;
  const std::string text = with_returns_as_line_ends(lines.text());
  spare_.resize(0);
  spare_.append(text);
  lines.adopt(spare_, next_number_, count_newlines(text));
}

// Replaces each `from` by `to`. No step may have touched the block yet, since its lines are taken
// to be consecutive.
void Normalizer::replace_everywhere(Lines& lines, std::string_view from, std::string_view to) {
  const std::string_view text = lines.text();
  const auto find_from = [&](size_t at) {
    if (from.size() <= 2) return std::min(text.find(from, at), text.size());
    for (;; ++at) {
      at += find_ignoring_case(text.substr(at), from, NonAscii::kSkip);
      if (at == text.size() || text.substr(at).starts_with(from)) return at;
    }
  };
  size_t done = 0;
  spare_.resize(0);
  for (size_t at = 0; (at = find_from(done)) < text.size(); done = at + from.size()) {
    spare_.append(Span{done, at}.of(text));
    spare_.append(to);
  }
  if (done == 0) return;
  spare_.append(text.substr(done));
  lines.adopt(spare_, LineCursor(lines).number(), lines.count());
}

}  // namespace assay
