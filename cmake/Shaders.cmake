add_executable(airlight_embed_shader ${PROJECT_SOURCE_DIR}/tools/embed_shader.cpp)
target_link_libraries(airlight_embed_shader PRIVATE SpirvCross::C)
set_target_properties(airlight_embed_shader PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tools)

# Compiles a GLSL file at build time. "shaders/sky_view_comp.h" then declares shaders::sky_view_comp.
function(airlight_embed_shader target source)
    cmake_path(GET source FILENAME file)
    string(MAKE_C_IDENTIFIER ${file} name)
    set(folder ${PROJECT_BINARY_DIR}/generated/${target})
    set(made ${folder}/shaders/${name})
    set(includes "$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,INCLUDE,/layers/>")
    file(MAKE_DIRECTORY ${folder}/shaders)
    add_custom_command(
        OUTPUT ${made}.spv
        COMMAND Vulkan::glslc --target-env=vulkan1.2 -Werror -O "-I$<JOIN:${includes},;-I>"
                -MD -MF ${made}.d ${source} -o ${made}.spv
        DEPENDS ${source}
        DEPFILE ${made}.d
        COMMENT "Compiling shader ${file}"
        COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_command(OUTPUT ${made}.h COMMAND airlight_embed_shader ${file} ${made}.spv ${made}.h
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
