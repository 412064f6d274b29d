file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    add_test(NAME Python.${name} COMMAND ${Python3_EXECUTABLE} -B -m pytest -q -p no:cacheprovider ${file})
    set_tests_properties(Python.${name} PROPERTIES TIMEOUT 1200 ENVIRONMENT
                         "PYTHONPATH=${PROJECT_BINARY_DIR}/python;AIRLIGHT_COMMAND=$<TARGET_FILE:airlight>;AIRLIGHT_FAULTY_SYSTEM=$<TARGET_FILE:airlight_faulty_system>")
endforeach()

# The longest start first, so that no core idles at the end.
set_tests_properties(Python.test_install Python.test_manual Python.test_package Python.test_writing PROPERTIES COST 100)

# A test in the Python of an environment that scripts/setup-optional installs.
function(airlight_optional_python_test environment file)
    add_test(NAME Python.${environment} COMMAND sh -c "test -x \"$0\" || { echo \"There is no $0\"; exit 77; }; exec \"$0\" \"$@\""
             ${PROJECT_SOURCE_DIR}/build/optional/${environment}/bin/python -B -m pytest -q -p no:cacheprovider
             ${CMAKE_CURRENT_SOURCE_DIR}/${file})
    set_tests_properties(Python.${environment} PROPERTIES TIMEOUT 1200 SKIP_RETURN_CODE 77 ENVIRONMENT
                         "PYTHONPATH=${PROJECT_BINARY_DIR}/python;${ARGN}")
endfunction()
airlight_optional_python_test(numpy2 test_arrays.py AIRLIGHT_NUMPY=2)
# Unless it is told not to, albumentations looks for a newer version online.
airlight_optional_python_test(training training/test_pipelines.py NO_ALBUMENTATIONS_UPDATE=1)
