#include "base/json_writing.h"
#include "bisect/answers.h"

namespace assay::bisect {
namespace {

void hide_in(Json& json, const Secrets& secrets) {
  if (json.is_string()) json = secrets.hidden(json.get_ref<const std::string&>());
  if (!json.is_structured()) return;
  for (Json& inner : json) hide_in(inner, secrets);
}

}  // namespace

Json to_json(const Reduction& reduction) {
  return {{"file", reduction.file},
          {"lines_before", reduction.lines_before},
          {"lines", reduction.lines},
          {"finished", reduction.is_finished},
          {"checked", reduction.is_checked}};
}

Json to_json(const Answers& answers) {
  Json json = {{"benchmark", answers.benchmark},
               {"mode", answers.fault ? Json(answers.mode) : Json()},
               {"reference", answers.reference},
               {"candidate", answers.candidate},
               {"reproduced", answers.fault.has_value()}};
  Json notes = Json::object();
  if (answers.fault)
    json["fault"] = {{"kind", name_of(*answers.fault)}, {"description", answers.description}};
  if (const auto& cause = answers.cause) {
    json["cause"] = name_of(cause->cause);
    json["evidence"] = cause->evidence;
  }
  if (const auto& flag = answers.flag) {
    json["flags"] = flag->flags;
    json["cure"] = flag->cure;
    put_unless_empty(notes, "flag", flag->note);
  }
  if (const auto& file = answers.file) {
    json["files"] = file->files;
    json["link"] = file->link;
    put_unless_empty(notes, "file", file->note);
  }
  if (const auto& function = answers.function) {
    json["functions"] = function->functions;
    put_unless_empty(notes, "function", function->note);
  }
  if (const auto& pass = answers.pass)
    json["pass"] = {{"name", pass->name},
                    {"function", or_null(pass->function)},
                    {"flag", pass->flag},
                    {"file", pass->file}};
  if (const auto& launch = answers.launch) {
    json["launch"] = {{"index", launch->index},   {"total", launch->total},
                      {"kernel", launch->kernel}, {"buffer", or_null(launch->buffer)},
                      {"bytes", launch->bytes},   {"set_aside", launch->set_aside},
                      {"element", nullptr}};
    if (const auto& element = launch->element)
      json["launch"]["element"] = {{"index", element->index},
                                   {"type", element->type},
                                   {"reference", element->reference},
                                   {"candidate", element->candidate}};
  }
  if (answers.bundle) json["bundle"] = *answers.bundle;
  if (answers.reduction) json["reduced"] = to_json(*answers.reduction);
  json["notes"] = notes;
  json["skipped"] = json_list(answers.skipped, [](const Skipped& one) {
    return Json{{"by", one.by}, {"reason", one.reason}};
  });
  json["builds"] = answers.builds;
  hide_in(json, answers.secrets);
  return json;
}

}  // namespace assay::bisect
