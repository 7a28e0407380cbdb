#include "base/encoding.h"

#include <gtest/gtest.h>

#include <set>

namespace assay {
namespace {

using namespace std::string_literals;

TEST(Encoding, CharactersOfEachLengthAreRead) {
  const std::pair<std::string, char32_t> rows[] = {
      {"\0"s, 0},         {"\x7f", 0x7f},          {"\u0080", 0x80},
      {"\u07ff", 0x7ff},  {"\u0800", 0x800},       {"\ud7ff", 0xd7ff},
      {"\uffff", 0xffff}, {"\U00010000", 0x10000}, {"\U0010ffff", 0x10ffff}};
  for (const auto& [text, code] : rows) {
    EXPECT_EQ(first_character(text).value().code, code);
    EXPECT_EQ(first_character(text).value().size, text.size());
  }
}

TEST(Encoding, EachLatin1ByteIsTheCharacterOfItsNumber) {
  EXPECT_EQ(latin1_to_utf8("a\0\x80\xb5\xff"s), "a\0\u0080µÿ"s);
  EXPECT_EQ(latin1_to_utf8(""), "");
}

TEST(Encoding, ALongTextIsWrittenAndReadBackUnderEachMark) {
  std::string text = "a";
  for (int i = 0; i < 5000; ++i) text += "😀€";
  for (const char* mark : {"", "\ufeff", "\xff\xfe", "\xfe\xff"})
    EXPECT_EQ(StreamDecoder().decode(encoded_like(mark, text), true), text);
  EXPECT_EQ(encoded_like("\xfe\xff", "a€"), "\xfe\xff\0a\x20\xac"s);
}

TEST(Encoding, TextGoesOnAfterALoneSurrogate) {
  const std::string bytes = "\xff\xfex\0\1\xd8y\0\2\xdcz\0"s;
  for (size_t cut = 0; cut <= bytes.size(); ++cut) {
    StreamDecoder decoder;
    const std::string head = decoder.decode(bytes.substr(0, cut), false);
    EXPECT_EQ(head + decoder.decode(bytes.substr(cut), true), "x\37701d8y\37702dcz");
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
  for (const char* bytes : {"µ\nb", "\ufeffµ\r\nb\r\n", "µ\rb\r"}) {
    EXPECT_EQ(decode_document(bytes), "µ\nb\n");
  }
}

TEST(Encoding, TheEncodingOfADocumentIsNotGuessed) {
  EXPECT_EQ(decode_document("caf\xe9"), "caf\xe9\n");
}

}  // namespace
}  // namespace assay
