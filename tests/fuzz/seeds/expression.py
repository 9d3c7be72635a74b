"""Each operator and function, and texts near the limits."""

TEXTS = [
    "a + 1.5e3 * -k / (.5 - +pi) ** 2 ** a",
    "where(a < 1 <= 2 and not a > 3 or a >= 4, a == 5, a != inf)",
    "min(a, max) + max(abs(b), sqrt(c)) - exp(log(gain_2)) * nan * e",
    "a\u00a0\u2212 0,5 ^ a & a = 1",
    "(" * 99 + "a" + ")" * 99,
    "not " * 60 + "-" * 38 + "a",
    "+".join(map(str, range(100))),
]


def seeds():
    return [text.encode() for text in TEXTS]
