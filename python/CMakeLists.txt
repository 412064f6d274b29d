# Assembles an importable package in <build>/python. setup.py takes the module from there.
if(EXISTS /usr/bin/python3)
    # The first on PATH may lack the system's numpy and Dask.
    set(Python3_EXECUTABLE /usr/bin/python3 CACHE FILEPATH "The Python that the package is built for")
endif()
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
set(Python3_EXECUTABLE ${Python3_EXECUTABLE} PARENT_SCOPE)
find_path(PYBIND11_INCLUDE_DIR pybind11/pybind11.h REQUIRED)

set(package ${PROJECT_BINARY_DIR}/python/airlight)
Python3_add_library(airlight-python MODULE WITH_SOABI)
file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
airlight_sources(airlight-python ${sources})
target_include_directories(airlight-python SYSTEM PRIVATE ${PYBIND11_INCLUDE_DIR})
target_link_libraries(airlight-python PRIVATE airlight_commands airlight_all)
# It only passes values on, so its time goes into compiling.
target_compile_options(airlight-python PRIVATE -O1)
# DT_RPATH, unlike DT_RUNPATH, also serves the libraries' own dependencies.
target_link_options(airlight-python PRIVATE LINKER:--exclude-libs,ALL LINKER:--disable-new-dtags)
set_target_properties(airlight-python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package}
                      CXX_VISIBILITY_PRESET hidden BUILD_RPATH $ORIGIN/libs)

file(GLOB modules CONFIGURE_DEPENDS airlight/*.py airlight/*.pyi airlight/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(module IN LISTS modules)
    cmake_path(GET module FILENAME name)
    file(CREATE_LINK ${module} ${package}/${name} SYMBOLIC)
endforeach()

set(packages_from_bin ../python)
configure_file(airlight-python.in ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/airlight-python @ONLY)
set(AIRLIGHT_PYTHON_DIR lib/python3/dist-packages CACHE STRING "Where the package is installed, under the prefix")
set(AIRLIGHT_PYTHON_VERSION ${Python3_VERSION_MAJOR}.${Python3_VERSION_MINOR} PARENT_SCOPE)
file(RELATIVE_PATH packages_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_PREFIX}/${AIRLIGHT_PYTHON_DIR})
configure_file(airlight-python.in installed/airlight-python @ONLY)
