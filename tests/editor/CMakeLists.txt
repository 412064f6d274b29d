# The editor's real window, opened offscreen in the tests' own process.
find_package(Qt6 6.4 REQUIRED COMPONENTS Test Widgets)

add_executable(airlight_editor_tests)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
airlight_sources(airlight_editor_tests ${sources} ../support/files.cpp)
target_compile_options(airlight_editor_tests PRIVATE -Og)
target_include_directories(airlight_editor_tests PRIVATE ..)
target_link_libraries(airlight_editor_tests PRIVATE airlight_editor airlight_core Qt6::Test GTest::gmock)
target_compile_definitions(airlight_editor_tests PRIVATE AIRLIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
gtest_discover_tests(airlight_editor_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)
