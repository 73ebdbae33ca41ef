harrier_module(app USES io SOURCES
  auto_choice.cpp
  beast_flags.cpp
  chain_run.cpp
  check.cpp
  choice.cpp
  compare.cpp
  console.cpp
  devices.cpp
  evaluate.cpp
  memory.cpp
  options.cpp
  run.cpp
  session.cpp
  trial.cpp)
target_link_libraries(harrier_app PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(harrier_app PRIVATE HARRIER_VERSION="${PROJECT_VERSION}")

add_executable(harrier main.cpp)
target_link_libraries(harrier PRIVATE harrier_app)
install(TARGETS harrier RUNTIME DESTINATION bin)
