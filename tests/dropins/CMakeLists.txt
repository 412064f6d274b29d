# The drop-in shaders, compiled as a user would compile them, and a program that runs them.
set(dropins ${PROJECT_SOURCE_DIR}/shaders)
set(spirv ${CMAKE_CURRENT_BINARY_DIR}/spirv)
file(MAKE_DIRECTORY ${spirv})
add_executable(airlight_dropin_tests)

# Makes spirv/NAME.spv. Further arguments go to glslc.
function(airlight_compile_dropin name stage source)
    set(output ${spirv}/${name}.spv)
    add_custom_command(
        OUTPUT ${output}
        COMMAND Vulkan::glslc -Werror -fshader-stage=${stage} -I${dropins} ${ARGN} -MD -MF ${output}.d ${source} -o ${output}
        DEPENDS ${source}
        DEPFILE ${output}.d
        COMMENT "Compiling drop-in shader ${name}"
        VERBATIM)
    target_sources(airlight_dropin_tests PRIVATE ${output})
endfunction()

set(glsl -std=450core)
set(opengl --target-env=opengl -std=330core -fauto-bind-uniforms -fauto-map-locations)
# Registers b0, t0, t1 and u0 become the bindings that the GLSL has.
set(hlsl -x hlsl -DHLSL -fhlsl-iomap -ftexture-binding-base 1 -fimage-binding-base 3 -fuav-binding-base 3)

set(pass ${dropins}/glsl/fullscreen_fog.glsl)
airlight_compile_dropin(glsl_triangle vert ${pass} ${glsl} -DAIRLIGHT_VERTEX_STAGE)
airlight_compile_dropin(glsl_pixel frag ${pass} ${glsl} -DAIRLIGHT_FRAGMENT_STAGE)
airlight_compile_dropin(glsl_compute comp ${pass} ${glsl} -DAIRLIGHT_COMPUTE_STAGE -DAIRLIGHT_TARGET_FORMAT=rgba32f)
airlight_compile_dropin(opengl_triangle vert ${pass} ${opengl} -DAIRLIGHT_VERTEX_STAGE)
airlight_compile_dropin(opengl_pixel frag ${pass} ${opengl} -DAIRLIGHT_FRAGMENT_STAGE)

# Airlight's pipelines call every entry point "main".
set(pass ${dropins}/hlsl/fullscreen_fog.hlsl)
airlight_compile_dropin(hlsl_triangle vert ${pass} ${hlsl} -DAirlightFogVertex=main)
airlight_compile_dropin(hlsl_pixel frag ${pass} ${hlsl} -DAirlightFogPixel=main)
airlight_compile_dropin(hlsl_compute comp ${pass} ${hlsl} -DAirlightFogCompute=main)

set(probes ${CMAKE_CURRENT_SOURCE_DIR}/probes)
foreach(language glsl hlsl)
    airlight_compile_dropin(${language}_quad vert ${probes}/quad.glsl ${${language}})
    foreach(probe fogs lights layout skies)
        airlight_compile_dropin(${language}_${probe} comp ${probes}/${probe}.glsl ${${language}})
    endforeach()
endforeach()

# Each library compiles with nothing but an entry point after it. For GLSL, that is in the oldest version promised.
foreach(library half_space_fog height_fog classic_fog classic_lights sky)
    set(alone ${CMAKE_CURRENT_BINARY_DIR}/alone/${library})
    file(CONFIGURE OUTPUT ${alone}.glsl CONTENT "#include <glsl/${library}.glsl>\nvoid main() {}\n")
    file(CONFIGURE OUTPUT ${alone}.hlsl CONTENT "#include <hlsl/${library}.hlsl>\nvoid main() {}\n")
    airlight_compile_dropin(opengl_${library} frag ${alone}.glsl ${opengl})
    airlight_compile_dropin(hlsl_${library} frag ${alone}.hlsl ${hlsl})
endforeach()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
airlight_sources(airlight_dropin_tests ${sources} ../support/files.cpp)
target_compile_options(airlight_dropin_tests PRIVATE -Og)
target_include_directories(airlight_dropin_tests PRIVATE ..)
target_link_libraries(airlight_dropin_tests PRIVATE airlight_export OpenEXR::OpenEXR GTest::gtest_main)
target_compile_definitions(airlight_dropin_tests PRIVATE AIRLIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" AIRLIGHT_SPIRV_DIR="${spirv}")
gtest_discover_tests(airlight_dropin_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)
