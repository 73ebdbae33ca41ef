harrier_module(app USES io SOURCES
  chain_run.cpp
  check.cpp
  console.cpp
  devices.cpp
  evaluate.cpp
  options.cpp
  run.cpp
  session.cpp)
target_link_libraries(harrier_app PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(harrier_app PRIVATE HARRIER_VERSION="${PROJECT_VERSION}")

add_executable(harrier main.cpp)
target_link_libraries(harrier PRIVATE harrier_app)
install(TARGETS harrier RUNTIME DESTINATION bin)
