"""x"""

from tokstudio.kernels.jit import kernel
from tokstudio.kernels.text.words import Words
from tokstudio.utils.arrays import ByteArray, Int32Array


@kernel
def replace_words(old: Words, new: Words, text: ByteArray, origins: Int32Array) -> None:
    """Copies the text with each old word replaced. The new bytes share out the old ones evenly."""
    copied = free = 0
    for word in range(len(old.spans) + 1):
        start = old.spans[word, 0] if word < len(old.spans) else len(old.text)
        for position in range(copied, start):
            text[free] = old.text[position]
            origins[free] = position
            free += 1
        if word < len(old.spans):
            copied = old.spans[word, 1]
            length = new.spans[word, 1] - new.spans[word, 0]
            for offset in range(length):
                text[free] = new.text[new.spans[word, 0] + offset]
                origins[free] = start + offset * (copied - start) // length
                free += 1
