cmake_minimum_required(VERSION 3.25)
project(Airlight VERSION 0.1.0 LANGUAGES CXX)

option(AIRLIGHT_TESTS "Build the tests" ON)
option(AIRLIGHT_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)
include(cmake/Shaders.cmake)

add_subdirectory(src)
add_subdirectory(apps/cli)
if(AIRLIGHT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
