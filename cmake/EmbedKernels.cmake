# cmake -DFOLDER=kernels -DOUTPUT=file.cc -DLAUNCHERS=folder -P EmbedKernels.cmake
#
# Makes the host's side of the kernels:
# - OUTPUT defines embedded_program(). A line `#include "NAME"` is replaced by that file the first
#   time, since the driver cannot read it.
# - LAUNCHERS/NAME.cl.h has a function for each kernel of NAME.cl, with the kernel's own parameters.
#   gpu/launch.h tells what each type accepts. A header is touched only if a signature has changed.

cmake_minimum_required(VERSION 3.25)

# `included` lists the files that the program has so far, and grows.
function(read_program name result)
  file(READ ${FOLDER}/${name} text)
  string(REGEX MATCHALL "#include \"[a-z_0-9]+\\.(cl|h)\"" includes "${text}")
  foreach(include IN LISTS includes)
    string(REGEX MATCH "[a-z_0-9]+\\.(cl|h)" file "${include}")
    set(included_text "")
    if(NOT file IN_LIST included)
      list(APPEND included ${file})
      read_program(${file} included_text)
    endif()
    string(REPLACE "${include}" "${included_text}" text "${text}")
  endforeach()
  set(${result} "${text}" PARENT_SCOPE)
  set(included ${included} PARENT_SCOPE)
endfunction()

# `parameters` is the text between a kernel's parentheses.
function(make_launcher program kernel parameters result)
  set(declared "gpu::Device& device, gpu::Groups groups_to_run")
  set(passed groups_to_run)
  set(arguments)
  string(REPLACE "," ";" parameters "${parameters}")
  foreach(parameter IN LISTS parameters)
    string(STRIP "${parameter}" parameter)
    if(parameter STREQUAL "Rows rows" AND NOT arguments)
      set(declared "gpu::Device& device, gpu::Rows rows")
      set(passed rows)
      continue()
    elseif(parameter MATCHES "^(global const|constant) ([A-Za-z0-9]+)\\* ([a-z_0-9]+)$")
      set(kind In)
    elseif(parameter MATCHES "^(global) ([A-Za-z0-9]+)\\* ([a-z_0-9]+)$")
      set(kind Out)
    elseif(parameter MATCHES "^(const )?([A-Za-z0-9]+) ([a-z_0-9]+)$")
      set(kind Scalar)
    else()
      message(FATAL_ERROR "${program}.cl: the kernel ${kernel} has the parameter `${parameter}`, "
        "but a launcher takes only `global const TYPE* name`, `global TYPE* name` and `TYPE name`")
    endif()
    string(APPEND declared ",\n    const gpu::${kind}<${CMAKE_MATCH_2}>& ${CMAKE_MATCH_3}")
    list(APPEND arguments ${CMAKE_MATCH_3})
  endforeach()
  list(JOIN arguments ", " arguments)
  set(${result} "inline void ${kernel}(${declared}) {
  gpu::detail::launch(device, \"${program}.${kernel}\", ${passed}, {${arguments}});\n}\n\n" PARENT_SCOPE)
endfunction()

function(write_launchers program)
  file(READ ${FOLDER}/${program}.cl text)
  string(REGEX REPLACE "//[^\n]*" "" text "${text}")
  string(REGEX MATCHALL "(^|\n)(__)?kernel[ \n][^;{]*" heads "${text}")
  set(launchers "")
  foreach(head IN LISTS heads)
    string(REGEX REPLACE "[ \n]+" " " head "${head}")
    if(NOT head MATCHES " void ([a-z_0-9]+)\\(([^()]*)\\) ?$")
      message(FATAL_ERROR "${program}.cl: cannot read the signature of `${head}`")
    endif()
    set(kernel ${CMAKE_MATCH_1})
    make_launcher(${program} ${kernel} "${CMAKE_MATCH_2}" launcher)
    if(NOT DEFINED launcher_of_${kernel})
      set(launcher_of_${kernel} "${launcher}")
      string(APPEND launchers "${launcher}")
    elseif(NOT launcher STREQUAL launcher_of_${kernel})
      message(FATAL_ERROR "${program}.cl: the shapes of the kernel ${kernel} differ in parameters")
    endif()
  endforeach()
  file(CONFIGURE OUTPUT ${LAUNCHERS}/${program}.cl.h @ONLY CONTENT
"// Made from kernels/@program@.cl by cmake/EmbedKernels.cmake.
#pragma once

#include \"gpu/launch.h\"
#include \"kernels/shared.h\"

namespace sheaf::kernels::@program@ {

@launchers@}  // namespace sheaf::kernels::@program@
")
endfunction()

read_program(prelude.cl prelude)
read_program(counting.cl counting)
set(parts_of_counting ${included})
file(GLOB files RELATIVE ${FOLDER} ${FOLDER}/*.cl)
set(code "#include \"gpu/embedded_kernels.h\"\n\nnamespace sheaf::gpu {\n")
string(APPEND code "EmbeddedProgram embedded_program(std::string_view file) {\n")
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  write_launchers(${name})
  if(file IN_LIST parts_of_counting)
    set(program "embedded_program(\"counting\")")
  else()
    set(included "")
    read_program(${file} text)
    set(program "{\"${name}\", R\"kernel(${prelude}#line 1\n${text})kernel\"}")
  endif()
  string(APPEND code "  if (file == \"${name}\") return ${program};\n")
endforeach()
file(WRITE ${OUTPUT} "${code}  return {};\n}\n}\n")
