# The program that embeds shaders runs on the machine that builds.
if(CMAKE_CROSSCOMPILING)
    include(ExternalProject)
    set(AIRLIGHT_EMBED_SHADER ${PROJECT_BINARY_DIR}/tools/airlight_embed_shader CACHE INTERNAL "")
    ExternalProject_Add(airlight_embed_shader SOURCE_DIR ${PROJECT_SOURCE_DIR}/tools BINARY_DIR ${PROJECT_BINARY_DIR}/tools
                        INSTALL_COMMAND "" BUILD_BYPRODUCTS ${AIRLIGHT_EMBED_SHADER})
else()
    add_subdirectory(tools)
    set(AIRLIGHT_EMBED_SHADER airlight_embed_shader CACHE INTERNAL "")
endif()

# Compiles a GLSL file at build time. "shaders/sky_view_comp.h" then declares shaders::sky_view_comp.
function(airlight_embed_shader target source)
    cmake_path(GET source FILENAME file)
    string(MAKE_C_IDENTIFIER ${file} name)
    set(folder ${PROJECT_BINARY_DIR}/generated/${target})
    set(made ${folder}/shaders/${name})
    file(MAKE_DIRECTORY ${folder}/shaders)
    add_custom_command(
        OUTPUT ${made}.spv
        COMMAND Vulkan::glslc --target-env=vulkan1.2 -Werror -O -I${PROJECT_SOURCE_DIR}/src
                -MD -MF ${made}.d ${source} -o ${made}.spv
        DEPENDS ${source}
        DEPFILE ${made}.d
        COMMENT "Compiling shader ${file}"
        VERBATIM)
    add_custom_command(OUTPUT ${made}.h COMMAND ${AIRLIGHT_EMBED_SHADER} ${file} ${made}.spv ${made}.h
                       DEPENDS ${made}.spv airlight_embed_shader COMMENT "Embedding shader ${file}" VERBATIM)
    target_sources(${target} PRIVATE ${made}.h)
    target_include_directories(${target} SYSTEM PUBLIC ${folder})
endfunction()

# volk keeps Vulkan's functions in globals of the same names, which must not hide the loader's from other code.
function(airlight_add_volk target)
    add_library(airlight_volk OBJECT ${VOLK_INCLUDE_DIR}/volk.c)
    set_source_files_properties(${VOLK_INCLUDE_DIR}/volk.c PROPERTIES LANGUAGE CXX)
    set_target_properties(airlight_volk PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
    target_link_libraries(airlight_volk PRIVATE Vulkan::Headers)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/volk${CMAKE_CXX_OUTPUT_EXTENSION})
    add_custom_command(
        OUTPUT ${object}
        COMMAND ${CMAKE_OBJCOPY} --wildcard --localize-symbol=vk* $<TARGET_OBJECTS:airlight_volk> ${object}
        DEPENDS airlight_volk $<TARGET_OBJECTS:airlight_volk>
        VERBATIM)
    target_sources(${target} PRIVATE ${object})
    target_include_directories(${target} SYSTEM PRIVATE ${VOLK_INCLUDE_DIR})
    target_compile_definitions(${target} PRIVATE VK_NO_PROTOTYPES)
    target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
endfunction()
