# A Vulkan program of its own, which uses an installed Airlight. docs/engines.md says how to build it.
cmake_minimum_required(VERSION 3.25)
project(AirlightEmbed LANGUAGES CXX)

find_package(Airlight REQUIRED)
find_path(GLM_INCLUDE_DIR glm/glm.hpp REQUIRED)
find_package(Vulkan 1.3 REQUIRED COMPONENTS glslc)

add_executable(embed main.cpp)
foreach(shader box.vert solid.frag glass.frag screen.vert develop.frag line.vert line.frag)
    add_custom_command(
        OUTPUT ${shader}.spv
        COMMAND Vulkan::glslc -I ${Airlight_SHADER_DIR}/glsl ${PROJECT_SOURCE_DIR}/shaders/${shader} -o ${shader}.spv
        DEPENDS shaders/${shader} shaders/common.glsl)
    target_sources(embed PRIVATE ${shader}.spv)
endforeach()
target_compile_features(embed PRIVATE cxx_std_20)
target_compile_definitions(embed PRIVATE SHADER_DIR="${PROJECT_BINARY_DIR}/")
target_link_libraries(embed PRIVATE airlight::atmosphere Vulkan::Vulkan)
target_include_directories(embed SYSTEM PRIVATE ${GLM_INCLUDE_DIR})
if(NOT WIN32)
    find_package(glfw3 REQUIRED)
    target_link_libraries(embed PRIVATE glfw)
endif()
