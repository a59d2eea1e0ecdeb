"""The functions that a node may call. A file can name nothing else.

Each is pure: it opens no file, keeps no state, and runs no code that plain data could name. The
dtypes of its results follow from those of its arguments, and not from their values.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Container
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from ...graphs.support.errors import UnimplementedError
from ...graphs.support.extras import import_extra
from ...graphs.support.messages import brief, suggestion

ALL = range(sys.maxsize)


class Entry(NamedTuple):
    """What the sizes of a function's results depend on, besides the shapes of its arguments.

    Attributes:
        arrays: The number of leading parameters whose values have no effect on any size.
        varying: The results whose sizes depend on values all the same.
    """

    arrays: int
    varying: Container[int] = ()


_FUNCTIONS = {
    Entry(1): """
        all amax amin angle any argmax argmin argsort around array_split block broadcast_to
        column_stack concatenate copy count_nonzero cumprod cumsum cumulative_prod cumulative_sum
        delete diag diag_indices_from diagflat diagonal diff dsplit dstack expand_dims fix flip
        fliplr flipud histogram histogram_bin_edges histogramdd hsplit hstack i0 isneginf isposinf
        lexsort max mean median min moveaxis nan_to_num nanargmax nanargmin nancumprod nancumsum
        nanmax nanmean nanmedian nanmin nanprod nanstd nansum nanvar ones_like packbits pad polyder
        polyint prod ptp ravel ravel_multi_index repeat reshape resize rollaxis rot90 round sinc
        sort sort_complex split squeeze stack std sum swapaxes tile trace transpose tril
        tril_indices_from triu triu_indices_from unpackbits unravel_index unwrap vander var vsplit
        vstack zeros_like insert average iscomplex isreal minmax top_k
        fft.fft fft.fft2 fft.fftn fft.fftshift fft.hfft fft.ifft fft.ifft2 fft.ifftn fft.ifftshift
        fft.ihfft fft.irfft fft.irfft2 fft.irfftn fft.rfft fft.rfft2 fft.rfftn
        lib.stride_tricks.sliding_window_view
        linalg.cholesky linalg.cond linalg.det linalg.diagonal linalg.eigh linalg.eigvalsh
        linalg.inv linalg.matrix_norm linalg.matrix_power linalg.matrix_rank linalg.multi_dot
        linalg.norm linalg.pinv linalg.qr linalg.slogdet linalg.svd linalg.svdvals linalg.tensorinv
        linalg.trace linalg.vector_norm
    """,
    Entry(2): """
        append argpartition array_equal array_equiv choose convolve corrcoef correlate cov cross
        digitize dot full_like geomspace histogram2d inner isin kron linspace logspace nanpercentile
        nanquantile outer partition percentile polyadd polysub polyval quantile roll searchsorted
        take take_along_axis tensordot vdot
        linalg.cross linalg.matmul linalg.outer linalg.solve linalg.tensordot linalg.tensorsolve
        linalg.vecdot
    """,
    Entry(3): """
        clip ediff1d select trapezoid
        polynomial.polynomial.polygrid2d polynomial.polynomial.polyval2d
        polynomial.polynomial.polyvalnd
    """,
    Entry(len(ALL)): "allclose atleast_3d einsum gradient interp isclose meshgrid",
    # The second result holds the residuals, and is empty for a matrix of low rank.
    Entry(2, (1,)): "linalg.lstsq polyfit",
    Entry(0, ALL): """
        argwhere bincount compress extract flatnonzero intersect1d ix_ nonzero polydiv polymul
        setdiff1d setxor1d trim_zeros union1d unique unique_all unique_counts unique_inverse
        unique_values
    """,
}
_UFUNCS = """
    absolute add arccos arccosh arcsin arcsinh arctan arctan2 arctanh bitwise_and bitwise_count
    bitwise_or bitwise_xor cbrt ceil conjugate copysign cos cosh deg2rad degrees divide divmod equal
    exp exp2 expm1 fabs float_power floor floor_divide fmax fmin fmod frexp gcd greater
    greater_equal heaviside hypot invert isfinite isinf isnan lcm ldexp left_shift less less_equal
    log log10 log1p log2 logaddexp logaddexp2 logical_and logical_not logical_or logical_xor matmul
    matvec maximum minimum modf multiply negative nextafter not_equal positive power rad2deg radians
    reciprocal remainder right_shift rint sign signbit sin sinh spacing sqrt square subtract tan
    tanh trunc vecdot vecmat
