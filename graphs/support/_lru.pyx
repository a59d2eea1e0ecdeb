"""The one bounded cache. It is native because eager and traced calls look in it on every call.

A dict owns the entries, which also form a ring in order of use. Only the dict's operations can run
Python code and so switch threads; the ring is whole at each of them, so no lock is needed. Each
operation holds the dict in a local, since another thread may replace it meanwhile.
"""

cimport cython
from cpython.object cimport PyObject


@cython.final
cdef class _Entry:
    cdef object key, value
    # Borrowed: an entry leaves the ring before it is freed.
    cdef PyObject *older
    cdef PyObject *newer

    def __cinit__(self):
        self.older = self.newer = <PyObject *> self

    cdef inline void unlink(self) noexcept:
        (<_Entry> self.older).newer = self.newer
        (<_Entry> self.newer).older = self.older
        self.older = self.newer = <PyObject *> self

    def __dealloc__(self):
        if self.older != <PyObject *> self:
            self.unlink()


@cython.final
cdef class LRU:
    """Holds at most `limit` values, and drops the least recently used. None is not a value."""

    cdef readonly Py_ssize_t limit
    cdef dict _entries
    # Joins the ring's ends: after it comes the oldest entry, and before it the newest.
    cdef _Entry _ends

    def __cinit__(self, Py_ssize_t limit):
        self.limit, self._entries, self._ends = limit, {}, _Entry()

    cdef inline void _make_newest(self, _Entry entry) noexcept:
        entry.unlink()
        entry.older, entry.newer = self._ends.older, <PyObject *> self._ends
        (<_Entry> entry.older).newer = self._ends.older = <PyObject *> entry

    cpdef get(self, key):
        """The key's value, which counts as a use, or None."""
        entries = self._entries
        entry = entries.get(key)
        if entry is None:
            return None
        self._make_newest(<_Entry> entry)
        return (<_Entry> entry).value

    cpdef put(self, key, value):
        """Store a value. Gives the value that was dropped to make room, or None."""
        cdef _Entry entry = _Entry()
        entry.key, entry.value = key, value
        entries = self._entries
        entries[key] = entry
        self._make_newest(entry)
        dropped = None
        while len(entries) > self.limit and self._ends.newer != <PyObject *> self._ends:
            entry = <_Entry> self._ends.newer
            entry.unlink()
            if entries.pop(entry.key, None) is None:
                entries = self._entries = self._linked_entries()
            dropped = entry.value
        return dropped

    cdef dict _linked_entries(self):
        """Leaves out by identity what has left the ring, for when a key's hash has changed."""
        return {
            key: entry
            for key, entry in list(self._entries.items())
            if (<_Entry> entry).newer != <PyObject *> entry
        }

    def values(self):
        return [(<_Entry> entry).value for entry in list(self._entries.values())]

    def clear(self):
        # CPython can crash if a dict is cleared while another thread compares its keys.
        self._entries = {}

    def __contains__(self, key):
        entries = self._entries
        return key in entries

    def __len__(self):
        return len(self._entries)

    def __reduce__(self):
        return LRU, (self.limit,)

    @classmethod
    def __class_getitem__(cls, parameters):
        return cls


@cython.final
cdef class _Memoized:
    cdef object _function
    cdef LRU _results

    def __cinit__(self, function, Py_ssize_t limit):
        self._function, self._results = function, LRU(limit)

    def __call__(self, *arguments):
        result = self._results.get(arguments)
        if result is None:
            result = self._function(*arguments)
            self._results.put(arguments, result)
        return result


def memoize(limit):
    """Decorates a function of hashable positional arguments, to keep its results in an LRU."""
    return lambda function: _Memoized(function, limit)
