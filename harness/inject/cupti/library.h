// CUPTI and the CUDA driver, loaded at run time, so that assay needs neither where there is no GPU.
#pragma once

#include <cupti.h>

#include <optional>
#include <string>

namespace assay::cupti {

#define ASSAY_CUPTI_FUNCTIONS(X)                        \
  X(next_record, cuptiActivityGetNextRecord)            \
  X(count_dropped, cuptiActivityGetNumDroppedRecords)   \
  X(flush_all, cuptiActivityFlushAll)                   \
  X(enable, cuptiActivityEnable)                        \
  X(register_callbacks, cuptiActivityRegisterCallbacks) \
  X(subscribe, cuptiSubscribe)                          \
  X(enable_callback, cuptiEnableCallback)               \
  X(callback_name, cuptiGetCallbackName)                \
  X(result_string, cuptiGetResultString)                \
  X(get_version, cuptiGetVersion)

struct CuptiFunctions {
// NOLINTNEXTLINE(bugprone-macro-parentheses): a member's name
#define ASSAY_DECLARE_CUPTI(member, function) decltype(&(function)) member;
  ASSAY_CUPTI_FUNCTIONS(ASSAY_DECLARE_CUPTI)
#undef ASSAY_DECLARE_CUPTI
};

// Loads libcupti on first use. Returns null if there is none.
const CuptiFunctions* library();

// "CUPTI answered CUPTI_ERROR_…", or nothing for a success.
std::optional<std::string> problem_of(CUptiResult result);

// Null if the driver lacks it.
void* driver_symbol(const char* name);

// Calls the driver's function `name`, whose parameters must be of exactly these types.
template <class... Arguments>
CUresult call_driver(const char* name, Arguments... arguments) {
  const auto function = reinterpret_cast<CUresult (*)(Arguments...)>(driver_symbol(name));
  return function ? function(arguments...) : CUDA_ERROR_NOT_SUPPORTED;
}

}  // namespace assay::cupti
