#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <ctime>
#include <functional>
#include <random>

#include "suggest/clock/response.h"
#include "suggest/suggest.h"

namespace assay {
namespace {

// What a program would see. `took` is one section, and `share` its part of the whole.
struct World {
  int64_t date;
  double took;
  double share;

  std::string date_as(const char* format) const {
    const std::time_t seconds = date;
    std::tm parts = {};
    ::gmtime_r(&seconds, &parts);
    std::array<char, 100> text = {};
    return {text.data(), std::strftime(text.data(), text.size(), format, &parts)};
  }
  uint64_t random() const { return std::mt19937_64(date + std::llround(took * 1e9))(); }
};

using Program = std::function<std::string(const World&)>;

constexpr World kToday = {1'950'000'000, 0.00123, 0.41};
constexpr World kSoonAfter = {kToday.date + 2, 0.00131, 0.43};
constexpr World kAnotherDay = {kToday.date + 3'600'123, 7.5, 0.2};

Suggestion suggest_by_clock(const Program& program) {
  OutputSamples samples = {"stdout", {program(kToday), program(kSoonAfter)}};
  for (size_t place = 0; place < kClocks.size(); ++place) {
    const FakeClock& clock = kClocks[place];
    samples.faked[place] = program(
        {clock.start, static_cast<double>(clock.tick) * 1.3e-9, clock.rhythm == 0 ? 0.5 : 0.37});
  }
  return suggest_steps({samples}, {});
}

std::string under_steps(const Suggestion& suggestion, const std::string& text) {
  Lines lines;
  Normalizer(suggestion.plain_steps()).feed(text, true, lines);
  return std::string(lines.text());
}

// Each program prints the result 4711 beside its noise.
void expect_only_the_result_left(const Program& program) {
  const Suggestion suggestion = suggest_by_clock(program);
  std::string steps;
  for (const Step& step : suggestion.plain_steps()) steps += describe(step) + "\n";
  SCOPED_TRACE(program(kToday) + steps);
  EXPECT_EQ(suggestion.unexplained_count, 0U);
  const std::string today = under_steps(suggestion, program(kToday));
  EXPECT_EQ(under_steps(suggestion, program(kAnotherDay)), today);
  EXPECT_THAT(today, ::testing::HasSubstr("4711"));
}

TEST(ClockExperiment, FindsTimesAndRatesWhateverTheirLabels) {
  const std::vector<Program> programs = {
      [](auto& w) { return fmt::format("Dauer {:.2f} Ergebnis 4711\n", w.took); },
      [](auto& w) { return fmt::format("energy {:.0f} time 4711\n", std::floor(w.took)); },
      [](auto& w) { return fmt::format("速度 {:.1f} 和 4711\n", 100 / w.took); },
      [](auto& w) { return fmt::format("Varianz {:.3e} 4711\n", w.took * w.took); },
      [](auto& w) { return replace_all(fmt::format("Dauer {:.5f} s 4711\n", w.took), ".", ","); },
      [](auto& w) { return fmt::format("Anteil {:.1f}% von 4711\n", 100 * w.share); },
      [](auto& w) {
        return fmt::format("A B\n4711 0\n2 {:g}\n3 {:g}\nEnde\n", w.took, 2 * w.took);
      },
      [](auto& w) {
        return w.took < 1 ? fmt::format("in {:.1f}ms, 4711\n", w.took * 1e3)
                          : fmt::format("in {:.2f}s, 4711\n", w.took);
      },
  };
  for (const Program& program : programs) expect_only_the_result_left(program);
}

TEST(ClockExperiment, FindsDatesInAnyFormat) {
  for (const char* format :
       {"%d%b%Y", "%Y%m%d%H%M%S", "%y%m%d", "%A, %e. %B %Y um %Hh%M", "%a", "%s", "%s.125", "%j/%Y",
        "%d.%m.%y %I:%M %p", "%Y年%m月%d日", "%c", "%H:%M"}) {
    expect_only_the_result_left(
        [&](const World& w) { return "Lauf " + w.date_as(format) + " ergab 4711\n"; });
  }
}

TEST(ClockExperiment, LeavesWhatFollowsTheClockInAnotherWay) {
  const std::vector<Program> programs = {
      [](auto& w) {
        return fmt::format("elapsed {:.6f} s\n", static_cast<double>(w.random() % 1000000) / 1e6);
      },
      [](auto& w) {
        return fmt::format("t {:.6f} pi {:.5f}\n", w.took,
                           3.14 + static_cast<double>(w.random() % 300) / 1e5);
      },
      [](auto& w) {
        return fmt::format("Los des Tages {}\n", std::mt19937_64(w.date / 86400)() % 1000);
      },
  };
  for (const Program& program : programs) {
    const Suggestion suggestion = suggest_by_clock(program);
    EXPECT_EQ(suggestion.unexplained_count, 1U) << program(kToday);
    EXPECT_NE(under_steps(suggestion, program(kToday)),
              under_steps(suggestion, program(kAnotherDay)));
  }
}

TEST(ClockExperiment, NoneOfManySeededNumbersFitsByChance) {
  for (const uint64_t range : {2, 6, 60, 1'000'000}) {
    const Suggestion suggestion = suggest_by_clock([&](const World& w) {
      std::mt19937_64 draw(w.random());
      std::string text;
      for (int row = 0; row < 500; ++row)
        text += fmt::format("Wurf {} {}\n", draw() % range, draw() % range);
      return text;
    });
    EXPECT_THAT(suggestion.steps, ::testing::IsEmpty()) << range;
  }
}

TEST(ClockExperiment, FindsATimeThatMeetsOtherTicksInEachRun) {
  for (unsigned longer = 0; longer < 1U << kClocks.size(); ++longer) {
    ByClock<PrintedNumber> faked;
    for (size_t place = 0; place < kClocks.size(); ++place) {
      const double ticks = (longer >> place & 1) != 0 ? 127.0 / 64 : 1;
      faked[place] = printed_number(
          fmt::format("{:g}", ticks * static_cast<double>(kClocks[place].tick) * 1e-9));
    }
    EXPECT_EQ(response_of(faked, {}), Response::kTime) << longer;
  }
}

TEST(ClockExperiment, LeavesWhatHoldsStillWhateverItsLabel) {
  const std::vector<Program> programs = {
      [](auto&) { return "Elapsed time: 2.5 s\nfigure of merit 0.83\nstart date 1999-01-01\n"; },
      [](auto& w) {
        return fmt::format("rounds {:.0f}\n", std::min(500.0, std::ceil(1 / w.took)));
      },
  };
  for (const Program& program : programs) {
    EXPECT_THAT(suggest_by_clock(program).steps, ::testing::IsEmpty()) << program(kToday);
  }
}

TEST(ClockExperiment, SaysWhenTheLinesChangeAndUsesTheRest) {
  const Suggestion suggestion = suggest_by_clock([](const World& w) {
    return fmt::format("{}Dauer {:.6f}\n", w.took > 1 ? "bitte warten\n" : "", w.took);
  });
  EXPECT_THAT(suggestion.notes, ::testing::ElementsAre(::testing::HasSubstr("other lines")));
  EXPECT_EQ(suggestion.steps.size(), 1U);
}

TEST(ClockExperiment, LeavesAResultThatOnlyTheFakeClockCutsShort) {
  const Suggestion suggestion = suggest_by_clock([](const World& w) {
    const bool is_real = w.took == kToday.took || w.took == kSoonAfter.took;
    return fmt::format("error: {:.9f}\n", is_real ? 0.00014 : w.took);
  });
  EXPECT_THAT(under_steps(suggestion, "error: 0.000140000\n"), ::testing::HasSubstr("0.000140000"));
}

TEST(ClockExperiment, LeavesAZeroThatFollowsTheTimes) {
  const auto log = [](const World& w, int errors) {
    return fmt::format("sum 17\n{:g}\n{:g}\n{:g}\n{}\n", w.took, 2 * w.took, 3 * w.took, errors);
  };
  const Suggestion suggestion = suggest_by_clock([&](const World& w) { return log(w, 0); });
  EXPECT_NE(under_steps(suggestion, log(kToday, 0)), under_steps(suggestion, log(kToday, 3)));
}

}  // namespace
}  // namespace assay
