# distutils: language = c++
"""Loops over string tensors of either form. The strings that they give are packed."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memchr, memcmp
from libcpp cimport bool as cbool
from libcpp.memory cimport unique_ptr
from libcpp.string_view cimport string_view
from libcpp.unordered_set cimport unordered_set
from libcpp.vector cimport vector

from graphs.columns.string_tensor cimport (
    REF_TYPE, StringRef, Strings, check_strings, new_refs, refs_in, view_strings
)
from graphs.support.buffers cimport new_array
from kernels.native.arrays cimport new_vector
from kernels.native.gil cimport release_gil, restore_gil
from kernels.native.parallel cimport import_pool
from kernels.strings.tensors cimport contiguous, like

from ...graphs.columns.packed import PackedStrings, packed

cdef extern from "kernels/strings/splitting.h" namespace "hr":
    bint is_continuation(uint8_t)

    cdef cppclass Splitter:
        Py_ssize_t total, widest
        Splitter(const StringRef *, Py_ssize_t, int threads) except +
        void on_separator(string_view, int64_t splits) except +
        void on_any(string_view, bint skip_empty) except +
        void write(StringRef *, int64_t *) except +

cdef extern from "kernels/strings/rewriting.h" namespace "hr":
    cdef cppclass CharacterClass:
        const char *ascii
        bint beyond_ascii
        unordered_set[uint64_t] others

    cdef cppclass Rewriter:
        Rewriter(const StringRef *, Py_ssize_t, StringRef *out, int threads) except +
        void flip_case(uint8_t first, cbool *wide) except +
        void strip() except +
        void replace_literal(string_view, string_view, Py_ssize_t limit) except +
        vector[uint64_t] wide_characters() except +
        void replace_class(CharacterClass &, bint runs, string_view) except +

cnp.import_array()
import_pool()


cdef inline string_view _view(bytes text):
    return string_view(<const char *> text, len(text))


def matches(input, bytes wanted not None, bint equal):
    """Whether each string is `wanted`, or if not `equal`, whether it is another."""
    cdef Strings strings
    cdef cnp.ndarray held = view_strings(input, &strings), out = like(held, cnp.NPY_BOOL)
    cdef cnp.npy_bool *flags = <cnp.npy_bool *> cnp.PyArray_DATA(out)
    cdef Py_ssize_t i, size = len(wanted)
    cdef const char *text = wanted
    cdef StringRef ref
    state = release_gil(strings.count * strings.packed)
    for i in range(strings.count):
        ref = strings[i]
        flags[i] = equal == (ref.size == size and (size == 0 or memcmp(ref.data, text, size) == 0))
    restore_gil(state)
    check_strings(&strings)
    return out


def lengths(bint characters, input):
    """The number of bytes, or of UTF-8 characters, in each string."""
    cdef Strings strings
    cdef cnp.ndarray held = view_strings(input, &strings), out = like(held, cnp.NPY_INT32)
    cdef Py_ssize_t i, j, count
    cdef StringRef ref
    for i in range(strings.count):
        ref = strings[i]
        count = ref.size
        for j in range(ref.size if characters else 0):
            count -= is_continuation(ref.data[j])
        if count > INT32_MAX:
            raise ValueError(f"the length of string {i}, {count}, does not fit in int32")
        (<int32_t *> cnp.PyArray_DATA(out))[i] = count
    check_strings(&strings)
    return out


@cython.final
cdef class _Rewrite:
    """Fills `refs`. It owns the strings that it makes, and those that it makes them of."""

    cdef unique_ptr[Rewriter] native
    cdef object owners, originals
    cdef cnp.ndarray source, refs

    def __cinit__(self, input, int threads):
        cdef Strings strings
        input = packed(input)
        self.owners, self.originals = input.owners, input.originals
        self.source = view_strings(input, &strings)
        self.refs = new_refs(self.source)
        self.native.reset(
            new Rewriter(refs_in(self.source), strings.count, refs_in(self.refs), threads)
        )

    cdef finish(self):
        self.source = None
        return PackedStrings(self.refs, self, self.originals)


def flip_case(uint8_t first, int threads, input):
    """Change the case of the 26 ASCII letters from `first` on. Also flags any other strings."""
    cdef _Rewrite job = _Rewrite(input, threads)
    cdef cnp.ndarray wide = like(job.refs, cnp.NPY_BOOL)
    job.native.get().flip_case(first, <cbool *> wide.data)
    return job.finish(), wide if memchr(wide.data, True, cnp.PyArray_SIZE(wide)) else None


def strip(int threads, input):
    """Remove ASCII white space from both ends."""
    cdef _Rewrite job = _Rewrite(input, threads)
    job.native.get().strip()
    return job.finish()


def replace_literal(
    bytes literal not None, bytes rewrite not None, Py_ssize_t limit, int threads, input
):
    """As `bytes.replace`."""
    if not literal:
        raise ValueError("expected some text to find")
    cdef _Rewrite job = _Rewrite(input, threads)
    job.native.get().replace_literal(_view(literal), _view(rewrite), limit)
    return job.finish()


def replace_class(
    bytes ascii not None, contains, bint runs, bytes rewrite not None, int threads, input
):
    """Replace each character of a class, or each run of them.

    `ascii` has a flag for each ASCII character. `contains(character)` answers for the others,
    and is None if the class has none of them.
    """
    if len(ascii) != 128:
        raise ValueError("expected 128 flags")
    cdef _Rewrite job = _Rewrite(input, threads)
    cdef CharacterClass members
    members.ascii, members.beyond_ascii = ascii, contains is not None
    if members.beyond_ascii:
        for key in list(job.native.get().wide_characters()):
            if contains(key.to_bytes(8, "little")[: key >> 56]):
                members.others.insert(<uint64_t> key)
    job.native.get().replace_class(members, runs, _view(rewrite))
    return job.finish()


cdef Py_ssize_t _advance(StringRef text, Py_ssize_t at, int64_t count, bint characters) noexcept:
    """The offset `count` units after `at`, or before it if negative; -1 if there is none."""
    if not characters:
        return at + count if -at <= count <= text.size - at else -1
    while count > 0 and at < text.size:
        at, count = at + 1, count - 1
        while at < text.size and is_continuation(text.data[at]):
            at += 1
    while count < 0 and at > 0:
        at, count = at - 1, count + 1
        while at > 0 and is_continuation(text.data[at]):
            at -= 1
    return -1 if count else at


def substrings(input, pos, length, bint characters):
    """Cut each string. `pos` and `length` hold one value, or one for each string."""
    cdef Strings strings
    source = packed(input)
    cdef cnp.ndarray held = view_strings(source, &strings), out = new_refs(held)
    cdef cnp.ndarray starts = contiguous(pos, cnp.NPY_INT64)
    cdef cnp.ndarray counts = contiguous(length, cnp.NPY_INT64)
    cdef Py_ssize_t i, start, stop, given = cnp.PyArray_SIZE(starts)
    cdef int64_t first, count
    cdef StringRef text
    if given != cnp.PyArray_SIZE(counts) or given not in (1, strings.count):
        raise ValueError("pos and len must hold one value, or one for each string")
    for i in range(strings.count):
        text = strings[i]
        first = (<int64_t *> cnp.PyArray_DATA(starts))[0 if given == 1 else i]
        count = (<int64_t *> cnp.PyArray_DATA(counts))[0 if given == 1 else i]
        start = _advance(text, text.size if first < 0 else 0, first, characters)
        if start < 0:
            shown = <bytes> text.data[: min(text.size, 60)]
            raise ValueError(f"pos {first} is out of range for string {i}, {shown!r}")
        stop = -1 if count < 0 else _advance(text, start, count, characters)
        refs_in(out)[i] = StringRef(text.data + start, (text.size if stop < 0 else stop) - start)
    return PackedStrings(out, source.owners, source.originals)


def split(input, bytes separator not None, int64_t maxsplit, int threads):
    """The pieces of each string, as the indices, values and shape of a sparse matrix."""
    return _split(input, separator, False, max(maxsplit, -1), threads)


def split_on_any(input, bytes delimiters not None, bint skip_empty, int threads):
    """As `split`, cutting at each byte of `delimiters`. If there are none, each byte is a piece."""
    return _split(input, delimiters, True, skip_empty, threads)


cdef tuple _split(input, bytes marks, bint on_any, int64_t option, int threads):
    cdef Strings strings
    source = packed(input)
    cdef cnp.ndarray held = view_strings(source, &strings)
    cdef unique_ptr[Splitter] owner
    owner.reset(new Splitter(refs_in(held), strings.count, threads))
    cdef Splitter *splitter = owner.get()
    if on_any:
        splitter.on_any(_view(marks), option)
    else:
        splitter.on_separator(_view(marks), option)
    cdef cnp.npy_intp[2] dims = [splitter.total, 2]
    cdef cnp.ndarray indices = new_array(2, dims, cnp.NPY_INT64)
    cdef cnp.ndarray refs = new_array(1, dims, REF_TYPE)
    cdef cnp.ndarray shape = new_vector(2, cnp.NPY_INT64)
    splitter.write(refs_in(refs), <int64_t *> indices.data)
    (<int64_t *> shape.data)[0], (<int64_t *> shape.data)[1] = strings.count, splitter.widest
    return indices, PackedStrings(refs, source.owners), shape
