/* The C interface, on a device of its own. examples/embed records frames with it. */
#include <airlight/atmosphere.h>
#include <stdio.h>
#include <string.h>

#define EXPECT(holds) \
    if (!(holds)) return puts(#holds), 1

int main(void) {
    const AirlightRequirements needs = airlightRequirements();
    AirlightHost host = {.getInstanceProcAddr = vkGetInstanceProcAddr,
                         .framesInFlight = 2,
                         .axes = AIRLIGHT_Z_UP_LEFT_HANDED,
                         .metresPerUnit = 0.01};
    const VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = needs.apiVersion};
    const VkInstanceCreateInfo instance = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    EXPECT(vkCreateInstance(&instance, NULL, &host.instance) == VK_SUCCESS);
    uint32_t one = 1;
    EXPECT(vkEnumeratePhysicalDevices(host.instance, &one, &host.physicalDevice) >= VK_SUCCESS);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, 0, 1, &priority};
    const VkDeviceCreateInfo device = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
                                       .pQueueCreateInfos = &queue, .pEnabledFeatures = &needs.features};
    EXPECT(vkCreateDevice(host.physicalDevice, &device, NULL, &host.device) == VK_SUCCESS);

    AirlightAtmosphere* air = NULL;
    EXPECT(airlightCreate(&host, &air) == AIRLIGHT_OK);
    EXPECT(airlightSet(air, "fog.0.kind", "volume") == AIRLIGHT_OK);
    EXPECT(airlightSetNumbers(air, "fog.0.size", (double[]){1, 2, 3}, 3) == AIRLIGHT_OK);
    EXPECT(airlightSetVolume(air, 0, (uint32_t[]){2, 1, 1}, (float[]){0.5f, 1}) == AIRLIGHT_OK);
    EXPECT(airlightRemove(air, "fog.0") == AIRLIGHT_OK);
    EXPECT(airlightSet(air, "sun.elevaton", "5") == AIRLIGHT_BAD_INPUT && strstr(airlightError(air), "elevation"));

    float toSun[3], lux[3];
    EXPECT(airlightAimSun(air, (float[]){0, 0, 1}) == AIRLIGHT_OK);
    EXPECT(airlightGetSun(air, (float[]){0, 0, 0}, toSun, lux) == AIRLIGHT_OK);
    EXPECT(toSun[2] > 0.999f && lux[1] > 9e4f && lux[1] < 1.32e5f);

    AirlightLight light;
    EXPECT(airlightBeginFrame(air, 0) == AIRLIGHT_OK);
    EXPECT(airlightGetLight(air, 0, &light) != AIRLIGHT_OK);
    airlightDestroy(air);
    vkDestroyDevice(host.device, NULL);
    vkDestroyInstance(host.instance, NULL);
    puts("ok");
    return 0;
}
