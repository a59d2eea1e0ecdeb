// Text to numbers. The standard library converts; this file decides which spellings are allowed.
#pragma once

#include <locale.h>
#include <stdlib.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <type_traits>

#include "kernels/csv/tokens.h"

namespace hr {

struct NumberFormat {
    char decimal = '.';
    std::string thousands;
    // TensorFlow takes hexadecimal floats, lets a float overflow to infinity, and refuses "1.0"
    // as an integer. In a file each of these is the other way round.
    bool tensorflow = false;
};

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

inline size_t leading_digits(std::string_view text) {
    size_t count = 0;
    while (count < text.size() && is_digit(text[count])) count++;
    return count;
}

inline std::string_view without_sign(std::string_view text) {
    return text.substr(!text.empty() && (text[0] == '-' || text[0] == '+'));
}

inline bool is_word(std::string_view text, std::string_view lower) {
    auto same = [](char a, char b) { return (a | 0x20) == b; };
    return std::equal(text.begin(), text.end(), lower.begin(), lower.end(), same);
}

// Rewrites "1.234,5" and the like as "1234.5". Thousands marks must be in their proper places.
inline bool normalize_marks(std::string_view text, const NumberFormat &format, std::string &plain) {
    std::string_view rest = without_sign(text);
    const size_t first = leading_digits(rest), mark = format.thousands.size();
    const bool may_group = mark && first >= 1 && first <= 3 && rest[0] != '0';
    rest.remove_prefix(first);
    plain.assign(text, 0, text.size() - rest.size());
    while (may_group && rest.substr(0, mark) == format.thousands) {
        if (leading_digits(rest.substr(mark)) != 3) return false;
        plain.append(rest, mark, 3);
        rest.remove_prefix(mark + 3);
    }
    for (char c : rest) {
        if (c == '.' && format.decimal != '.') return false;
        plain.push_back(c == format.decimal ? '.' : c);
    }
    return true;
}

// The fallback for what from_chars does not handle: overflow, underflow and hexadecimal floats.
template <class T>
HR_NOINLINE Fault read_float_slowly(std::string_view text, const NumberFormat &format, T &value) {
    static const locale_t c_locale = newlocale(LC_ALL_MASK, "C", locale_t(0));
    if (text.empty() || is_space(text[0])) return MALFORMED;
    if (!format.tensorflow && text.find_first_of("xX") != text.npos) return MALFORMED;
    const std::string terminated(text);
    char *stop;
    if constexpr (std::is_same_v<T, float>) {
        value = strtof_l(terminated.c_str(), &stop, c_locale);
    } else {
        value = strtod_l(terminated.c_str(), &stop, c_locale);
    }
    if (stop != terminated.c_str() + terminated.size()) return MALFORMED;
    const bool overflowed = std::isinf(value) && text.find_first_of("iI") == text.npos;
    return overflowed && !format.tensorflow ? OUT_OF_RANGE : NO_FAULT;
}

template <class T>
Fault read_integer(std::string_view text, const NumberFormat &format, T &value) {
    const char *begin = text.data(), *end = begin + text.size();
    if (text.size() > 1 && text[0] == '+' && is_digit(text[1])) begin++;
    const auto [stop, error] = std::from_chars(begin, end, value);
    if (error == std::errc::invalid_argument) {
        const bool negative = text.size() > 1 && text[0] == '-' && is_digit(text[1]);
        return negative ? OUT_OF_RANGE : MALFORMED;
    }
    if (stop != end) {
        // "12.0" is whole, but "12.000" may mean twelve thousand.
        const bool zeros = std::all_of(stop + 1, end, [](char c) { return c == '0'; });
        if (format.tensorflow || *stop != '.' || !zeros || end - stop == 4) return MALFORMED;
    }
    return error == std::errc() ? NO_FAULT : OUT_OF_RANGE;
}

// Reads text that has no outer spaces, no thousands marks, and a point as its decimal mark.
template <class T>
inline HR_INLINE Fault read_plain(std::string_view text, const NumberFormat &format, T &value) {
    if constexpr (std::is_integral_v<T>) {
        return read_integer(text, format, value);
    } else {
#ifdef __cpp_lib_to_chars
        if (text.empty()) return MALFORMED;
        // Signs are too random to predict, so they are taken off and put back with no branch.
        const bool negative = text[0] == '-', is_signed = negative | (text[0] == '+');
        const char *begin = text.data() + is_signed, *end = text.data() + text.size();
        const auto [stop, error] = std::from_chars(begin, end, value);
        if (error == std::errc() && stop == end && *begin != '-') {
            value = std::copysign(value, T(-int(negative)));
            return NO_FAULT;
        }
#endif
        return read_float_slowly(text, format, value);
    }
}

inline Fault read_plain(std::string_view text, const NumberFormat &, bool &value) {
    value = text == "1" || is_word(text, "true");
    return value || text == "0" || is_word(text, "false") ? NO_FAULT : MALFORMED;
}

inline Fault read_plain(std::string_view text, const NumberFormat &format, Half &value) {
    double wide;
    if (Fault fault = read_plain(text, format, wide)) return fault;
    const double size = std::fabs(wide);
    if (!std::isfinite(size)) {
        value.bits = std::isnan(size) ? 0x7e00 : 0x7c00;
    } else if (size >= 65520) {
        return OUT_OF_RANGE;
    } else {
        // A significand that rounds up to 2048 carries into the exponent, as it should.
        const int exponent = size < 0x1p-14 ? -14 : std::ilogb(size);
        value.bits = ((exponent + 14) << 10) + int(std::nearbyint(std::ldexp(size, 10 - exponent)));
    }
    value.bits |= std::signbit(wide) << 15;
    return NO_FAULT;
}

// The kinds of cell that dtype inference tells apart, as bit flags.
enum CellKind {
    KIND_MISSING = 1,
    KIND_INTEGER = 2,
    KIND_LONG = 4,  // An integer that a float64 might round.
    KIND_FLOAT = 8,
    KIND_FRACTION = 16,  // A float whose mark can only be a decimal mark.
    KIND_GROUPED = 32,   // A float such as 1.234, whose mark might separate thousands.
    KIND_CODE = 64,      // Digits that no number would keep: 01234, a phone number, a huge id.
    KIND_BOOL = 128,
    KIND_TEXT = 256,
};

// Whether a float64 holds exactly the integer that has these digits.
HR_NOINLINE inline bool fits_float64(std::string_view digits) {
    double value;
    if (read_plain(digits, NumberFormat(), value)) return false;
    char exact[320];  // The largest float64 has 309 digits.
    return digits == std::string_view(exact, std::snprintf(exact, sizeof(exact), "%.0f", value));
}

// The CellKind flags of text that is known to be a number.
inline int classify_number(std::string_view text) {
    const std::string_view size = without_sign(text);
    const size_t digits = leading_digits(size);
    if (digits > 1 && size[0] == '0') return KIND_CODE;
    if (digits == size.size()) {
        if (text[0] == '+' && digits >= 8) return KIND_CODE;
        if (digits < 16) return KIND_INTEGER;
        int64_t value;
        if (read_integer(text, NumberFormat(), value)) return KIND_CODE;
        return value > (1LL << 53) || value < -(1LL << 53) ? KIND_LONG : KIND_INTEGER;
    }
    if (size[digits] != '.') return KIND_FLOAT;
    const bool long_integer = digits >= 16 && size.find_first_not_of('0', digits + 1) == size.npos;
    if (long_integer && !fits_float64(size.substr(0, digits))) {
        return KIND_FLOAT | KIND_FRACTION | KIND_LONG;
    }
    const bool grouped = digits >= 1 && digits <= 3 && size[0] != '0' &&
                         size.size() == digits + 4 && leading_digits(size.substr(digits + 1)) == 3;
    return KIND_FLOAT | (grouped ? KIND_GROUPED : KIND_FRACTION);
}

class NumberReader {
  public:
    explicit NumberReader(const NumberFormat &format)
        : format(format), is_plain(format.decimal == '.' && format.thousands.empty()) {}

