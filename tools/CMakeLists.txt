# A project of its own, so that a cross-build can make it for the machine that builds.
cmake_minimum_required(VERSION 3.25)
project(AirlightTools LANGUAGES CXX)

find_library(SPIRV_CROSS_LIBRARY spirv-cross-c-shared REQUIRED)
find_path(SPIRV_CROSS_INCLUDE_DIR spirv_cross_c.h PATH_SUFFIXES spirv_cross REQUIRED)
add_library(SpirvCross::C INTERFACE IMPORTED GLOBAL)
target_include_directories(SpirvCross::C INTERFACE ${SPIRV_CROSS_INCLUDE_DIR})
target_link_libraries(SpirvCross::C INTERFACE ${SPIRV_CROSS_LIBRARY})

add_executable(airlight_embed_shader embed_shader.cpp)
target_compile_features(airlight_embed_shader PRIVATE cxx_std_20)
target_link_libraries(airlight_embed_shader PRIVATE SpirvCross::C)
set_target_properties(airlight_embed_shader PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
