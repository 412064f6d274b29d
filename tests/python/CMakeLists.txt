file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    add_test(NAME Python.${name} COMMAND ${Python3_EXECUTABLE} -B -m pytest -q -p no:cacheprovider ${file})
    set_tests_properties(Python.${name} PROPERTIES TIMEOUT 1200 ENVIRONMENT
                         "PYTHONPATH=${PROJECT_BINARY_DIR}/python;AIRLIGHT_COMMAND=$<TARGET_FILE:airlight>;AIRLIGHT_FAULTY_SYSTEM=$<TARGET_FILE:airlight_faulty_system>")
endforeach()
