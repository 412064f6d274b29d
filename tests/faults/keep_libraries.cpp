// Vulkan unloads its driver and layers before exit. LeakSanitizer would then take all that their globals hold for
// leaks.
extern "C" int dlclose(void* /*library*/) { return 0; }
