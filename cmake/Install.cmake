# The component "atmosphere" is all that another engine needs.
include(CMakePackageConfigHelpers)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Airlight)
set(data ${CMAKE_INSTALL_DATADIR}/airlight)
set(manual ${CMAKE_INSTALL_DATADIR}/doc/airlight)
set(AIRLIGHT_SHADER_DIR ${data}/shaders)
set(embedded_headers "/(atmosphere|gizmo|shader_constants)\\.h$")

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME atmosphere)
install(TARGETS airlight-atmosphere airlight-gizmo EXPORT AirlightAtmosphere)
install(EXPORT AirlightAtmosphere NAMESPACE airlight:: DESTINATION ${package})
install(DIRECTORY include/airlight TYPE INCLUDE FILES_MATCHING REGEX ${embedded_headers})
install(DIRECTORY shaders/ DESTINATION ${AIRLIGHT_SHADER_DIR})
install(FILES LICENSE DESTINATION ${manual} RENAME copyright)

configure_package_config_file(cmake/AirlightConfig.cmake.in AirlightConfig.cmake INSTALL_DESTINATION ${package}
                              PATH_VARS AIRLIGHT_SHADER_DIR)
write_basic_package_version_file(AirlightConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/AirlightConfig.cmake ${PROJECT_BINARY_DIR}/AirlightConfigVersion.cmake
        DESTINATION ${package})
if(AIRLIGHT_ATMOSPHERE_ONLY)
    return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
install(TARGETS airlight-airlight EXPORT AirlightLibrary)
install(EXPORT AirlightLibrary NAMESPACE airlight:: DESTINATION ${package})
install(DIRECTORY include/airlight TYPE INCLUDE REGEX ${embedded_headers} EXCLUDE)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
install(TARGETS airlight)
install(FILES ${PROJECT_BINARY_DIR}/apps/cli/airlight.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/apps/cli/airlight.bash
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME airlight)
install(FILES docs/scene.schema.json DESTINATION ${data})
install(FILES blender/airlight_import.py DESTINATION ${data}/blender)
# One example shows the benchmark's model, which is not installed.
install(DIRECTORY examples DESTINATION ${data} PATTERN colonnade-sunrise.toml EXCLUDE)
install(DIRECTORY docs DESTINATION ${manual})
install(FILES README.md LICENSE DESTINATION ${manual})
if(AIRLIGHT_EDITOR)
    install(TARGETS airlight-editor)
    install(FILES packaging/airlight.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES packaging/airlight.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()

if(AIRLIGHT_PYTHON)
    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME python)
    install(TARGETS airlight-python DESTINATION ${AIRLIGHT_PYTHON_DIR}/airlight)
    install(DIRECTORY python/airlight DESTINATION ${AIRLIGHT_PYTHON_DIR} PATTERN __pycache__ EXCLUDE)
    install(PROGRAMS ${PROJECT_BINARY_DIR}/python/installed/airlight-python TYPE BIN)
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Debian.cmake)
endif()