    // With `exact`, refuses a cell for which inference would not have chosen T.
    template <class T>
    HR_INLINE Fault read(std::string_view text, bool exact, T &value) {
        if (!make_plain(text)) return MALFORMED;
        if (Fault fault = read_plain(text, format, value)) return fault;
        if (!exact) return NO_FAULT;
        const int refused = KIND_CODE | (std::is_integral_v<T> ? 0 : KIND_LONG);
        return may_be_code(text) && (classify_number(text) & refused) ? INEXACT : NO_FAULT;
    }

    // Reads the number that starts at `p`, and gives its end, or null if `read` must decide.
    template <class T>
    HR_INLINE const char *read_prefix(const char *p, const char *end, bool exact, T &value) {
        const bool negative = p < end && *p == '-';
        if (end - p < 2 || !is_digit(p[negative])) return nullptr;
        std::from_chars_result result{p, std::errc::not_supported};
        if constexpr (std::is_integral_v<T>) {
            result = std::from_chars(p, end, value);
        } else {
#ifdef __cpp_lib_to_chars
            result = std::from_chars(p + negative, end, value);
            value = std::copysign(value, T(-int(negative)));
#endif
        }
        const bool sure =
            result.ec == std::errc() && !(exact && may_be_code({p, size_t(result.ptr - p)}));
        return sure ? result.ptr : nullptr;
    }

    int classify(std::string_view text) {
        if (is_word(text, "true") || is_word(text, "false")) return KIND_BOOL;
        double value;
        if (!make_plain(text) || read_plain(text, format, value)) return KIND_TEXT;
        return classify_number(text);
    }

  private:
    NumberFormat format;
    bool is_plain;
    std::string scratch;

    bool make_plain(std::string_view &text) {
        if (is_plain) return true;
        if (!normalize_marks(text, format, scratch)) return false;
        text = scratch;
        return true;
    }

    // A quick test that lets nearly every number skip classify_number.
    static bool may_be_code(std::string_view text) {
        const size_t first = text[0] == '-';
        if (text.size() >= 16 || text[0] == '+') return true;
        return text.size() > first + 1 && ((text[first] == '0') & is_digit(text[first + 1]));
    }
};

}  // namespace hr
