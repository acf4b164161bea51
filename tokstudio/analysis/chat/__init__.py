"""Chat requests: reading them, and counting their tokens as a model sees them."""

from tokstudio.analysis.chat.counting import can_count_chat, count_chat, counting_chat
from tokstudio.analysis.chat.requests import ChatRequest, parse_request, parse_requests
from tokstudio.analysis.chat.result import ChatCount
from tokstudio.tokenizer.chat.templates import NoChatTemplateError

__all__ = [
    "ChatCount",
    "ChatRequest",
    "NoChatTemplateError",
    "can_count_chat",
    "count_chat",
    "counting_chat",
    "parse_request",
    "parse_requests",
]
