# airlight_layer(NAME [FOLDER dir] [FLAT] [USES layers...] [PUBLIC libraries...] [PRIVATE libraries...])
#
# Makes the static library airlight_NAME from a folder under src/. Its include path holds links to that folder and to
# the layers that it uses, and nothing else, so an include that breaks the layering does not compile.
# Files named *_test.cpp go to the test program instead.
function(airlight_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "FLAT" "FOLDER" "USES;PUBLIC;PRIVATE")
    if(NOT layer_FOLDER)
        set(layer_FOLDER ${name})
    endif()
    set(folder ${PROJECT_SOURCE_DIR}/src/${layer_FOLDER})
    set(window ${PROJECT_BINARY_DIR}/layers/${name})
    if(layer_FLAT)
        # Its subfolders are layers of their own.
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        file(MAKE_DIRECTORY ${window}/${layer_FOLDER})
        foreach(source IN LISTS sources)
            cmake_path(GET source FILENAME file)
            file(CREATE_LINK ${source} ${window}/${layer_FOLDER}/${file} SYMBOLIC)
        endforeach()
    else()
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.comp ${folder}/*.vert ${folder}/*.tes[ce]
             ${folder}/*.frag ${folder}/*.rgen ${folder}/*.rmiss ${folder}/*.r[ac]hit)
        cmake_path(GET layer_FOLDER PARENT_PATH parent)
        file(MAKE_DIRECTORY ${window}/${parent})
        file(CREATE_LINK ${folder} ${window}/${layer_FOLDER} SYMBOLIC)
    endif()

    set(tests ${sources})
    list(FILTER tests INCLUDE REGEX "_test\\.[a-z]+$")
    set_property(GLOBAL APPEND PROPERTY AIRLIGHT_TEST_SOURCES ${tests})
    list(FILTER sources EXCLUDE REGEX "_test\\.[a-z]+$")

    add_library(airlight_${name} STATIC)
    list(TRANSFORM layer_USES PREPEND airlight_)
    target_include_directories(airlight_${name} PUBLIC ${window})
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
                           $<$<BOOL:${AIRLIGHT_WERROR}>:-Werror>)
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
