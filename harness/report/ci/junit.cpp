#include "report/ci/junit.h"

#include <map>
#include <pugixml.hpp>
#include <sstream>

#include "report/ci/case_text.h"
#include "report/grade.h"
#include "report/wording.h"

namespace assay {
namespace {

void set_attribute(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name) = one_line(value, 600).c_str();
}

struct CaseCounts {
  std::map<std::string_view, size_t> elements;
  size_t tests = 0;
  double seconds = 0;

  void add(std::string_view element, const Result& result) {
    ++elements[element];
    ++tests;
    seconds += result.seconds;
  }

  void write_to(pugi::xml_node node) {
    set_attribute(node, "tests", std::to_string(tests));
    set_attribute(node, "failures", std::to_string(elements["failure"]));
    set_attribute(node, "errors", std::to_string(elements["error"]));
    set_attribute(node, "time", fmt::format("{:.3f}", seconds));
  }
};

// The child of <testcase> that holds a result's text. JUnit has no expected failure, and a pin must
// not look like a pass.
std::string_view junit_element(const Result& result) {
  if (result.status == kStatusTrouble) return "error";
  if (result.status != kStatusOk) return "failure";
  const bool unchecked =
      result.verdict == Verdict::kSkipped || result.verdict == Verdict::kKnownFailure;
  return unchecked ? "skipped" : "system-out";
}

void add_properties(pugi::xml_node suite, const Report& report, const std::string& candidate) {
  const std::pair<const char*, std::string> properties[] = {
      {"run", report.run},
      {"origin", describe_origin(report)},
      {"commit", report.commit},
      {"hardware", report.hardware},
      {"reference", report.reference},
      {"reference.version", version_of(report, report.reference)},
      {"candidate", candidate},
      {"candidate.version", version_of(report, candidate)}};
  pugi::xml_node list = suite.append_child("properties");
  for (const auto& [name, value] : properties) {
    if (value.empty()) continue;
    const pugi::xml_node property = list.append_child("property");
    set_attribute(property, "name", name);
    set_attribute(property, "value", value);
  }
}

void add_case(pugi::xml_node suite, const Result& result, const std::string& text) {
  pugi::xml_node test = suite.append_child("testcase");
  // GitLab knows a case by these two alone, and drops any that repeats them.
  set_attribute(test, "classname", suite.attribute("name").value());
  set_attribute(test, "name", title_of(result, false));
  set_attribute(test, "time", fmt::format("{:.3f}", result.seconds));
  const std::string element(junit_element(result));
  const pugi::xml_node outcome = test.append_child(element.c_str());
  if (element != "system-out") {
    set_attribute(outcome, "type", verdict_word(result));
    set_attribute(outcome, "message",
                  result.pin.empty() || element != "skipped" ? describe_in_brief(result)
                                                             : "pinned: " + result.pin);
  }
  outcome.text() = text.c_str();
}

}  // namespace

std::string render_junit(const Report& report) {
  std::map<std::string, std::vector<size_t>> by_candidate;
  for (size_t i = 0; i < report.results.size(); ++i) {
    by_candidate[report.results[i].candidate.value_or("")].push_back(i);
  }
  const std::vector<std::string> texts = case_texts(report);

  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  set_attribute(root, "name", "assay");
  CaseCounts total;
  for (const auto& [candidate, indices] : by_candidate) {
    const pugi::xml_node suite = root.append_child("testsuite");
    set_attribute(suite, "name",
                  "assay." + display_name(candidate.empty() ? report.reference : candidate));
    add_properties(suite, report, candidate);
    CaseCounts counts;
    for (const size_t i : indices) {
      const Result& result = report.results[i];
      add_case(suite, result, texts[i]);
      counts.add(junit_element(result), result);
      total.add(junit_element(result), result);
    }
    counts.write_to(suite);
    // Jenkins's schema allows this count on a suite, but not on the root.
    set_attribute(suite, "skipped", std::to_string(counts.elements["skipped"]));
    if (!report.started.empty()) set_attribute(suite, "timestamp", report.started);
  }
  if (const auto trouble = result_for_trouble(report)) {
    const pugi::xml_node suite = root.append_child("testsuite");
    set_attribute(suite, "name", "assay");
    add_case(suite, *trouble, trouble->reason);
    CaseCounts counts;
    for (CaseCounts* sum : {&counts, &total}) sum->add(junit_element(*trouble), *trouble);
    counts.write_to(suite);
  }
  total.write_to(root);

  std::ostringstream text;
  text << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  document.save(text, "  ", pugi::format_indent | pugi::format_no_declaration);
  return text.str();
}

}  // namespace assay
