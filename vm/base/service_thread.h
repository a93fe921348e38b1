// Threads of the VM's own, which Java cannot see. They run until the process ends.
#pragma once

#include <string_view>
#include <system_error>

namespace kiln {

// `name` shows in debuggers and profilers, and has at most 15 characters. An error means that the system refused.
[[nodiscard]] std::error_code start_service_thread(const char* name, void (*body)());

// For a thread without which `option` cannot work: a refusal ends the VM.
void require_service_thread(std::string_view option, const char* name, void (*body)());

}  // namespace kiln
