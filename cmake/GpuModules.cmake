# The GPU engines are modules that the program loads if it finds them. None is required.

function(harrier_gpu_module name)
  add_library(harrier_${name} MODULE ${PROJECT_SOURCE_DIR}/likelihood/gpu/module.cpp)
  target_include_directories(harrier_${name} PRIVATE $<TARGET_PROPERTY:harrier_likelihood,INCLUDE_DIRECTORIES>)
  set_target_properties(harrier_${name} PROPERTIES CXX_STANDARD 17 CXX_VISIBILITY_PRESET hidden
                                                   CUDA_STANDARD 17 CUDA_VISIBILITY_PRESET hidden)
endfunction()

macro(harrier_find_cuda)
  include(CheckLanguage)
  find_program(HARRIER_NVCC nvcc HINTS ENV CUDA_HOME ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)
  if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX} AND HARRIER_NVCC)
    unset(CMAKE_CUDA_COMPILER CACHE)
    set(ENV{CUDACXX} ${HARRIER_NVCC})
  endif()
  check_language(CUDA)
endmacro()

# Native code for every architecture from Pascal on that the toolkit knows, and PTX for later ones.
function(harrier_default_cuda_architectures result)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE codes)
  string(REGEX MATCHALL "[0-9]+" known "${codes}")
  list(FILTER known EXCLUDE REGEX "^[3-5].$")
  list(SORT known COMPARE NATURAL)
  list(POP_BACK known newest)
  list(TRANSFORM known APPEND -real)
  set(${result} ${known} ${newest} PARENT_SCOPE)
endfunction()
