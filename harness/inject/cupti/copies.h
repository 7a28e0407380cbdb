// Writes down what this process copies from the device to the host, for the output `from-gpu`.
// execute/gpu/copies.h describes the files, which go into the folder ASSAY_GPU_COPIES.
#pragma once

#include <cupti.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace assay::cupti {

// Opens the files. Returns false if no copies were asked for, and the other functions then do
// nothing.
bool start_copies();

// Whether see_copy_call() wants this function of the driver.
bool concerns_copies(std::string_view function);

// Must be called on the entry and on the exit of each such function. It waits for an asynchronous
// copy to arrive.
void see_copy_call(const CUpti_CallbackData& call);

// Notes why the recorded copies cannot be trusted.
void give_up_copies(const std::string& problem);

// Ends the notes. `bytes_to_host` is CUPTI's own count, which shows whether any bytes came by a way
// that is not recorded, such as a graph.
void finish_copies(uint64_t bytes_to_host);

}  // namespace assay::cupti
