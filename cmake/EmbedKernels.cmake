# cmake -DFOLDER=kernels -DOUTPUT=file.cc -P EmbedKernels.cmake
# Writes the definition of embedded_program(). A line `#include "NAME.cl"` is replaced by that file,
# since the driver cannot read it.

function(read_program name result)
  file(READ ${FOLDER}/${name} text)
  string(REGEX MATCHALL "#include \"[a-z_]+\\.cl\"" includes "${text}")
  foreach(include IN LISTS includes)
    string(REGEX MATCH "[a-z_]+\\.cl" included "${include}")
    read_program(${included} included_text)
    string(REPLACE "${include}" "${included_text}" text "${text}")
  endforeach()
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

read_program(prelude.cl prelude)
file(GLOB files RELATIVE ${FOLDER} ${FOLDER}/*.cl)
set(code "#include \"gpu/embedded_kernels.h\"\n\n")
string(APPEND code "std::string_view sheaf::gpu::embedded_program(std::string_view name) {\n")
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  read_program(${file} text)
  string(APPEND code "  if (name == \"${name}\") return R\"kernel(${prelude}#line 1\n${text})kernel\";\n")
endforeach()
file(WRITE ${OUTPUT} "${code}  return {};\n}\n")
