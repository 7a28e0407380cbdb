#include "report/html/markup.h"

#include "report/remarks.h"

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

std::string html_badge(const Result& result) {
  return fmt::format(R"(<b class="badge {}">{}</b>)", name_of(standing_of(result)),
                     verdict_word(result));
}

std::string html_result_link(size_t index, std::string_view title) {
  return fmt::format(R"(<a href="#r{}">{}</a>)", index, html_text(title));
}

std::string html_figure(std::string_view title, std::string_view body) {
  if (body.empty()) return "";
  return fmt::format("<figure><figcaption>{}</figcaption>{}</figure>", html_text(title), body);
}

}  // namespace assay
