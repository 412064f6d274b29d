// Preloaded into a program, this makes the system fail on demand: while a file of a fault's name lies in the working
// folder, so does that fault.
#include <dlfcn.h>
#include <unistd.h>
#include <vulkan/vulkan.h>

#include <string_view>

namespace {

bool strikes(const char* fault) { return access(fault, F_OK) == 0; }

template <class Function>
Function* real(Function* /*ours*/, const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

PFN_vkGetDeviceProcAddr driversLookup = nullptr;

VkResult allocate(VkDevice device, const VkMemoryAllocateInfo* info, const VkAllocationCallbacks* callbacks,
                  VkDeviceMemory* memory) {
    if (strikes("fault.no-memory")) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    return reinterpret_cast<PFN_vkAllocateMemory>(driversLookup(device, "vkAllocateMemory"))(device, info, callbacks,
                                                                                             memory);
}

PFN_vkVoidFunction lookUp(VkDevice device, const char* name) {
    return std::string_view(name) == "vkAllocateMemory" ? reinterpret_cast<PFN_vkVoidFunction>(allocate)
                                                        : driversLookup(device, name);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char* name) {
    const PFN_vkVoidFunction found = real(vkGetInstanceProcAddr, "vkGetInstanceProcAddr")(instance, name);
    if (std::string_view(name) != "vkGetDeviceProcAddr") return found;
    driversLookup = reinterpret_cast<PFN_vkGetDeviceProcAddr>(found);
    return reinterpret_cast<PFN_vkVoidFunction>(lookUp);
}

VkResult vkQueueSubmit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* submissions, VkFence fence) {
    if (strikes("fault.lost-device")) return VK_ERROR_DEVICE_LOST;
    return real(vkQueueSubmit, "vkQueueSubmit")(queue, count, submissions, fence);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
