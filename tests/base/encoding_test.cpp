#include "base/encoding.h"

#include <gtest/gtest.h>

#include <set>

namespace assay {
namespace {

using namespace std::string_literals;

TEST(Encoding, CharactersOfEachLengthReadBack) {
  for (const char32_t code : {0x0, 0x7f, 0x80, 0x7ff, 0x800, 0xd7ff, 0xffff, 0x10000, 0x10ffff}) {
    std::string text;
    append_utf8(text, code);
    EXPECT_EQ(first_character(text).value().code, code);
    EXPECT_EQ(first_character(text).value().size, text.size());
  }
}

TEST(Encoding, OverlongCutAndSurrogateSequencesAreNotUtf8) {
  for (const char* text :
       {"\xc0\x80", "\xe0\x80\x80", "\xc3", "\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80"}) {
    EXPECT_FALSE(is_utf8(text));
  }
}

TEST(Encoding, ASurrogatePairMayBeSplitAtAnyByte) {
  const std::string bytes = "\xff\xfe\x3d\xd8\x00\xde!\0"s;
  for (size_t cut = 0; cut <= bytes.size(); ++cut) {
    StreamDecoder decoder;
    const std::string head = decoder.decode(bytes.substr(0, cut), false);
    EXPECT_EQ(head + decoder.decode(bytes.substr(cut), true), "😀!");
  }
}

TEST(Encoding, DifferentBrokenUtf16NeverDecodesAlike) {
  std::set<std::string> decoded;
  for (const std::string& tail : {""s, "a"s, "b"s, "a\0"s, "\0\xd8"s, "\1\xd8"s, "\0\xdc"s}) {
    EXPECT_TRUE(decoded.insert(StreamDecoder().decode("\xff\xfe" + tail, true)).second);
  }
}

TEST(Encoding, ADocumentBecomesUtf8WithPlainLineEnds) {
  for (const char* bytes : {"µ\nb", "\ufeffµ\r\nb\r\n", "\xb5\nb\n", "µ\rb\r"}) {
    EXPECT_EQ(decode_document(bytes), "µ\nb\n");
  }
}

}  // namespace
}  // namespace assay
