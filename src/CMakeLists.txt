airlight_layer(core PUBLIC $<IF:$<BOOL:${AIRLIGHT_ATMOSPHERE_ONLY}>,fmt::fmt-header-only,fmt::fmt> glm::glm tl::expected)
target_include_directories(airlight_core PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(airlight_core PRIVATE AIRLIGHT_VERSION="${PROJECT_VERSION}")

airlight_layer(shaderlib FOLDER render/shaderlib USES core)
airlight_layer(optics USES core shaderlib)
airlight_layer(gizmo)
target_include_directories(airlight_gizmo PUBLIC ${PROJECT_SOURCE_DIR}/include)
airlight_public_library(gizmo STATIC LAYERS gizmo)

airlight_layer(gpu USES core PUBLIC Vulkan::Headers)
airlight_add_volk(airlight_gpu)

# These never see meshes, and never submit or wait.
airlight_layer(context FOLDER render/context USES gpu optics)
airlight_layer(sky FOLDER render/sky USES context)
airlight_layer(lights FOLDER render/lights USES context)
airlight_layer(fog FOLDER render/fog USES lights sky)
airlight_layer(clouds FOLDER render/clouds USES fog)
airlight_layer(overlay FOLDER render/overlay USES clouds)
airlight_layer(atmosphere USES gizmo overlay)
airlight_public_library(atmosphere SHARED LAYERS atmosphere PUBLIC Vulkan::Headers)
if(WIN32)
    # A DLL exports the header's functions, and brings the C++ runtime with it.
    set(header ${PROJECT_SOURCE_DIR}/include/airlight/atmosphere.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(STRINGS ${header} declarations REGEX "^[A-Za-z].* airlight[A-Za-z]+\\(")
    string(REGEX MATCHALL " airlight[A-Za-z]+" functions "${declarations}")
    list(JOIN functions "\n" functions)
    file(CONFIGURE OUTPUT atmosphere.def CONTENT "EXPORTS\n${functions}\n")
    target_sources(airlight-atmosphere PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/atmosphere.def)
    target_link_options(airlight-atmosphere PRIVATE $<$<BOOL:${MINGW}>:-static>)
else()
    target_link_options(airlight-atmosphere PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/atmosphere/exports.map)
endif()
if(AIRLIGHT_ATMOSPHERE_ONLY)
    return()
endif()

airlight_layer(files USES core PUBLIC airlight_platform)
airlight_layer(almanac USES files optics PRIVATE PkgConfig::erfa ${CCTZ_LIBRARY})
airlight_layer(scene USES almanac PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
airlight_layer(image USES files optics PRIVATE JPEG::JPEG OpenEXR::OpenEXR PNG::PNG PkgConfig::cairo PkgConfig::deflate PkgConfig::exif PkgConfig::fontconfig
               PkgConfig::stb PkgConfig::webp TIFF::TIFF)
target_compile_options(airlight_image PRIVATE $<$<CONFIG:Release>:-O3>)
airlight_layer(assets USES scene image
               PRIVATE draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json TBB::tbb openvdb
                       assimp::assimp PkgConfig::minizip pugixml::pugixml ZLIB::ZLIB)
target_include_directories(airlight_assets SYSTEM PRIVATE ${TINYGLTF_INCLUDE_DIR})
set_source_files_properties(assets/gltf/tinygltf.cpp assets/volume/vdb.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(airlight_assets PRIVATE TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)

airlight_layer(world USES assets)
airlight_layer(trace USES assets PRIVATE embree)
airlight_layer(reference USES trace PRIVATE TBB::tbb)
target_compile_options(airlight_trace PRIVATE $<$<CONFIG:Release>:-O3> -fno-math-errno)
target_compile_options(airlight_reference PRIVATE $<$<CONFIG:Release>:-O3> -fno-math-errno)

airlight_layer(study USES trace PRIVATE TBB::tbb)
airlight_layer(measure USES reference study PRIVATE nlohmann_json::nlohmann_json TBB::tbb)

airlight_layer(analysis FOLDER photo/analysis USES core)
target_compile_options(airlight_analysis PRIVATE $<$<CONFIG:Release>:-O3> -fno-math-errno -fno-trapping-math)

airlight_layer(host USES files gpu PUBLIC Vulkan::Vulkan)
airlight_layer(night_sky FOLDER render/night_sky USES context scene)
airlight_layer(geometry FOLDER render/geometry USES lights world)
airlight_layer(shadows FOLDER render/shadows USES geometry lights)
airlight_layer(rays FOLDER render/rays USES geometry trace PRIVATE TBB::tbb)
airlight_layer(gi FOLDER render/gi USES fog rays PRIVATE TBB::tbb)
target_compile_options(airlight_gi PRIVATE -fno-math-errno)
airlight_layer(paths FOLDER render/paths USES gi)
airlight_layer(temporal FOLDER render/temporal USES context world)
airlight_layer(denoise FOLDER render/denoise USES context)
airlight_layer(shading FOLDER render/shading USES denoise paths shadows)
airlight_layer(transparency FOLDER render/transparency USES shading)
airlight_layer(post FOLDER render/post USES context)
airlight_layer(lens FOLDER render/lens USES context)
airlight_layer(render FLAT USES host lens night_sky overlay post temporal transparency)

airlight_layer(sequence USES reference render PRIVATE nlohmann_json::nlohmann_json PkgConfig::xxhash TBB::tbb)
airlight_layer(export USES render PRIVATE nlohmann_json::nlohmann_json TBB::tbb)
set(blender_script ${PROJECT_SOURCE_DIR}/blender/airlight_import.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${blender_script})
file(READ ${blender_script} blender_text)
file(CONFIGURE OUTPUT blender/blender_script.h CONTENT "constexpr const char* blenderScript = R\"script(@blender_text@)script\";\n" @ONLY)
target_include_directories(airlight_export SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/blender)
airlight_layer(photo FLAT USES sequence analysis PRIVATE nlohmann_json::nlohmann_json)

airlight_layer(api USES export gizmo measure photo PRIVATE nlohmann_json::nlohmann_json)

add_library(airlight_all INTERFACE)
target_link_libraries(airlight_all INTERFACE airlight_api)

# The library as the apps link it: statically, and with only its public headers in sight.
add_library(airlight_public INTERFACE)
target_include_directories(airlight_public INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(airlight_public INTERFACE glm::glm tl::expected $<LINK_ONLY:airlight_all>)

# The layers that define public functions.
airlight_public_library(airlight SHARED LAYERS core files optics almanac scene image assets reference study measure host render sequence export
                        photo api
                        PUBLIC glm::glm tl::expected)
set_target_properties(airlight-airlight PROPERTIES OUTPUT_NAME airlight LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_compile_features(airlight-airlight PUBLIC cxx_std_20)
target_link_options(airlight-airlight PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
