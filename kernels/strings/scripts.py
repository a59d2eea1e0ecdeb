"""The script of each code point, from RE2's Unicode tables."""

from __future__ import annotations

import numpy as np

from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv
from ...graphs.support._lru import memoize
from ...graphs.types.dtypes import Array
from ..common.shape_rules import unchanged_shape
from . import op
from .re2_spans import compile_pattern
from .unicode import MAX_CODE

# Unicode's names, in the order of ICU's UScriptCode. A dash is a code that no character has.
_NAMES = """
    Common Inherited Arabic Armenian Bengali Bopomofo Cherokee Coptic Cyrillic Deseret Devanagari
    Ethiopic Georgian Gothic Greek Gujarati Gurmukhi Han Hangul Hebrew Hiragana Kannada Katakana
    Khmer Lao Latin Malayalam Mongolian Myanmar Ogham Old_Italic Oriya Runic Sinhala Syriac Tamil
    Telugu Thaana Thai Tibetan Canadian_Aboriginal Yi Tagalog Hanunoo Buhid Tagbanwa Braille Cypriot
    Limbu Linear_B Osmanya Shavian Tai_Le Ugaritic - Buginese Glagolitic Kharoshthi Syloti_Nagri
    New_Tai_Lue Tifinagh Old_Persian Balinese Batak - Brahmi Cham - - - - Egyptian_Hieroglyphs - - -
    Pahawh_Hmong Old_Hungarian - Javanese Kayah_Li - - Lepcha Linear_A Mandaic -
    Meroitic_Hieroglyphs Nko Old_Turkic Old_Permic Phags_Pa Phoenician Miao - - - - - - Vai -
    Cuneiform - - Carian - Tai_Tham Lycian Lydian Ol_Chiki Rejang Saurashtra SignWriting Sundanese -
    Meetei_Mayek Imperial_Aramaic Avestan Chakma - Kaithi Manichaean Inscriptional_Pahlavi
    Psalter_Pahlavi - Inscriptional_Parthian Samaritan Tai_Viet - - Bamum Lisu - Old_South_Arabian
    Bassa_Vah Duployan Elbasan Grantha - - Mende_Kikakui Meroitic_Cursive Old_North_Arabian
    Nabataean Palmyrene Khudawadi Warang_Citi - - Mro Nushu Sharada Sora_Sompeng Takri Tangut -
    Anatolian_Hieroglyphs Khojki Tirhuta Caucasian_Albanian Mahajani Ahom Hatran Modi Multani
    Pau_Cin_Hau Siddham Adlam Bhaiksuki Marchen Newa Osage - - - Masaram_Gondi Soyombo
    Zanabazar_Square Dogra Gunjala_Gondi Makasar Medefaidrin Hanifi_Rohingya Sogdian Old_Sogdian
    Elymaic Nyiakeng_Puachue_Hmong Nandinagari Wancho Chorasmian Dives_Akuru Khitan_Small_Script
    Yezidi Cypro_Minoan Old_Uyghur Tangsa Toto Vithkuqi Kawi Nag_Mundari
"""
_UNKNOWN, _INVALID = 103, -1
_BLOCK = 128
_MAX_CACHED_BLOCKS = 1024


@op("UnicodeScript(input: int32) -> output: int32", shape=unchanged_shape, fresh=True)
def unicode_script(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """ICU's code for the script of each code point, such as 25 for Latin; -1 if it is invalid."""
    scripts = {code: name for code, name in enumerate(_NAMES.split()) if name != "-"}
    script_of_group = [_UNKNOWN, *scripts]
    runs = compile_pattern("|".join([rf"(\p{{{name}}}+)" for name in scripts.values()]).encode())

    @memoize(_MAX_CACHED_BLOCKS)
    def block_scripts(block: int) -> Array:
        first = block * _BLOCK
        if not 0 <= first <= MAX_CODE:
            return np.full(_BLOCK, _INVALID, np.int32)
        text = "".join(map(chr, range(first, first + _BLOCK))).encode(errors="ignore")
        # The characters of a block all have the same number of bytes.
        width = len(text) // _BLOCK
        found = np.full(_BLOCK, _UNKNOWN, np.int32)
        for run in runs.finditer(text):
            found[run.start() // width : run.end() // width] = script_of_group[run.lastindex]
        return found

    def kernel(codes: Array) -> Array:
        if not codes.size:
            return np.empty(codes.shape, np.int32)
        # Invalid codes go to a block at either end, and all blocks are counted from the first.
        places = codes.ravel().clip(-1, MAX_CODE + 1) + _BLOCK
        blocks = places // _BLOCK
        used = np.bincount(blocks) > 0
        table = np.stack([block_scripts(block - 1) for block in np.flatnonzero(used).tolist()])
        found: Array = table[(used.cumsum() - 1)[blocks], places % _BLOCK]
        return found.reshape(codes.shape)

    return kernel
