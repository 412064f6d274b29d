find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
pkg_check_modules(spirv_cross REQUIRED IMPORTED_TARGET spirv-cross-c-shared)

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
                      OpenEXR::OpenEXR PkgConfig::spirv_cross PkgConfig::stb draco::draco TIFF::TIFF PNG::PNG TBB::tbb openvdb ZLIB::ZLIB)
target_compile_definitions(airlight_tests PRIVATE AIRLIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           AIRLIGHT_BUILD_DIR="${PROJECT_BINARY_DIR}" AIRLIGHT_COMMAND="$<TARGET_FILE:airlight>")

add_library(airlight_faulty_system MODULE)
airlight_sources(airlight_faulty_system faults/faulty_system.cpp)
target_link_libraries(airlight_faulty_system PRIVATE Vulkan::Headers ${CMAKE_DL_LIBS})
target_compile_definitions(airlight_tests PRIVATE AIRLIGHT_FAULTY_SYSTEM="$<TARGET_FILE:airlight_faulty_system>")
add_dependencies(airlight_tests airlight airlight-atmosphere airlight_faulty_system)

include(GoogleTest)
gtest_discover_tests(airlight_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600 ENVIRONMENT RC_PARAMS=seed=1)

add_subdirectory(dropins)
add_subdirectory(fuzz)
if(AIRLIGHT_PYTHON)
    add_subdirectory(python)
endif()
