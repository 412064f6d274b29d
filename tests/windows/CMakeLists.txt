# The tests of the atmosphere library and the gizmo, as a Windows program. scripts/windows runs it under Wine.
set(AIRLIGHT_GOOGLETEST_DIR /usr/src/googletest CACHE PATH "GoogleTest's source")
add_library(airlight_googletest OBJECT)
foreach(part test mock)
    set(folder ${AIRLIGHT_GOOGLETEST_DIR}/google${part})
    target_sources(airlight_googletest PRIVATE ${folder}/src/g${part}-all.cc)
    target_include_directories(airlight_googletest SYSTEM PUBLIC ${folder}/include PRIVATE ${folder})
endforeach()

set(src ${PROJECT_SOURCE_DIR}/src)
add_executable(airlight_windows_tests)
# Debian has no RapidCheck for Windows, so the gizmo's property tests stay out.
file(GLOB beside CONFIGURE_DEPENDS ${src}/atmosphere/*_test.cpp ${src}/gizmo/gizmo_test.cpp)
airlight_sources(airlight_windows_tests main.cpp ../support/plain_device.cpp ${src}/host/instance.cpp ${beside})
set_target_properties(airlight_windows_tests PROPERTIES UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(airlight_windows_tests PRIVATE ..)
target_link_libraries(airlight_windows_tests PRIVATE airlight::atmosphere airlight::gizmo airlight_gpu airlight_googletest
                      Vulkan::Vulkan)
