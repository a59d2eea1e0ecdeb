from cpython.pycapsule cimport PyCapsule_GetPointer, PyCapsule_New

cdef extern from "kernels/native/row_kernel.h" namespace "hr":
    const char *ROW_KERNEL_CAPSULE

    cdef struct RowKernel:
        pass


cdef inline object offer(RowKernel *kernel):
    return PyCapsule_New(kernel, ROW_KERNEL_CAPSULE, NULL)


cdef inline RowKernel *row_kernel_of(object owner) except NULL:
    return <RowKernel *> PyCapsule_GetPointer(owner.row_kernel(), ROW_KERNEL_CAPSULE)
