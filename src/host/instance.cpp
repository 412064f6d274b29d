#include "host/instance.h"

#include <algorithm>
#include <array>

#include "core/failure.h"
#include "core/text.h"
#include "gpu/device.h"

namespace airlight {
namespace gpu {
namespace {

VkBool32 relay(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/, VkDebugUtilsMessageTypeFlagsEXT /*types*/,
               const VkDebugUtilsMessengerCallbackDataEXT* data, void* listener) {
    (*static_cast<std::function<void(const std::string&)>*>(listener))(data->pMessage);
    return VK_FALSE;
}

DeviceType typeOf(VkPhysicalDeviceType type) {
    switch (type) {
        case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return DeviceType::Discrete;
        case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return DeviceType::Integrated;
        case VK_PHYSICAL_DEVICE_TYPE_CPU: return DeviceType::Cpu;
        default: return DeviceType::Virtual;
    }
}

std::string shortageOf(const VkPhysicalDeviceLimits& limits) {
    const std::array<std::tuple<std::uint32_t, std::uint32_t, const char*>, 8> needs{{
        {limits.maxPerStageDescriptorSamplers, 32, "samplers in a shader"},
        {limits.maxPerStageDescriptorSampledImages, 32, "textures in a shader"},
        {limits.maxPerStageDescriptorStorageImages, 8, "storage images in a shader"},
        {limits.maxPerStageDescriptorStorageBuffers, 12, "storage buffers in a shader"},
        {limits.maxImageDimension2D, 16384, "pixels along an image's side"},
        {limits.maxImageDimension3D, 2048, "voxels along a volume's side"},
        {limits.maxImageArrayLayers, 2048, "layers in an image"},
        {limits.maxTessellationGenerationLevel, 64, "levels of tessellation"},
    }};
    for (const auto& [offered, needed, what] : needs) {
        if (offered < needed) return fmt::format("{} {} (it allows {})", needed, what, offered);
    }
    return "";
}

std::string missingFrom(VkPhysicalDevice device, const VkPhysicalDeviceProperties& properties) {
    if (properties.apiVersion < VK_API_VERSION_1_3) return "Vulkan 1.3";
    VkPhysicalDeviceFeatures features;
    vkGetPhysicalDeviceFeatures(device, &features);
    if (features.fillModeNonSolid == VK_FALSE) return "drawing triangles as lines";
    if (features.tessellationShader == VK_FALSE) return "tessellation shaders";
    if (features.multiDrawIndirect == VK_FALSE || features.drawIndirectFirstInstance == VK_FALSE)
        return "indirect drawing of many meshes at once";
    if (std::string shortage = shortageOf(properties.limits); !shortage.empty()) return shortage;
    VkFormatProperties support;
    vkGetPhysicalDeviceFormatProperties(device, VK_FORMAT_R16G16B16A16_UNORM, &support);
    if ((support.optimalTilingFeatures & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT) == 0)
        return "blending into 16-bit images";
    vkGetPhysicalDeviceFormatProperties(device, VK_FORMAT_R32G32B32A32_SFLOAT, &support);
    const bool filters = (support.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT) != 0;
    return filters ? "" : "filtering of 32-bit float images";
}

/// Those of `names` that `enumerate` lists.
template <class Enumerate>
std::vector<const char*> offeredOf(std::vector<const char*> names, const Enumerate& enumerate) {
    std::uint32_t count = 0;
    check(enumerate(&count, nullptr), "list extensions");
    std::vector<VkExtensionProperties> offered(count);
    check(enumerate(&count, offered.data()), "list extensions");
    std::erase_if(names, [&](std::string_view name) {
        return std::ranges::none_of(offered, [&](const auto& each) { return name == each.extensionName; });
    });
    return names;
}

/// Whether it has all that host.cpp enables for rays.
bool offersRayTracing(VkPhysicalDevice device) {
    const auto enumerate = [&](auto... list) { return vkEnumerateDeviceExtensionProperties(device, nullptr, list...); };
    if (offeredOf({rayTracingExtensions.begin(), rayTracingExtensions.end()}, enumerate).size() <
        rayTracingExtensions.size())
        return false;
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR pipelines{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR};
    VkPhysicalDeviceAccelerationStructureFeaturesKHR structures{
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ACCELERATION_STRUCTURE_FEATURES_KHR, &pipelines};
    VkPhysicalDeviceVulkan12Features core{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &structures};
    VkPhysicalDeviceFeatures2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &core};
    vkGetPhysicalDeviceFeatures2(device, &all);
    return (pipelines.rayTracingPipeline & structures.accelerationStructure & core.bufferDeviceAddress &
            core.runtimeDescriptorArray & core.shaderSampledImageArrayNonUniformIndexing &
            all.features.shaderSampledImageArrayDynamicIndexing) == VK_TRUE;
}

DeviceInfo infoOf(VkPhysicalDevice device, int index) {
    VkPhysicalDeviceDriverProperties driver{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &driver};
    vkGetPhysicalDeviceProperties2(device, &all);
    DeviceInfo info{.index = index,
                    .name = all.properties.deviceName,
                    .driver = fmt::format("{} {}", driver.driverName, driver.driverInfo),
                    .type = typeOf(all.properties.deviceType),
                    .missing = missingFrom(device, all.properties)};
    info.rayTracing = info.missing.empty() && offersRayTracing(device);
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(device, &memory);
    for (const VkMemoryHeap& heap : std::span(memory.memoryHeaps, memory.memoryHeapCount)) {
        if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0)
            info.memoryBytes = std::max(info.memoryBytes, heap.size);
    }
    return info;
}

bool better(const DeviceInfo& first, const DeviceInfo& second) {
    return std::tuple(!first.missing.empty(), first.type, second.memoryBytes) <
           std::tuple(!second.missing.empty(), second.type, first.memoryBytes);
}

std::vector<const char*> surfaceExtensions() {
    return offeredOf({"VK_KHR_surface", "VK_KHR_xcb_surface", "VK_KHR_xlib_surface", "VK_KHR_wayland_surface"},
                     [](auto... list) { return vkEnumerateInstanceExtensionProperties(nullptr, list...); });
}

}  // namespace

