#pragma once

// Log densities of one variable. Each is -inf outside its support.

namespace harrier::density {

double uniform(double x, double lower, double upper);
double exponential(double x, double mean);
/// Shape 0 stands for the improper density 1 / x, as in BEAST.
double gamma(double x, double shape, double scale);
/// In proportion to x^-(shape + 1) exp(-scale / x).
double inverse_gamma(double x, double shape, double scale);
double normal(double x, double mean, double deviation);
/// log x is normal with mean mu and deviation sigma.
double log_normal(double x, double mu, double sigma);
double laplace(double x, double mean, double scale);
double cauchy(double x, double median, double scale);
double beta(double x, double alpha, double beta);
double poisson(double x, double mean);
double one_on_x(double x);

}  // namespace harrier::density