"""
_SPECIAL_UFUNCS = """
    agm airy airye bdtr bdtrc bdtri bdtrik bdtrin bei beip ber berp besselpoly beta betainc betaincc
    betainccinv betaincinv betaln binom boxcox boxcox1p btdtria btdtrib cbrt chdtr chdtrc chdtri
    chdtriv chndtr chndtridf chndtrinc chndtrix cosdg cosm1 cotdg dawsn ellipe ellipeinc ellipj
    ellipk ellipkinc ellipkm1 elliprc elliprd elliprf elliprg elliprj entr erf erfc erfcinv erfcx
    erfi erfinv eval_chebyc eval_chebys eval_chebyt eval_chebyu eval_gegenbauer eval_genlaguerre
    eval_hermite eval_hermitenorm eval_jacobi eval_laguerre eval_legendre eval_sh_chebyt
    eval_sh_chebyu eval_sh_jacobi eval_sh_legendre exp1 exp10 exp2 expi expit expm1 expn exprel fdtr
    fdtrc fdtri fdtridfd fresnel gamma gammainc gammaincc gammainccinv gammaincinv gammaln gammasgn
    gdtr gdtrc gdtria gdtrib gdtrix hankel1 hankel1e hankel2 hankel2e huber hyp0f1 hyp1f1 hyp2f1
    hyperu i0 i0e i1 i1e inv_boxcox inv_boxcox1p it2i0k0 it2j0y0 it2struve0 itairy iti0k0 itj0y0
    itmodstruve0 itstruve0 iv ive j0 j1 jv jve k0 k0e k1 k1e kei keip kelvin ker kerp kl_div kn
    kolmogi kolmogorov kv kve log1p log_expit log_ndtr log_wright_bessel loggamma logit lpmv
    mathieu_a mathieu_b mathieu_cem mathieu_modcem1 mathieu_modcem2 mathieu_modsem1 mathieu_modsem2
    mathieu_sem modfresnelm modfresnelp modstruve nbdtr nbdtrc nbdtri nbdtrik nbdtrin ncfdtr ncfdtri
    ncfdtridfd ncfdtridfn ncfdtrinc nctdtr nctdtridf nctdtrinc nctdtrit ndtr ndtri ndtri_exp
    nrdtrimn nrdtrisd obl_ang1 obl_ang1_cv obl_cv obl_rad1 obl_rad1_cv obl_rad2 obl_rad2_cv owens_t
    pbdv pbvv pbwa pdtr pdtrc pdtri pdtrik poch powm1 pro_ang1 pro_ang1_cv pro_cv pro_rad1
    pro_rad1_cv pro_rad2 pro_rad2_cv pseudo_huber psi radian rel_entr rgamma round shichi sici sindg
    smirnov smirnovi spence stdtr stdtridf stdtrit struve tandg tklmbda voigt_profile wofz
    wright_bessel wrightomega xlog1py xlogy y0 y1 yn yv yve zetac
"""
UFUNC_METHODS = {
    "reduce": Entry(1),
    "accumulate": Entry(1),
    "reduceat": Entry(2),
    "outer": Entry(2),
}

UFUNCS = frozenset(
    [f"numpy.{name}" for name in _UFUNCS.split()]
    + [f"scipy.special.{name}" for name in _SPECIAL_UFUNCS.split()]
)
TABLE: dict[str, Entry] = {
    **{f"numpy.{name}": entry for entry, names in _FUNCTIONS.items() for name in names.split()},
    **dict.fromkeys(UFUNCS, Entry(len(ALL))),
    **{f"{name}.{method}": entry for name in UFUNCS for method, entry in UFUNC_METHODS.items()},
}


def check_name(name: str) -> None:
    if name not in TABLE:
        near = suggestion(name, [known for known in TABLE if known[:6] == name[:6]])
        raise UnimplementedError(f"{brief(name)} is not a function that a node may call{near}")


def find_function(name: str) -> Callable[..., Any]:
    check_name(name)
    package, *path = name.split(".")
    root = np if package == "numpy" else import_extra(f"scipy.{path.pop(0)}", "special", name)
    try:
        found: Any = reduce(getattr, path, root)
    except AttributeError:
        raise UnimplementedError(f"the installed {package} has no {name}") from None
    return found  # type: ignore[no-any-return]


def name_of(function: Any) -> str | None:
    """The table's name for a function, or for a ufunc's method as `(ufunc, name)`, if any."""
    if isinstance(function, tuple):
        owner = name_of(function[0])
        return f"{owner}.{function[1]}" if owner and function[1] in UFUNC_METHODS else None
    # SciPy's ufuncs do not say which module they are from.
    modules = [getattr(function, "__module__", None)]
    modules += [module for module in ("numpy", "scipy.special") if module in sys.modules]
    names = [f"{module}.{getattr(function, '__name__', '')}" for module in modules]
    return next((name for name in names if name in TABLE and _is_named(function, name)), None)


def _is_named(function: Any, name: str) -> bool:
    try:
        return find_function(name) is function
    except UnimplementedError:
        return False
