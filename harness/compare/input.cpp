#include "compare/input.h"

#include <xxhash.h>

#include <new>

#include "compare/formats/formats.h"

namespace assay {
namespace {

// Reads a source that has a size, and leaves its position alone.
class SecondReading : public ByteSource {
 public:
  explicit SecondReading(const ByteSource& source) : source_(source) {}

  size_t read(std::span<char> into) override {
    into = into.first(std::min<uint64_t>(into.size(), *size() - position_));
    source_.read_at(std::exchange(position_, position_ + into.size()), into);
    return into.size();
  }
  std::optional<uint64_t> size() const override { return source_.size(); }
  void read_at(uint64_t offset, std::span<char> into) const override {
    source_.read_at(offset, into);
  }
  const ByteSource& origin() const { return source_; }

 private:
  const ByteSource& source_;
  uint64_t position_ = 0;
};

}  // namespace

Input::Input(ByteSource& source, const Reading& reading)
    : source_(&source), host_(reading.host), format_(reading.format) {
  if (!can_restart()) remembered_.emplace();
  if (format_ != Format::kText) return;
  std::string start(std::min<uint64_t>(kSignatureBytes, size().value_or(kSignatureBytes)), '\0');
  if (size()) {
    read_at(0, start);
  } else {
    start.resize(source.read(start));
    ended_ = start.size() < kSignatureBytes;
    head_ = start;
  }
  format_ = format_by_signature(start);
}

Input::~Input() = default;

bool Input::can_restart() const { return size() || dynamic_cast<ReopenableSource*>(source_); }

size_t Input::read(std::span<char> into) {
  size_t count = head_.copy(into.data(), into.size());
  head_.erase(0, count);
  if (!ended_ && count < into.size()) {
    count += source_->read(into.subspan(count));
    ended_ = count < into.size();
  }
  if (remembered_ && remembered_->size() + count > kRemembered) remembered_.reset();
  if (remembered_) remembered_->append(into.data(), count);
  if (digest_) XXH3_128bits_update(digest_.get(), into.data(), count);
  return count;
}

ByteSource& Input::as_file() {
  if (size()) return *source_;
  remembered_.reset();
  if (host_) {
    copy_ = host_->copy_of(*this);
  } else {
    std::string all;
    read_in_pieces(*this, [&](std::string_view piece) { all += piece; });
    copy_ = std::make_unique<StringSource>(std::move(all));
  }
  ended_ = false;
  return *(source_ = copy_.get());
}

void Input::make_repeatable() {
  if (!can_restart()) as_file();
}

std::unique_ptr<ByteSource> Input::again() const {
  if (size()) return std::make_unique<SecondReading>(*source_);
  if (const auto* file = dynamic_cast<ReopenableSource*>(source_)) return file->reopen();
  return remembered_ && ended_ ? std::make_unique<StringSource>(*remembered_) : nullptr;
}

void Input::DigestDeleter::operator()(XXH3_state_s* state) const { XXH3_freeState(state); }

void Input::start_digest() {
  digest_.reset(XXH3_createState());
  if (!digest_) throw std::bad_alloc();
  XXH3_128bits_reset(digest_.get());
}

std::string Input::digest() {
  if (!ended_) read_in_pieces(*this, [](std::string_view) {});
  const XXH128_hash_t hash = XXH3_128bits_digest(digest_.get());
  return fmt::format("{:x} {:x}", hash.high64, hash.low64);
}

const ByteSource& origin_of(const ByteSource& source) {
  const auto* second = dynamic_cast<const SecondReading*>(&source);
  return second ? origin_of(second->origin()) : source;
}

}  // namespace assay
