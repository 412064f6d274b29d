# The component "atmosphere" is all that another engine needs.
include(CMakePackageConfigHelpers)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Airlight)
set(AIRLIGHT_SHADER_DIR ${CMAKE_INSTALL_DATADIR}/airlight/shaders)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME atmosphere)

install(TARGETS airlight-atmosphere airlight-gizmo EXPORT AirlightAtmosphere)
install(EXPORT AirlightAtmosphere NAMESPACE airlight:: DESTINATION ${package})
install(DIRECTORY include/airlight TYPE INCLUDE FILES_MATCHING REGEX "/(atmosphere|gizmo|shader_constants)\\.h$")
install(DIRECTORY shaders/ DESTINATION ${AIRLIGHT_SHADER_DIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/airlight)

configure_package_config_file(cmake/AirlightConfig.cmake.in AirlightConfig.cmake INSTALL_DESTINATION ${package}
                              PATH_VARS AIRLIGHT_SHADER_DIR)
write_basic_package_version_file(AirlightConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/AirlightConfig.cmake ${PROJECT_BINARY_DIR}/AirlightConfigVersion.cmake
        DESTINATION ${package})
