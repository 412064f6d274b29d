# airlight_layer(NAME [FOLDER dir] [FLAT] [USES layers...] [PUBLIC libraries...] [PRIVATE libraries...])
#
# Makes the static library airlight_NAME from a folder under src/. It may include only its own files and those of the
# layers under it, which tests/python/test_layers.py checks.
# Files named *_test.cpp go to the test program instead.
function(airlight_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "FLAT" "FOLDER" "USES;PUBLIC;PRIVATE")
    if(NOT layer_FOLDER)
        set(layer_FOLDER ${name})
    endif()
    set(folder ${PROJECT_SOURCE_DIR}/src/${layer_FOLDER})
    if(layer_FLAT)
        # Its subfolders are layers of their own.
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    else()
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.comp ${folder}/*.vert ${folder}/*.tes[ce]
             ${folder}/*.frag ${folder}/*.rgen ${folder}/*.rmiss ${folder}/*.r[ac]hit)
    endif()

    set(tests ${sources})
    list(FILTER tests INCLUDE REGEX "_test\\.[a-z]+$")
    set_property(GLOBAL APPEND PROPERTY AIRLIGHT_TEST_SOURCES ${tests})
    list(FILTER sources EXCLUDE REGEX "_test\\.[a-z]+$")

    add_library(airlight_${name} STATIC)
    list(JOIN layer_USES " " used)
    set_property(GLOBAL APPEND_STRING PROPERTY AIRLIGHT_LAYERS "${name} ${layer_FOLDER} ${used}\n")
    list(TRANSFORM layer_USES PREPEND airlight_)
    target_include_directories(airlight_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(airlight_${name} PUBLIC ${layer_USES} ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})
    airlight_sources(airlight_${name} ${sources})
endfunction()

# Adds C++ files and shaders to a target, under the project's warnings.
#
# With CMAKE_UNITY_BUILD, the files of a folder are compiled as one, which takes a third of the time. Names in unnamed
# namespaces must therefore differ within a folder.
function(airlight_sources target)
    foreach(source IN LISTS ARGN)
        if(source MATCHES "\\.(comp|vert|tesc|tese|frag|rgen|rmiss|rahit|rchit)$")
            airlight_embed_shader(${target} ${source})
        else()
            target_sources(${target} PRIVATE ${source})
            cmake_path(ABSOLUTE_PATH source)
            cmake_path(GET source PARENT_PATH folder)
            cmake_path(GET folder FILENAME group)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endif()
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
                           $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local -Wno-subobject-linkage>
                           $<$<BOOL:${MINGW}>:-Wa,-mbig-obj> $<$<BOOL:${AIRLIGHT_WERROR}>:-Werror>)
endfunction()

# airlight_public_library(NAME STATIC|SHARED LAYERS layers... [PUBLIC libraries...])
#
# Makes airlight::NAME, which is installed, from all of the given layers and as much as they need of those under them.
function(airlight_public_library name kind)
    cmake_parse_arguments(PARSE_ARGV 2 library "" "" "LAYERS;PUBLIC")
    set(target airlight-${name})
    add_library(${target} ${kind})
    add_library(airlight::${name} ALIAS ${target})
    foreach(layer IN LISTS library_LAYERS)
        target_sources(${target} PRIVATE $<TARGET_OBJECTS:airlight_${layer}>)
        if(kind STREQUAL SHARED)
            target_link_libraries(${target} PRIVATE airlight_${layer})
        endif()
    endforeach()
    target_link_libraries(${target} PUBLIC ${library_PUBLIC})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} LINKER_LANGUAGE CXX VERSION ${PROJECT_VERSION}
                          SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endfunction()
