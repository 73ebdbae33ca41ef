harrier_module(likelihood USES core SOURCES
  cpu/branch_tables.cpp
  cpu/buffer_pool.cpp
  cpu/cpu_engine.cpp
  cpu/kernels.cpp
  cpu/pattern_block.cpp
  cpu/site_classes.cpp
  devices/device.cpp
  gpu/gpu_engine.cpp
  partition.cpp
  reference/reference_engine.cpp)
target_link_libraries(harrier_likelihood PUBLIC hwy::hwy PRIVATE OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
# The kernels keep vectors in arrays, which needs a width that is known at compile time.
target_compile_definitions(harrier_likelihood PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
set_source_files_properties(cpu/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
message(STATUS "Harrier CPU engine: built, with the instruction set chosen at run time")

include(${PROJECT_SOURCE_DIR}/cmake/GpuModules.cmake)
if(HARRIER_CUDA)
  harrier_find_cuda()
endif()
if(NOT HARRIER_CUDA)
  message(STATUS "Harrier CUDA engine: not built, because HARRIER_CUDA is OFF")
elseif(NOT CMAKE_CUDA_COMPILER AND HARRIER_NVCC)
  message(STATUS "Harrier CUDA engine: not built, because ${HARRIER_NVCC} does not work with this C++ compiler")
elseif(NOT CMAKE_CUDA_COMPILER)
  message(STATUS "Harrier CUDA engine: not built, because there is no nvcc on PATH or under CUDA_HOME")
else()
  if(NOT CMAKE_CUDA_ARCHITECTURES)
    harrier_default_cuda_architectures(CMAKE_CUDA_ARCHITECTURES)
  endif()
  enable_language(CUDA)
  set_source_files_properties(gpu/module.cpp PROPERTIES LANGUAGE CUDA)
  harrier_gpu_module(cuda)
  target_compile_options(harrier_cuda PRIVATE --threads=2 -Xcompiler=-Wall,-Wextra
                                              $<$<BOOL:${HARRIER_WERROR}>:--Werror=all-warnings>)
  install(TARGETS harrier_cuda LIBRARY DESTINATION lib/harrier)
  message(STATUS "Harrier CUDA engine: built with toolkit ${CMAKE_CUDA_COMPILER_VERSION} for ${CMAKE_CUDA_ARCHITECTURES}")
endif()
