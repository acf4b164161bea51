"""Answers "is anything wrong with this vocabulary?", for trained and published tokenizers alike."""

from tokstudio.analysis.audit import pieces as checks
from tokstudio.analysis.audit.findings import Audit, worst_first
from tokstudio.analysis.audit.probes import digits, lossy
from tokstudio.analysis.audit.reachability import unreachable, untested
from tokstudio.analysis.audit.roles import roles
from tokstudio.analysis.token_statistics import token_statistics
from tokstudio.corpus.corpus import Corpus
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work


def auditing(tokenizer: Tokenizer, corpus: Corpus | None = None) -> Work[Audit]:
    yield Progress(Stage.PREPARING)
    spec, pieces = tokenizer.spec, checks.Pieces(tokenizer.vocabulary)
    found = [checks.missing_bytes(spec.model), roles(spec), duplicates := checks.duplicates(pieces)]
    yield Progress(Stage.PREPARING)
    found += [checks.partial_utf8(pieces), checks.very_long(pieces)]
    found.append((yield from unreachable(spec, pieces, duplicates.ids if duplicates else ())))
    found.append((yield from digits(tokenizer)))
    left_out, fidelity = untested(spec), None
    if corpus is None:
        left_out.append(Message("Finding unused and under-trained pieces needs a corpus."))
    else:
        statistics = yield from token_statistics(tokenizer, corpus, special=True)
        if not statistics.tokens:
            raise TokstudioError("The corpus has no tokens. Audit with some text, or without a corpus.")
        fidelity, frequencies = statistics.fidelity, statistics.frequencies
        found += [checks.unused(pieces, frequencies), checks.under_trained(pieces, frequencies)]
    found.append((yield from lossy(tokenizer, fidelity)))
    return Audit(tokenizer.vocabulary, worst_first(found), left_out)
