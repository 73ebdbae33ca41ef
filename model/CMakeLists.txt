harrier_module(model USES likelihood SOURCES
  change_region.cpp
  distribution/densities.cpp
  distribution/distribution.cpp
  distribution/priors.cpp
  graph.cpp
  parameter.cpp
  posterior.cpp
  statistic/arithmetic.cpp
  statistic/rate_statistics.cpp
  statistic/tree_statistics.cpp
  substitution/amino_acid_tables.cpp
  substitution/codon_model.cpp
  substitution/eigensystem.cpp
  substitution/site_model.cpp
  substitution/substitution_model.cpp
  transaction.cpp
  tree_likelihood.cpp
  tree_model.cpp
  tree_prior/birth_death.cpp
  tree_prior/coalescent_simulator.cpp
  tree_prior/demography.cpp
  tree_prior/skygrid.cpp
  tree_prior/tree_events.cpp
  vector_cache.cpp)
target_link_libraries(harrier_model PRIVATE Eigen3::Eigen)
