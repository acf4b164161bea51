"""Words by dictionary: cut at punctuation, and then give each run of ideographs to jieba."""

import re

import rjieba

from tests.reference.splitting import split


def split_by_dictionary(text):
    words = []
    for word in split(text, "punctuation"):
        for place, part in enumerate(re.split("([\u3400-\u4dbf\u4e00-\u9fff]+)", word)):
            words += rjieba.cut(part) if place % 2 else filter(None, [part])
    return words
