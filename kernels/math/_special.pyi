import numpy as np

elu: np.ufunc
erf: np.ufunc
erfc: np.ufunc
sigmoid: np.ufunc
softplus: np.ufunc
