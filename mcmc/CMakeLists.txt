harrier_module(mcmc USES model SOURCES
  chain.cpp
  operators/exchange_values.cpp
  operators/integer.cpp
  operators/random_walk.cpp
  operators/regraft.cpp
  operators/scale.cpp
  operators/skygrid_block_update.cpp
  operators/subtree_leap.cpp
  schedule.cpp
  tempering.cpp
  tuning.cpp)
