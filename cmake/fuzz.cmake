# For `make fuzz`, which configures a build of its own with clang and the sanitizers. Each
# tests/fuzz/fuzz_NAME.c is a libFuzzer target, and the target run_fuzz_NAME runs it for
# FUZZ_SECONDS.
option(FUZZ "Link the fuzzers" OFF)
file(GLOB FUZZERS CONFIGURE_DEPENDS tests/fuzz/fuzz_*.c)
if(NOT FUZZ)
  # An ordinary build still compiles and lints them.
  add_library(fuzzers OBJECT ${FUZZERS} tests/fuzz/fuzz.c)
  target_link_libraries(fuzzers tool)
  return()
endif()

add_custom_target(fuzz)
foreach(source ${FUZZERS})
  get_filename_component(name ${source} NAME_WE)
  set(folder ${CMAKE_BINARY_DIR}/work/${name})
  add_executable(${name} ${source} tests/fuzz/fuzz.c)
  target_link_libraries(${name} tool -fsanitize=fuzzer -Wl,--wrap=input_read)
  file(MAKE_DIRECTORY ${folder}/corpus)
  add_custom_target(run_${name}
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_SOURCE_DIR}/tests/import/files .
    COMMAND ${CMAKE_COMMAND} -E env G_DEBUG=fatal-criticals G_SLICE=always-malloc
            $<TARGET_FILE:${name}> -max_total_time=${FUZZ_SECONDS} -timeout=30 -max_len=8192
            corpus ${CMAKE_SOURCE_DIR}/tests/import/files ${CMAKE_SOURCE_DIR}/tests/fuzz/seeds
    WORKING_DIRECTORY ${folder} DEPENDS ${name} USES_TERMINAL)
  add_dependencies(fuzz run_${name})
endforeach()
