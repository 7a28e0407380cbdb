#include "report/html/markup.h"

#include "report/remarks.h"
#include "report/wording.h"

namespace assay {

std::string html_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    switch (c) {
      case '&':
        escaped += "&amp;";
        break;
      case '<':
        escaped += "&lt;";
        break;
      case '>':
        escaped += "&gt;";
        break;
      case '"':
        escaped += "&#34;";
        break;
      default:
        escaped += c;
    }
  }
  return escaped;
}

std::string html_command(std::string_view command) {
  return R"(<code tabindex="0">)" + html_text(command) + "</code>";
}

std::string html_badge(const Result& result) {
  return fmt::format(R"(<b class="badge {}">{}</b>)", name_of(grade_of(result)),
                     verdict_word(result));
}

std::string html_result_id(const Result& result) {
  const auto escaped = [](std::string_view name) {
    std::string text;
    for (const char c : display_name(name)) {
      const bool plain = is_letter(c) || is_digit(c) || contains("-._~/", std::string_view(&c, 1));
      text += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return text;
  };
  return fmt::format("result={}:{}{}", escaped(result.benchmark), escaped(result.mode),
                     result.candidate ? ":" + escaped(*result.candidate) : "");
}

std::string html_result_link(const Result& result, std::string_view title) {
  return fmt::format(R"(<a href="#{}">{}</a>)", html_result_id(result), html_text(title));
}

std::string html_figure(std::string_view title, std::string_view body) {
  if (body.empty()) return "";
  return fmt::format("<figure><figcaption>{}</figcaption>{}</figure>", html_text(title), body);
}

}  // namespace assay
