# Compiles a GLSL file at build time. "shaders/sky_view_comp.h" then declares shaders::sky_view_comp.
function(airlight_embed_shader target source)
    cmake_path(GET source FILENAME file)
    string(MAKE_C_IDENTIFIER ${file} name)
    set(folder ${PROJECT_BINARY_DIR}/generated/${target})
    set(words ${folder}/shaders/${name}.inc)
    set(includes "$<FILTER:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,INCLUDE,/layers/>")
    add_custom_command(
        OUTPUT ${words}
        COMMAND Vulkan::glslc --target-env=vulkan1.2 -Werror -O -mfmt=num "-I$<JOIN:${includes},;-I>"
                -MD -MF ${words}.d ${source} -o ${words}
        DEPENDS ${source}
        DEPFILE ${words}.d
        COMMENT "Compiling shader ${file}"
        COMMAND_EXPAND_LISTS VERBATIM)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/shader.h.in ${folder}/shaders/${name}.h @ONLY)
    target_sources(${target} PRIVATE ${words})
    target_include_directories(${target} SYSTEM PUBLIC ${folder})
endfunction()
