# distutils: language = c++
"""The loops of special.h as ufuncs on float32 and float64, which lets them be fused."""

cimport numpy as cnp

cdef extern from "kernels/math/special.h" namespace "hr":
    cppclass Erf
    cppclass Erfc
    cppclass Sigmoid
    cppclass Elu
    cppclass Softplus
    void *loops_of[Function]()

cnp.import_array()
cnp.import_umath()

cdef void *no_data[2]
cdef char types[4]
types[:] = [cnp.NPY_FLOAT32, cnp.NPY_FLOAT32, cnp.NPY_FLOAT64, cnp.NPY_FLOAT64]


cdef make_ufunc(char *name, void *loops):
    return cnp.PyUFunc_FromFuncAndData(
        <cnp.PyUFuncGenericFunction *> loops, no_data, types, 2, 1, 1, cnp.PyUFunc_None, name, "", 0
    )


erf = make_ufunc("erf", loops_of[Erf]())
erfc = make_ufunc("erfc", loops_of[Erfc]())
sigmoid = make_ufunc("sigmoid", loops_of[Sigmoid]())
elu = make_ufunc("elu", loops_of[Elu]())
softplus = make_ufunc("softplus", loops_of[Softplus]())