Instance::Instance(std::function<void(const std::string&)> onValidationMessage, bool presents)
    : onValidationMessage_(std::move(onValidationMessage)) {
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Airlight", .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    const char* const layer = "VK_LAYER_KHRONOS_validation";
    std::vector<const char*> extensions = presents ? surfaceExtensions() : std::vector<const char*>();
    hasSurfaces_ = !extensions.empty();
    const VkValidationFeatureEnableEXT synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features{VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, nullptr, 1, &synchronization};
    if (onValidationMessage_) {
        extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
        extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
        info = {info.sType, &features, 0, &application, 1, &layer};
    }
    info.enabledExtensionCount = extensions.size();
    info.ppEnabledExtensionNames = extensions.data();
    check(vkCreateInstance(&info, nullptr, &handle), "start Vulkan");
    if (!onValidationMessage_) return;
    const VkDebugUtilsMessengerCreateInfoEXT messenger{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = relay,
        .pUserData = &onValidationMessage_};
    const auto create = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(handle, "vkCreateDebugUtilsMessengerEXT"));
    check(create(handle, &messenger, nullptr, &messenger_), "listen to the validation layers");
}

Instance::~Instance() {
    if (messenger_ != VK_NULL_HANDLE) {
        reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
            vkGetInstanceProcAddr(handle, "vkDestroyDebugUtilsMessengerEXT"))(handle, messenger_, nullptr);
    }
    vkDestroyInstance(handle, nullptr);
}

std::vector<VkPhysicalDevice> Instance::physicalDevices() const {
    std::uint32_t count = 0;
    check(vkEnumeratePhysicalDevices(handle, &count, nullptr), "list devices");
    std::vector<VkPhysicalDevice> found(count);
    check(count > 0 ? vkEnumeratePhysicalDevices(handle, &count, found.data()) : VK_ERROR_INCOMPATIBLE_DRIVER,
          "list devices");
    return found;
}

