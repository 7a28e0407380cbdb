// Writes down what this process copies from the device to the host, for the output `from-gpu`.
// execute/gpu/copies.h describes the files, which go into the folder ASSAY_GPU_COPIES.
#pragma once

#include <cupti.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace assay::cupti {

// False if no copies were asked for. The other functions then do nothing.
bool start_copies();

// Whether see_copy_call() wants this function of the driver.
bool concerns_copies(std::string_view function);

// Takes the entry and the exit of each such call. It waits for a copy that is asynchronous.
void see_copy_call(const CUpti_CallbackData& call);

// Says why the copies are not to be trusted.
void give_up_copies(const std::string& problem);

// CUPTI's own count of the bytes shows whether any came by a way that is not followed.
void finish_copies(uint64_t bytes_to_host);

}  // namespace assay::cupti
