find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

get_property(beside GLOBAL PROPERTY AIRLIGHT_TEST_SOURCES)
file(GLOB across CONFIGURE_DEPENDS *.cpp *.comp support/*.cpp)
if(NOT AIRLIGHT_EDITOR)
    list(FILTER across EXCLUDE REGEX "/editor_test\\.cpp$")
endif()
add_executable(airlight_tests)
airlight_sources(airlight_tests ${beside} ${across})
# Optimising the tests themselves takes longer than it saves.
target_compile_options(airlight_tests PRIVATE -Og)
target_include_directories(airlight_tests PRIVATE .)
target_link_libraries(airlight_tests PRIVATE airlight_all airlight_parsers airlight_gizmo airlight_atmosphere rapidcheck GTest::gmock_main nlohmann_json::nlohmann_json
                      OpenEXR::OpenEXR SpirvCross::C PkgConfig::stb draco::draco TIFF::TIFF PNG::PNG TBB::tbb openvdb ZLIB::ZLIB)
target_compile_definitions(airlight_tests PRIVATE AIRLIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           AIRLIGHT_BUILD_DIR="${PROJECT_BINARY_DIR}" AIRLIGHT_COMMAND="$<TARGET_FILE:airlight>")

add_library(airlight_faulty_system MODULE)
airlight_sources(airlight_faulty_system faults/faulty_disk.cpp faults/faulty_system.cpp)
target_link_libraries(airlight_faulty_system PRIVATE Vulkan::Headers ${CMAKE_DL_LIBS})
target_compile_definitions(airlight_tests PRIVATE AIRLIGHT_FAULTY_SYSTEM="$<TARGET_FILE:airlight_faulty_system>")
add_dependencies(airlight_tests airlight airlight-atmosphere airlight_faulty_system)

include(GoogleTest)
set(seconds 600)
if(AIRLIGHT_SANITIZE)
    # Thousands of random scenes, in search of leaks, take this long.
    set(seconds 10800)
endif()
gtest_discover_tests(airlight_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT ${seconds} ENVIRONMENT RC_PARAMS=seed=1)

# The device's rays, on the newer lavapipe that scripts/setup-optional installs.
add_test(NAME DeviceRays.lavapipe
         COMMAND sh -c "for driver in \"$0\"/lvp_icd*.json; do :; done; test -f \"$driver\" || { echo \"There is no $driver\"; exit 77; }; VK_ICD_FILENAMES=$driver exec \"$@\""
                 ${PROJECT_SOURCE_DIR}/build/optional/lavapipe/share/vulkan/icd.d $<TARGET_FILE:airlight_tests> --gtest_filter=DeviceRays.*)
set_tests_properties(DeviceRays.lavapipe PROPERTIES TIMEOUT ${seconds} SKIP_RETURN_CODE 77 FAIL_REGULAR_EXPRESSION "  SKIPPED ")

# The apps link statically, so nothing else shows that other programs can call all that they do.
set(app_code $<TARGET_FILE:airlight_commands> $<TARGET_OBJECTS:airlight> $<TARGET_FILE:airlight_platform>)
if(AIRLIGHT_EDITOR)
    list(APPEND app_code $<TARGET_FILE:airlight_editor> $<TARGET_OBJECTS:airlight-editor> $<TARGET_FILE:airlight_gizmo>)
endif()
add_test(NAME Library.ExportsAllThatTheAppsUse
         COMMAND ${PROJECT_SOURCE_DIR}/scripts/check-exports $<TARGET_FILE:airlight-airlight> ${app_code} COMMAND_EXPAND_LISTS)

# The atmosphere library, the gizmo and the example, built for Windows and run under Wine.
if(NOT AIRLIGHT_SANITIZE)
    add_test(NAME Windows.underWine COMMAND ${PROJECT_SOURCE_DIR}/scripts/windows --test Debug)
    set_tests_properties(Windows.underWine PROPERTIES TIMEOUT 1200 COST 200)
endif()

get_property(layers GLOBAL PROPERTY AIRLIGHT_LAYERS)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/layers.txt CONTENT "${layers}")

add_subdirectory(dropins)
add_subdirectory(fuzz)
if(AIRLIGHT_EDITOR)
    add_subdirectory(editor)
endif()
if(AIRLIGHT_PYTHON)
    add_subdirectory(python)
endif()
if(AIRLIGHT_SANITIZE)
    foreach(program airlight_tests airlight_dropin_tests airlight_editor_tests airlight airlight-editor)
        if(TARGET ${program})
            target_sources(${program} PRIVATE faults/keep_libraries.cpp)
        endif()
    endforeach()
endif()
