# Compiles the runtime once for each machine, into the folder in which the tool looks for it.
find_program(SDCC sdcc REQUIRED)
find_program(SDAS sdasz80 REQUIRED)
find_program(SDAR sdar REQUIRED)
find_program(SDLD sdldz80 REQUIRED)
find_program(SDOBJCOPY sdobjcopy REQUIRED)

set(RUNTIME ${CMAKE_SOURCE_DIR}/runtime)
set(RUNTIME_OUT ${CMAKE_BINARY_DIR}/runtime)
set(MACHINES zx48 zx128 ti86)
file(MAKE_DIRECTORY ${RUNTIME_OUT})
file(CREATE_LINK ${RUNTIME}/include ${RUNTIME_OUT}/include SYMBOLIC)
file(CREATE_LINK ${CMAKE_SOURCE_DIR}/examples/starter ${RUNTIME_OUT}/starter SYMBOLIC)
configure_file(${RUNTIME}/z80/sdcc.peep ${RUNTIME_OUT} COPYONLY)
file(GLOB_RECURSE RUNTIME_HEADERS CONFIGURE_DEPENDS ${RUNTIME}/*.h ${RUNTIME}/*.inc)
add_custom_target(runtime ALL)

function(add_machine machine family width height)
  string(TOUPPER ${machine} upper)
  set(defines B80_${upper} B80_SCREEN_WIDTH=${width} B80_SCREEN_HEIGHT=${height})
  set(work ${CMAKE_BINARY_DIR}/objects/${machine})

  # The assembler has no -D, so assembly learns its machine from a file.
  set(flags "")
  foreach(other ${MACHINES})
    string(TOUPPER ${other} name)
    string(COMPARE EQUAL ${other} ${machine} chosen)
    string(APPEND flags "B80_${name} = ${chosen}\n")
  endforeach()
  file(CONFIGURE OUTPUT ${work}/target.inc CONTENT "${flags}")
  set(assemble ${SDAS} -g -I${work} -I${RUNTIME}/${family} -I${RUNTIME}/z80 -o)

  file(GLOB sources CONFIGURE_DEPENDS ${RUNTIME}/core/*.c ${RUNTIME}/z80/*.[cs]
       ${RUNTIME}/${family}/*.[cs])
  list(TRANSFORM defines PREPEND -D OUTPUT_VARIABLE options)
  set(objects "")
  foreach(source ${sources})
    file(RELATIVE_PATH name ${RUNTIME} ${source})
    string(MAKE_C_IDENTIFIER ${name} name)
    if(source MATCHES "\\.s$")
      set(command ${assemble} ${name}.rel ${source})
    else()
      set(command ${SDCC} -mz80 -c --std-sdcc11 --Werror --opt-code-speed --max-allocs-per-node 10000
                  --fverbose-asm ${options} -I${RUNTIME}/include -o ${name}.rel ${source})
    endif()
    add_custom_command(OUTPUT ${work}/${name}.rel COMMAND ${command} WORKING_DIRECTORY ${work}
                       DEPENDS ${source} ${RUNTIME_HEADERS} VERBATIM)
    list(APPEND objects ${work}/${name}.rel)
  endforeach()
  set(outputs ${RUNTIME_OUT}/${machine}.lib)
  add_custom_command(OUTPUT ${outputs}
                     COMMAND ${CMAKE_COMMAND} -E rm -f ${outputs}
                     COMMAND ${SDAR} rcD ${outputs} ${objects}
                     DEPENDS ${objects} VERBATIM)

  if(family STREQUAL zx)
    set(loader ${RUNTIME_OUT}/${machine}-loader.bin)
    add_custom_command(OUTPUT ${loader}
                       COMMAND ${assemble} loader.rel ${RUNTIME}/zx/tape/loader.s
                       COMMAND ${SDLD} -n -i loader.ihx loader.rel
                       COMMAND ${SDOBJCOPY} -I ihex -O binary loader.ihx ${loader}
                       WORKING_DIRECTORY ${work} DEPENDS ${RUNTIME}/zx/tape/loader.s VERBATIM)
    list(APPEND outputs ${loader})
  endif()
  add_custom_target(runtime-${machine} DEPENDS ${outputs})

  # The host target, as it imitates this machine.
  file(GLOB sources CONFIGURE_DEPENDS ${RUNTIME}/core/*.c ${RUNTIME}/host/*.c)
  add_library(host-${machine} STATIC ${sources})
  target_compile_definitions(host-${machine} PRIVATE B80_HOST ${defines})
  target_compile_options(host-${machine} PRIVATE -funsigned-char -g -fno-optimize-sibling-calls)
  target_include_directories(host-${machine} PRIVATE ${RUNTIME}/include)
  set_target_properties(host-${machine} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${RUNTIME_OUT}
                                                   POSITION_INDEPENDENT_CODE ON)

  add_dependencies(runtime runtime-${machine} host-${machine})
  install(FILES ${outputs} $<TARGET_FILE:host-${machine}> DESTINATION lib/blit80)
endfunction()

add_machine(zx48 zx 256 192)
add_machine(zx128 zx 256 192)
add_machine(ti86 ti86 128 64)
install(FILES ${RUNTIME}/z80/sdcc.peep DESTINATION lib/blit80)
install(DIRECTORY ${RUNTIME}/include DESTINATION lib/blit80)
