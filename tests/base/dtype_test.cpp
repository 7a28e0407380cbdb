#include "base/dtype.h"

#include <gtest/gtest.h>

#include <cmath>

namespace assay {
namespace {

uint16_t short_bits(Dtype dtype, double value) {
  uint16_t bits = 0;
  store_element(dtype, value, reinterpret_cast<char*>(&bits));
  return bits;
}

double short_value(Dtype dtype, uint16_t bits) {
  return load_element(dtype, reinterpret_cast<const char*>(&bits));
}

TEST(Dtype, ShortFloatsHaveTheirKnownEncodings) {
  EXPECT_EQ(short_bits(Dtype::kFloat16, 1), 0x3c00);
  EXPECT_EQ(short_bits(Dtype::kFloat16, -65504), 0xfbff);
  EXPECT_EQ(short_bits(Dtype::kFloat16, 0x1p-24), 0x0001);
  EXPECT_EQ(short_bits(Dtype::kFloat16, 65520), 0x7c00);
  EXPECT_EQ(short_bits(Dtype::kBfloat16, 3.140625), 0x4049);
  EXPECT_EQ(short_bits(Dtype::kBfloat16, -INFINITY), 0xff80);
  EXPECT_TRUE(std::isnan(short_value(Dtype::kFloat16, short_bits(Dtype::kFloat16, NAN))));
}

TEST(Dtype, EveryShortFloatReadsBackAndEveryTieGoesToEven) {
  for (const Dtype dtype : {Dtype::kFloat16, Dtype::kBfloat16}) {
    for (uint16_t bits = 0; std::isfinite(short_value(dtype, bits + 1)); ++bits) {
      const double value = short_value(dtype, bits);
      const double tie = (value + short_value(dtype, bits + 1)) / 2;
      ASSERT_EQ(short_bits(dtype, value), bits);
      ASSERT_EQ(short_bits(dtype, -value), bits | 0x8000);
      ASSERT_EQ(short_bits(dtype, tie), bits + bits % 2);
      ASSERT_EQ(short_bits(dtype, std::nextafter(tie, INFINITY)), bits + 1);
    }
  }
}

TEST(Dtype, TheEndsOfEachRangeReadBack) {
  for (const std::string& name : all_names<Dtype>()) {
    const Dtype dtype = *from_name<Dtype>(name);
    for (const double end : {range_of(dtype).least, range_of(dtype).most}) {
      char element[8] = {};
      store_element(dtype, end, element);
      EXPECT_EQ(load_element(dtype, element), end) << name;
    }
  }
  EXPECT_EQ(range_of(Dtype::kInt8), (Range{-128, 127}));
}

TEST(Dtype, IntegersArePrintedExactly) {
  const int64_t value = -9007199254740993;
  EXPECT_EQ(element_text(Dtype::kInt64, reinterpret_cast<const char*>(&value)),
            "-9007199254740993");
}

}  // namespace
}  // namespace assay
