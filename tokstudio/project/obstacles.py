"""Why a command cannot work for a panel. Each check is quick enough for a menu that is opening."""

from tokstudio.adapt.adaptation import AdaptationKind, why_not_adapt
from tokstudio.corpus.corpus import Corpus
from tokstudio.project.panel import LoadedPanel, Panel
from tokstudio.utils.errors import Message, Obstacle


def why_no_tokenizer(panel: Panel) -> Obstacle | None:
    if panel.tokenizer:
        return None
    is_loaded = isinstance(panel, LoadedPanel)
    return Obstacle(Message("not loaded yet") if is_loaded else Message("not trained yet"), panel.problem)


def why_no_training(corpus: Corpus) -> Obstacle | None:
    return None if corpus.size else Obstacle(Message("the corpus is empty"))


def why_no_adapting(panel: Panel, kind: AdaptationKind, corpus: Corpus) -> Obstacle | None:
    if panel.tokenizer is None:
        return why_no_tokenizer(panel)
    return why_not_adapt(panel.tokenizer.spec, kind) or why_no_training(corpus)