bool Instance::presentsOn(VkPhysicalDevice device) const {
    const auto enumerate = [&](auto... list) { return vkEnumerateDeviceExtensionProperties(device, nullptr, list...); };
    return hasSurfaces_ && !offeredOf({VK_KHR_SWAPCHAIN_EXTENSION_NAME}, enumerate).empty();
}

std::vector<DeviceInfo> Instance::devices() const {
    std::vector<DeviceInfo> infos;
    for (VkPhysicalDevice device : physicalDevices()) infos.push_back(infoOf(device, static_cast<int>(infos.size())));
    DeviceInfo& best = *std::ranges::min_element(infos, better);
    best.preferred = best.missing.empty();
    return infos;
}

DeviceInfo chooseDevice(const std::vector<DeviceInfo>& devices, const std::string& choice) {
    const std::optional<double> index = parseNumber(choice);
    constexpr std::array<std::string_view, 3> names{"auto", "cpu", "gpu"};
    const std::string_view name = index ? "" : names.at(chooseName(choice, names, "device"));
    std::vector<DeviceInfo> candidates;
    std::ranges::copy_if(devices, std::back_inserter(candidates), [&](const DeviceInfo& device) {
        return index ? device.index == *index : name == "auto" || (name == "cpu") == (device.type == DeviceType::Cpu);
    });
    if (candidates.empty()) {
        throw Failure(
            {.code = index ? ErrorCode::BadInput : ErrorCode::Device,
             .message = index ? fmt::format("there is no Vulkan device number {}", choice)
                              : fmt::format("Vulkan finds no {} on this machine", name == "cpu" ? "CPU driver" : "GPU"),
             .remedy = name == "cpu" ? "Install mesa-vulkan-drivers" : "\"airlight devices\" lists them"});
    }
    DeviceInfo best = std::ranges::min(candidates, better);
    if (!best.missing.empty()) fail(ErrorCode::Device, "{} lacks {}", best.name, best.missing);
    return best;
}

bool tracesRays(const DeviceInfo& device, Rays choice) {
    if (choice == Rays::Device && !device.rayTracing) {
        throw Failure(
            {.code = ErrorCode::Device,
             .message = fmt::format("{} cannot trace rays: its driver has no ray-tracing pipelines", device.name),
             .remedy = "Use --rays auto or --rays cpu. \"airlight devices\" says which devices can"});
    }
    // Embree is ten times as fast as a CPU driver's pipelines.
    return choice == Rays::Device || (choice == Rays::Auto && device.rayTracing && device.type != DeviceType::Cpu);
}

bool rastersInCompute(VkPhysicalDevice physical, const DeviceInfo& device, const DeviceOptions& options) {
    VkPhysicalDeviceVulkan12Features core{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceFeatures2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &core};
    vkGetPhysicalDeviceFeatures2(physical, &all);
    const bool can =
        tracesRays(device, options.rays) && (all.features.shaderInt64 & core.shaderBufferInt64Atomics) == VK_TRUE;
    if (options.raster == Raster::Compute && !can) {
        throw Failure(
            {.code = ErrorCode::Device,
             .message = fmt::format("{} cannot draw triangles in compute: that needs its own rays, and 64-bit atomics",
                                    device.name),
             .remedy = "Use --raster auto, or --rays device"});
    }
    // Vulkan does not say how many raster units a GPU has.
    constexpr std::array dataCentre{"A100", "A800", "H100", "H200", "H800", "GH200", "B200", "GB200"};
    const bool fewUnits = std::ranges::any_of(split(device.name, ' '), [&](const std::string& word) {
        return std::ranges::count(dataCentre, word.substr(0, word.find('-'))) > 0;
    });
    return options.raster == Raster::Compute || (options.raster == Raster::Auto && can && fewUnits);
}

}  // namespace gpu

Result<std::vector<DeviceInfo>> listDevices() {
    return capture([] { return gpu::Instance({}).devices(); });
}

}  // namespace airlight
