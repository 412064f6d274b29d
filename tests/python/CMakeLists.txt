file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    add_test(NAME Python.${name} COMMAND ${Python3_EXECUTABLE} -B -m pytest -q -p no:cacheprovider ${file})
    set_tests_properties(Python.${name} PROPERTIES TIMEOUT 1200 ENVIRONMENT
                         "PYTHONPATH=${PROJECT_BINARY_DIR}/python;AIRLIGHT_COMMAND=$<TARGET_FILE:airlight>;AIRLIGHT_FAULTY_SYSTEM=$<TARGET_FILE:airlight_faulty_system>")
endforeach()

# The same module under NumPy 2, which scripts/setup-optional installs.
add_test(NAME Python.numpy2 COMMAND sh -c "test -x \"$0\" || { echo \"There is no $0\"; exit 77; }; exec \"$0\" \"$@\""
         ${PROJECT_SOURCE_DIR}/build/optional/numpy2/bin/python -B -m pytest -q -p no:cacheprovider
         ${CMAKE_CURRENT_SOURCE_DIR}/test_arrays.py)
set_tests_properties(Python.numpy2 PROPERTIES TIMEOUT 1200 SKIP_RETURN_CODE 77 ENVIRONMENT
                     "PYTHONPATH=${PROJECT_BINARY_DIR}/python;AIRLIGHT_NUMPY=2")
